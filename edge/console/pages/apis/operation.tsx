// How one operation is offered: its name, effect, description and pins.
import type { Values } from '../../core/api.ts';
import { words } from '../../core/format.ts';
import { useAction } from '../../core/query.ts';
import { ActionForm } from '../../form/action-form.tsx';
import type { Hints } from '../../form/schema.ts';
import { Lines, Notice } from '../../ui/layout.tsx';
import { Loaded } from '../../ui/states.tsx';
import { Table } from '../../ui/table.tsx';
import type { Operation } from './api.ts';

interface Details extends Operation {
  arguments: { argument: string; place: string; type: string; required: boolean; description: string }[];
}

const PINNED_TO = [
  { value: 'value', label: 'A constant' },
  { value: 'callerEmail', label: 'The caller’s email address' },
  { value: 'callerUserId', label: 'The caller’s user id' },
  { value: 'callerSubject', label: 'The caller, as in user/7' },
];

const hintsFor = (details: Details): Hints => ({
  toolName: { required: true },
  effect: { required: true },
  description: { help: 'Empty takes the document’s.' },
  pins: {
    label: 'Pinned arguments',
    add: 'Pin an argument',
    help: 'The client neither sees nor gives them. A path such as customer.id pins a member.',
    hints: {
      argument: { help: '', suggestions: details.arguments.map(({ argument }) => argument) },
      to: { label: 'Pinned to', help: '', source: PINNED_TO },
      value: { help: '', when: (pin) => (pin.to ?? 'value') === 'value' },
    },
  },
  allowSlashes: { when: () => details.arguments.some(({ place }) => place === 'path') },
});

const prepare = ({ description, ...args }: Values) =>
  description === '' ? { ...args, useDocumentDescription: true } : { ...args, description };

export function OperationForm({ onClose, ...key }: { apiId: number; operation: string; onClose: () => void }) {
  const render = (details: Details) => {
    const hints = hintsFor(details);
    return (
      <>
        {details.outdated && <Notice tone="warn">Saving also makes this tool follow the last document.</Notice>}
        <details>
          <summary>Its arguments</summary>
          <Table
            rows={details.arguments}
            columns={{
              Argument: (row) => (
                <Lines below={row.description}>
                  <code>{row.argument}</code>
                </Lines>
              ),
              In: (row) => words(row.place),
              Type: (row) => <Lines below={row.required && 'required'}>{row.type}</Lines>,
            }}
            empty="It takes none."
          />
        </details>
        <ActionForm
          action="update_api_operation"
          record={details}
          fixed={key}
          only={Object.keys(hints)}
          hints={hints}
          prepare={prepare}
          onClose={onClose}
        />
      </>
    );
  };
  return <Loaded query={useAction<Details>('get_api_operation', key)}>{render}</Loaded>;
}

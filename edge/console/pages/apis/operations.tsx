// Picking the operations that are tools.
import { useEffect, useState } from 'preact/hooks';
import { messageOf } from '../../core/api.ts';
import { capitalised, counted, number } from '../../core/format.ts';
import { href } from '../../core/router.ts';
import { can, run } from '../../core/session.ts';
import { ActionButton } from '../../form/action-form.tsx';
import { RunButton } from '../../form/run-button.tsx';
import { listedBy, optionsOf, useOptions, yesOrNo } from '../../form/sources.ts';
import { openDialog } from '../../ui/dialog.tsx';
import { Badge, Lines, Notice, Status } from '../../ui/layout.tsx';
import { showFailure } from '../../ui/outcome.tsx';
import { RecordTable } from '../../ui/record-table.tsx';
import type { TableProps } from '../../ui/table.tsx';
import type { Api, Operation } from './api.ts';
import { OperationForm } from './operation.tsx';

const PICK = 'pick_api_operations';
const EFFECTS = { write: 'warn', delete: 'bad' } as const;
const CHANGES = { added: 'good', changed: 'warn', removed: 'bad' } as const;
const integrations = listedBy('list_integrations');

function Tick({ apiId, row }: { apiId: number; row: Operation }) {
  // The box shows the wish until the server's answer is there.
  const [wish, setWish] = useState<boolean>();
  useEffect(() => setWish(undefined), [row.ticked]);
  const pick = (ticked: boolean) => {
    setWish(ticked);
    run(PICK, { apiId, operations: [row.operation], ticked }).catch((error: unknown) => {
      setWish(undefined);
      showFailure(row.operation, messageOf(error));
    });
  };
  return (
    <label class="check">
      <input
        type="checkbox"
        checked={wish ?? row.ticked}
        disabled={!can(PICK) || !(row.usable || row.ticked)}
        onChange={(event) => pick(event.currentTarget.checked)}
      />
      <Lines below={row.summary}>
        <code>{row.operation}</code>
      </Lines>
    </label>
  );
}

function toolOf({ usable, reason = '', toolName, pins, ticked, outdated }: Operation) {
  if (!usable && !ticked) {
    return (
      <Lines below={capitalised(reason)}>
        <Badge>Not usable</Badge>
      </Lines>
    );
  }
  const pinned = pins.length > 0 && `Pinned: ${pins.map(({ argument }) => argument).join(', ')}`;
  return (
    <Lines below={[capitalised(reason), pinned].filter(Boolean).join(' · ')}>
      <code>{toolName}</code> {outdated && <Badge tone="warn">Outdated</Badge>}
    </Lines>
  );
}

export function operationTable(apiId: number, { withChange = false } = {}): Omit<TableProps<Operation>, 'empty'> {
  const edit = (operation: string) =>
    openDialog(operation, (close) => <OperationForm apiId={apiId} operation={operation} onClose={close} />, {
      wide: true,
    });
  return {
    columns: {
      Operation: (row) => <Tick key={row.operation} apiId={apiId} row={row} />,
      Tool: toolOf,
      Effect: (row) => <Status value={row.effect} tones={EFFECTS} />,
      ...(withChange && { Change: (row: Operation) => <Status value={row.change} tones={CHANGES} /> }),
    },
    actions: ({ operation, usable, outdated }) =>
      usable && (
        <>
          {outdated && (
            <ActionButton
              label="Update"
              action={PICK}
              fixed={{ apiId, operations: [operation], ticked: true }}
              text={`The tool for ${operation} follows the last document from now on, for every client.`}
            />
          )}
          <button type="button" onClick={() => edit(operation)}>
            Edit
          </button>
        </>
      ),
  };
}

function pickShown(apiId: number, rows: Operation[]) {
  const keysOf = (chosen: Operation[]) => chosen.map(({ operation }) => operation);
  const free = keysOf(rows.filter(({ usable, ticked }) => usable && !ticked));
  const taken = keysOf(rows.filter(({ ticked }) => ticked));
  return (
    <>
      {free.length > 1 && (
        <RunButton label={`Tick these ${free.length}`} action={PICK} args={{ apiId, operations: free }} />
      )}
      {taken.length > 1 && (
        <ActionButton
          label={`Untick these ${taken.length}`}
          action={PICK}
          fixed={{ apiId, operations: taken, ticked: false }}
          text="Their tools are taken off every integration."
        />
      )}
    </>
  );
}

function WhereToOffer() {
  const links = useOptions(integrations).data?.map(({ value, label }, index) => (
    <span key={value}>
      {index > 0 && ', '}
      <a href={href('integrations', value, 'tools')}>{label}</a>
    </span>
  ));
  return (
    <Notice>
      Clients see a ticked operation once an integration offers it.{' '}
      {links?.length ? (
        <>Choose the tools of {links}.</>
      ) : (
        can('create_integration') && <a href={href('integrations')}>Add an MCP server</a>
      )}
    </Notice>
  );
}

export function Operations({ api }: { api: Api }) {
  return (
    <>
      <WhereToOffer />
      <RecordTable<Operation>
        title="Operations"
        about={`${number(api.ticked)} of ${counted(api.operations, 'operation')} are tools. Unticking takes one off every integration.`}
        list="list_api_operations"
        args={{ apiId: api.id }}
        filters={{
          only: ['query', 'tag', 'effect', 'ticked', 'usable', 'change'],
          hints: {
            query: { label: 'Search' },
            tag: { source: optionsOf(api.tags), none: 'All', when: () => api.tags.length > 0 },
            effect: { none: 'All' },
            ticked: { source: yesOrNo('Yes', 'No'), none: 'Both' },
            usable: { source: yesOrNo('Yes', 'No'), none: 'Both' },
            change: { none: 'Any' },
          },
        }}
        {...operationTable(api.id)}
        forPage={(rows) => pickShown(api.id, rows)}
        empty={
          api.importedAt ? 'No operations match.' : <a href={href('apis', api.id, 'document')}>Give it a document</a>
        }
      />
    </>
  );
}

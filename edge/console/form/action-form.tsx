// Forms and dialogs for a console action, built from its declared schema.
import type { ComponentChildren } from 'preact';
import type { Values } from '../core/api.ts';
import { actionNamed, can, run, schemaOf } from '../core/session.ts';
import { openDialog } from '../ui/dialog.tsx';
import { toast } from '../ui/toast.tsx';
import { type FormLayout, SchemaForm } from './schema-form.tsx';
import { toPatch } from './schema.ts';

export interface ActionFormProps extends FormLayout {
  action: string;
  /** The record to edit. Only what the user changes is sent. */
  record?: object;
  /** Arguments that are sent without being shown. */
  fixed?: Values;
  /** The last word on the arguments. */
  prepare?: (args: Values) => Values;
  submit?: string;
  /** Gets the answer. Without it a toast confirms. */
  onDone?: (answer: never) => void;
}

const NEVER_SHOWN = ['expectedVersion', 'clear', 'idempotencyKey'];

const removes = (action: string) => actionNamed(action)?.effect === 'remove';

export function ActionForm(props: ActionFormProps & { onClose?: () => void }) {
  const { action, fixed = {}, hints, prepare = (args: Values) => args, submit = 'Save', onDone, onClose } = props;
  const record = props.record as Values | undefined;
  const schema = schemaOf(action);
  const hidden = [...NEVER_SHOWN, ...Object.keys(fixed), ...(record ? ['id'] : [])];
  const send = async (values: Values) => {
    const answer = await run<never>(
      action,
      prepare({ ...(record ? toPatch(schema, record, values) : values), ...fixed }),
    );
    onClose?.();
    if (onDone) onDone(answer);
    else toast(removes(action) ? 'Done' : 'Saved');
  };
  return (
    <fieldset disabled={!can(action)} role="none">
      <SchemaForm
        schema={schema}
        only={props.only ?? Object.keys(schema.properties ?? {}).filter((name) => !hidden.includes(name))}
        hints={hints}
        initial={record ?? props.initial}
        submit={submit}
        danger={removes(action)}
        onSubmit={send}
        onCancel={onClose}
      />
    </fieldset>
  );
}

export interface ActionDialog extends ActionFormProps {
  label: string;
  /** The dialog's title, if it is not the label. */
  title?: string;
  /** What will happen. */
  text?: ComponentChildren;
  wide?: boolean;
}

/** Opens the action's form in a dialog; with no fields left, that asks for confirmation. Hidden without the right. */
export function ActionButton({
  label,
  title = label,
  text,
  wide,
  primary,
  ...form
}: ActionDialog & { primary?: boolean }) {
  if (!can(form.action)) return null;
  const content = (close: () => void) => (
    <>
      {text && <p>{text}</p>}
      <ActionForm submit={form.record ? 'Save' : label} {...form} onClose={close} />
    </>
  );
  const look = primary ? 'primary' : removes(form.action) ? 'danger' : undefined;
  return (
    <button type="button" class={look} onClick={() => openDialog(title, content, { wide })}>
      {label}
    </button>
  );
}

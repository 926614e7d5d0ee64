// Forms and dialogs for a console action, built from its declared schema.
import type { ComponentChildren } from 'preact';
import { useRef } from 'preact/hooks';
import type { Values } from '../core/api.ts';
import { actionNamed, can, run, schemaOf } from '../core/session.ts';
import { openDialog } from '../ui/dialog.tsx';
import { showWarnings } from '../ui/outcome.tsx';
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
  /** In place of `run`, as for an action that takes or gives a file. */
  via?: (action: string, args: Values) => Promise<unknown>;
  submit?: string;
  /** Gets the answer. Without it a toast confirms. */
  onDone?: (answer: never) => void;
}

const NEVER_SHOWN = ['expectedVersion', 'clear', 'idempotencyKey'];

const removes = (action: string) => actionNamed(action)?.effect === 'remove';

export function ActionForm(props: ActionFormProps & { onClose?: () => void }) {
  const { action, fixed = {}, hints, prepare = (args: Values) => args, submit = 'Save', onDone, onClose } = props;
  const { via = run } = props;
  const record = props.record as Values | undefined;
  const schema = schemaOf(action);
  const hidden = [...NEVER_SHOWN, ...Object.keys(fixed), ...(record ? ['id'] : [])];
  // Sending the form again after a lost answer must not record a second payment.
  const idempotencyKey = useRef(crypto.randomUUID());
  const send = async (values: Values) => {
    const args = prepare({ ...(record ? toPatch(schema, record, values) : values), ...fixed });
    if (schema.properties?.idempotencyKey) args.idempotencyKey = idempotencyKey.current;
    const answer = await via(action, args);
    idempotencyKey.current = crypto.randomUUID();
    onClose?.();
    if (onDone) onDone(answer as never);
    else toast(removes(action) ? 'Done' : 'Saved');
    showWarnings(action, answer);
  };
  return (
    <fieldset disabled={!can(action)} role="none">
      <SchemaForm
        resets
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

/** With no fields left, the dialog asks for confirmation. */
export function openAction({ label, title = label, text, wide, ...form }: ActionDialog): void {
  const content = (close: () => void) => (
    <>
      {text && <p>{text}</p>}
      <ActionForm submit={form.record ? 'Save' : label} {...form} onClose={close} />
    </>
  );
  openDialog(title, content, { wide });
}

/** Opens the action's form in a dialog. Hidden without the right. */
export function ActionButton({ primary, ...dialog }: ActionDialog & { primary?: boolean }) {
  if (!can(dialog.action)) return null;
  const look = primary ? 'primary' : removes(dialog.action) ? 'danger' : undefined;
  return (
    <button type="button" class={look} onClick={() => openAction(dialog)}>
      {dialog.label}
    </button>
  );
}

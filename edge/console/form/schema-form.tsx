import type { ComponentChildren } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { messageOf, type Values } from '../core/api.ts';
import { Failure } from '../ui/states.tsx';
import { Fields } from './fields.tsx';
import { type Hints, type Problem, problemIn, type Schema, toArguments } from './schema.ts';

export interface FormLayout {
  /** The fields to show, in this order. By default all. */
  only?: string[];
  hints?: Hints;
  initial?: Values;
}

interface SchemaFormProps extends FormLayout {
  schema: Schema;
  submit: string;
  danger?: boolean;
  /** One row without help texts, as for filters. */
  inline?: boolean;
  /** After a success, what was typed gives way to `initial`. That also takes a secret off the screen. */
  resets?: boolean;
  /** What it throws is shown at the field that the message names, or else above the button. */
  onSubmit: (values: Values) => unknown;
  onCancel?: () => void;
  /** Shown above the button. */
  children?: ComponentChildren;
}

function narrowed(schema: Schema, only?: string[]): Schema {
  if (!only) return schema;
  const fields = only.flatMap((name) => (schema.properties?.[name] ? [[name, schema.properties[name]] as const] : []));
  return { ...schema, properties: Object.fromEntries(fields) };
}

export function SchemaForm(props: SchemaFormProps) {
  const { hints, initial, submit, danger, inline, resets, onSubmit, onCancel, children } = props;
  const schema = narrowed(props.schema, props.only);
  const form = useRef<HTMLFormElement>(null);
  const [edits, setEdits] = useState<Values>({});
  const [problem, setProblem] = useState<Problem>();
  const [busy, setBusy] = useState(false);
  const draft = { ...initial, ...edits };

  useEffect(() => {
    form.current?.querySelector('[role=alert]')?.scrollIntoView({ block: 'nearest' });
    form.current?.querySelector<HTMLElement>('[aria-invalid=true]')?.focus();
  }, [problem]);

  const send = async () => {
    const values = toArguments(schema, draft, hints);
    setProblem(undefined);
    setBusy(true);
    try {
      await onSubmit(values);
      if (resets) setEdits({});
    } catch (error) {
      setProblem(problemIn(messageOf(error), Object.keys(values)));
    }
    setBusy(false);
  };
  const change = (name: string, value: unknown) => setEdits((before) => ({ ...before, [name]: value }));

  return (
    <form
      ref={form}
      class={inline ? 'inline' : 'stack'}
      onSubmit={(event) => {
        event.preventDefault();
        if (!busy) void send();
      }}
    >
      <Fields schema={schema} hints={hints} draft={draft} problem={problem} onChange={change} />
      {children}
      {problem?.path === '' && <Failure message={problem.message} />}
      <div class="buttons">
        <button type="submit" class={inline ? undefined : danger ? 'primary danger' : 'primary'} aria-busy={busy}>
          {submit}
        </button>
        {onCancel && (
          <button type="button" onClick={onCancel}>
            Cancel
          </button>
        )}
      </div>
    </form>
  );
}

// One control for each kind of schema.
import type { ComponentChildren } from 'preact';
import { useContext, useId } from 'preact/hooks';
import type { Values } from '../core/api.ts';
import { capitalised, words } from '../core/format.ts';
import { CheckList, Select } from './pickers.tsx';
import { type Hint, type Hints, inputFor, isBlank, type Problem, type Schema, shownFields } from './schema.ts';
import { FieldSources, isReadable, type Source } from './sources.ts';

const LONGEST_LINE = 1000;

interface FieldProps {
  name: string;
  path: string;
  schema: Schema;
  hint: Hint;
  value: unknown;
  problem?: Problem;
  onChange: (value: unknown) => void;
}

interface FieldsProps extends Pick<FieldProps, 'schema' | 'problem'> {
  prefix?: string;
  hints?: Hints;
  draft: Values;
  onChange: (name: string, value: unknown) => void;
}

export function Fields({ schema, prefix = '', hints = {}, draft, problem, onChange }: FieldsProps) {
  const sources = useContext(FieldSources);
  const sourceOf = (name: string, field: Schema): Source | undefined => {
    const choices = (field.items ?? field).enum?.map((value) => ({ value, label: words(String(value)) }));
    return [hints[name]?.source, choices, Object.hasOwn(sources, name) ? sources[name] : undefined].find(isReadable);
  };
  return shownFields(schema, draft, hints).map(([name, field]) => (
    <Field
      key={name}
      name={name}
      path={prefix + name}
      schema={field}
      hint={{ required: schema.required?.includes(name), ...hints[name], source: sourceOf(name, field) }}
      value={draft[name] ?? undefined}
      problem={problem}
      onChange={(value) => onChange(name, value)}
    />
  ));
}

function Members({ path, schema, hint, value, problem, onChange }: FieldProps) {
  const draft = (value ?? {}) as Values;
  // An optional object that is left empty needs none of its members.
  const members = isBlank(value) && !hint.required ? { ...schema, required: [] } : schema;
  return (
    <Fields
      schema={members}
      prefix={`${path}.`}
      hints={hint.hints}
      draft={draft}
      problem={problem}
      onChange={(name, member) => onChange({ ...draft, [name]: member })}
    />
  );
}

function Items(props: FieldProps) {
  const { path, schema, hint, onChange } = props;
  const items = (props.value ?? []) as Values[];
  return (
    <>
      {items.map((item, index) => (
        <div key={index} class="item" role="group" aria-label={`Item ${index + 1}`}>
          <Members
            {...props}
            path={`${path}[${index}]`}
            schema={schema.items ?? {}}
            hint={{ ...hint, required: true }}
            value={item}
            onChange={(changed) => onChange(items.with(index, changed as Values))}
          />
          <button type="button" class="quiet danger" onClick={() => onChange(items.toSpliced(index, 1))}>
            Remove
          </button>
        </div>
      ))}
      <button type="button" onClick={() => onChange([...items, {}])}>
        {hint.add ?? 'Add an item'}
      </button>
    </>
  );
}

function textOf(value: unknown, input: string): string {
  if (value === undefined) return '';
  if (input === 'cents' && typeof value === 'number') return (value / 100).toFixed(2);
  if (typeof value !== 'string') return JSON.stringify(value, null, 2);
  if (input !== 'datetime-local' || !value.endsWith('Z')) return value;
  const instant = new Date(value);
  return new Date(instant.getTime() - instant.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

function Control(props: FieldProps & { attributes: { id: string } }) {
  const { name, schema, hint, value, onChange } = props;
  const attributes = { ...props.attributes, required: hint.required };
  const { source, suggestions } = hint;
  if (source) {
    const chosen = (value ?? schema.default) as string | undefined;
    const none = hint.none ?? (schema.default === undefined ? (hint.required ? 'Choose…' : 'Not set') : undefined);
    return <Select {...attributes} source={source} value={chosen} none={none} onChange={onChange} />;
  }
  if (schema.type === 'array') {
    const lines = ((value ?? []) as unknown[]).join('\n');
    const onInput = ({ currentTarget }: { currentTarget: HTMLTextAreaElement }) =>
      onChange(currentTarget.value.split('\n'));
    return <textarea {...attributes} rows={2} placeholder="One on each line" value={lines} onInput={onInput} />;
  }
  const input = inputFor(name, schema, hint);
  const text = {
    ...attributes,
    value: textOf(value, input),
    placeholder: textOf(schema.default, input),
    onInput: ({ currentTarget }: { currentTarget: { value: string } }) => onChange(currentTarget.value),
  };
  if (schema.type === 'object') return <textarea {...text} rows={4} class="code" placeholder="{ }" />;
  if (input === 'cents') return <input {...text} type="number" step={0.01} />;
  const isLong = input === 'text' && ((schema.maxLength ?? 0) > LONGEST_LINE || text.value.includes('\n'));
  if (input === 'lines' || isLong) return <textarea {...text} rows={3} />;
  if (schema.type === 'integer' || schema.type === 'number') {
    const step = schema.type === 'integer' ? 1 : 'any';
    return <input {...text} type="number" step={step} min={schema.minimum} max={schema.maximum} />;
  }
  // Preact's types take only one kind of input at a time.
  const type = input as 'text';
  // Browsers ignore `off` on a password field, and would offer the user's own password as a service's key.
  const autocomplete = hint.autocomplete ?? (input === 'password' ? 'new-password' : 'off');
  const list = suggestions && `${attributes.id}-suggestions`;
  return (
    <>
      <input {...text} type={type} autocomplete={autocomplete} list={list} />
      {suggestions && (
        <datalist id={list}>
          {suggestions.map((suggestion) => (
            <option key={suggestion} value={suggestion} />
          ))}
        </datalist>
      )}
    </>
  );
}

/** For the fields that take more than one control. */
function groupFor(props: FieldProps): ComponentChildren {
  const { schema, hint, value = [], onChange } = props;
  if (schema.properties) return <Members {...props} />;
  if (schema.items?.properties) return <Items {...props} />;
  const source = schema.type === 'array' && hint.source;
  return source && <CheckList source={source} value={value as string[]} none={hint.none} onChange={onChange} />;
}

function Field(props: FieldProps) {
  const { name, path, schema, hint, value, problem, onChange } = props;
  const id = useId();
  const label =
    hint.label ??
    words(hint.source ? name.replace(/Id(s?)$/, '$1') : hint.input === 'cents' ? name.replace(/Cents$/, '') : name);
  const help = hint.help ?? schema.description;
  const isNested = (schema.items ?? schema).properties !== undefined;

  const error = problem?.path.replace(/\[\d+\]$/, '') === path ? problem.message : undefined;
  const attributes = { id, 'aria-describedby': `${id}-notes`, 'aria-invalid': error !== undefined };
  const notes = (
    <div id={`${id}-notes`} class="notes">
      {error && <strong role="alert">{capitalised(error)}</strong>}
      {help && <small>{help}</small>}
    </div>
  );

  const group = groupFor(props);
  if (group) {
    return (
      <fieldset class={isNested ? 'nested' : undefined} aria-describedby={`${id}-notes`}>
        <legend>{label}</legend>
        {notes}
        {group}
      </fieldset>
    );
  }
  const isSwitch = schema.type === 'boolean' && !hint.source;
  return (
    <div class={isSwitch ? 'field switch' : 'field'}>
      <label for={id} class={hint.required && !isSwitch ? 'required' : undefined}>
        {label}
      </label>
      {isSwitch ? (
        <input
          {...attributes}
          type="checkbox"
          role="switch"
          checked={(value ?? schema.default) === true}
          onChange={(event) => onChange(event.currentTarget.checked)}
        />
      ) : (
        <Control {...props} attributes={attributes} />
      )}
      {notes}
    </div>
  );
}

import type { SelectHTMLAttributes } from 'preact';
import { useState } from 'preact/hooks';
import { Lines } from '../ui/layout.tsx';
import { Loaded } from '../ui/states.tsx';
import { type Option, type Source, useOptions } from './sources.ts';

type Value = Option['value'];

const MOST_WITHOUT_SEARCH = 30;
const isShort = ({ label, help }: Option) => label.length <= 12 && !help;

const grouped = (options: Option[]) => [...Map.groupBy(options, ({ group }) => group)];

/** What is chosen but not on offer stays in sight, so that it can be taken away. */
function including(options: Option[], chosen: Value[]): Option[] {
  const others = chosen.filter((value) => !options.some((option) => String(option.value) === String(value)));
  return [...options, ...others.map((value) => ({ value, label: String(value) }))];
}

interface SelectProps extends Pick<SelectHTMLAttributes, 'id' | 'required' | 'aria-label'> {
  source: Source;
  value?: Value;
  /** The label of the empty choice. Without it there is none. */
  none?: string;
  onChange: (value: string) => void;
}

export function Select({ source, value = '', none, onChange, ...attributes }: SelectProps) {
  const options = including(useOptions(source).data ?? [], value === '' ? [] : [value]);
  const render = (members: Option[]) =>
    members.map((option) => (
      <option key={option.value} value={option.value}>
        {option.label}
      </option>
    ));
  return (
    <select {...attributes} value={value} onChange={(event) => onChange(event.currentTarget.value)}>
      {none !== undefined && <option value="">{none}</option>}
      {grouped(options).map(([group, members]) =>
        group ? (
          <optgroup key={group} label={group}>
            {render(members)}
          </optgroup>
        ) : (
          render(members)
        ),
      )}
    </select>
  );
}

export function Choice(props: Omit<SelectProps, 'id'> & { label: string }) {
  const { label, ...select } = props;
  return (
    <label class="field">
      <span>{label}</span>
      <Select aria-label={label} {...select} />
    </label>
  );
}

interface CheckListProps {
  source: Source;
  value: Value[];
  /** Shown if there is nothing to choose from. */
  none?: string;
  onChange: (value: Value[]) => void;
}

export function CheckList({ source, value, none = 'There are none yet.', onChange }: CheckListProps) {
  const [search, setSearch] = useState('');
  const set = (options: Option[], on: boolean) => {
    const others = value.filter((each) => !options.some((option) => option.value === each));
    onChange(on ? [...others, ...options.map((option) => option.value)] : others);
  };
  const box = (options: Option[], { label, help }: Partial<Option>) => (
    <label class="check" key={label}>
      <input
        type="checkbox"
        checked={options.every((option) => value.includes(option.value))}
        onChange={(event) => set(options, event.currentTarget.checked)}
      />
      <Lines below={help}>{label}</Lines>
    </label>
  );
  const render = (options: Option[]) => (
    <>
      {options.length === 0 && <small>{none}</small>}
      {options.length > MOST_WITHOUT_SEARCH && (
        <input
          type="search"
          aria-label="Search"
          placeholder="Search"
          onKeyDown={(event) => event.key === 'Enter' && event.preventDefault()}
          onInput={(event) => setSearch(event.currentTarget.value.toLowerCase())}
        />
      )}
      {grouped(options.filter(({ label }) => label.toLowerCase().includes(search))).map(([group, members]) => (
        <div
          key={group}
          class={members.every(isShort) ? 'checks short' : 'checks'}
          role={group ? 'group' : undefined}
          aria-label={group}
        >
          {group && <div class="all">{box(members, { label: group })}</div>}
          {members.map((option) => box([option], option))}
        </div>
      ))}
    </>
  );
  return <Loaded query={useOptions(source)}>{(options) => render(including(options, value))}</Loaded>;
}

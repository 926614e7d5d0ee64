import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { type Page, readPage, type Values } from '../core/api.ts';
import { useQuery } from '../core/query.ts';
import { schemaOf } from '../core/session.ts';
import { ActionButton, type ActionDialog } from '../form/action-form.tsx';
import { type FormLayout, SchemaForm } from '../form/schema-form.tsx';
import { Card } from './layout.tsx';
import { Loaded } from './states.tsx';
import { Table, type TableProps } from './table.tsx';

const PAGE_SIZE = 25;

interface PagedProps<Row> extends TableProps<Row> {
  /** Buttons for all the rows that are in sight. */
  forPage?: (rows: Row[]) => ComponentChildren;
}

interface RecordTableProps<Row> extends PagedProps<Row> {
  title?: string;
  about?: ComponentChildren;
  /** The action that lists the records, and its fixed arguments. */
  list: string;
  args?: Values;
  /** Arguments of that action which the user can set. */
  filters?: FormLayout;
  /** What one record is called on buttons and dialogs, as in `group`. */
  noun?: string;
  /** Each adds its button, if the user may run the action. */
  create?: Omit<ActionDialog, 'label'> & { label?: string };
  edit?: Omit<ActionDialog, 'label'>;
  remove?: { action: string; text: (row: Row) => ComponentChildren };
  tools?: ComponentChildren;
}

/** Lists page by a cursor, by an offset or not at all; their schema tells which. */
async function readFrom<Row>(list: string, args: Values, start?: string): Promise<Page<Row>> {
  const { cursor, offset } = schemaOf(list).properties ?? {};
  if (!offset) return readPage(list, cursor ? { ...args, limit: PAGE_SIZE, cursor: start } : args);
  const skipped = Number(start ?? 0);
  const { items } = await readPage<Row>(list, { ...args, limit: PAGE_SIZE + 1, offset: skipped });
  const nextCursor = items.length > PAGE_SIZE ? String(skipped + PAGE_SIZE) : undefined;
  return { items: items.slice(0, PAGE_SIZE), nextCursor };
}

function Pages<Row>({ list, args, forPage, ...table }: PagedProps<Row> & { list: string; args: Values }) {
  const [starts, setStarts] = useState<string[]>([]);
  const page = useQuery(() => readFrom<Row>(list, args, starts.at(-1)), [list, args, starts]);
  const next = page.data?.nextCursor;
  return (
    <>
      <Loaded query={page}>{({ items }) => <Table rows={items} {...table} />}</Loaded>
      {page.data && forPage && <div class="buttons">{forPage(page.data.items)}</div>}
      {(next !== undefined || starts.length > 0) && (
        <div class="pager">
          <button type="button" disabled={starts.length === 0} onClick={() => setStarts(starts.slice(0, -1))}>
            Previous
          </button>
          Page {starts.length + 1}
          <button type="button" disabled={!next} onClick={() => next && setStarts([...starts, next])}>
            Next
          </button>
        </div>
      )}
    </>
  );
}

export function RecordTable<Row extends object>(props: RecordTableProps<Row>) {
  const { title, about, list, args, filters, noun = 'record', create, edit, remove, tools, ...table } = props;
  const [chosen, setChosen] = useState(filters?.initial);
  const allArgs = { ...chosen, ...args };
  const actions = (row: Row) => (
    <>
      {table.actions?.(row)}
      {edit && <ActionButton label="Edit" title={`Edit ${noun}`} record={row} {...edit} />}
      {remove && (
        <ActionButton
          label="Delete"
          title={`Delete ${noun}`}
          action={remove.action}
          fixed={{ id: (row as Values).id }}
          text={remove.text(row)}
        />
      )}
    </>
  );
  const buttons = (
    <>
      {tools}
      {create && <ActionButton primary label={`Add ${noun}`} submit="Add" {...create} />}
    </>
  );
  return (
    <Card title={title} about={about} tools={buttons}>
      {filters && <SchemaForm inline schema={schemaOf(list)} submit="Filter" onSubmit={setChosen} {...filters} />}
      <Pages
        key={JSON.stringify([list, allArgs])}
        list={list}
        args={allArgs}
        {...table}
        actions={(table.actions ?? edit ?? remove) && actions}
      />
    </Card>
  );
}

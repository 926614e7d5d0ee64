import type { ComponentChildren } from 'preact';
import { Empty } from './states.tsx';

export interface TableProps<Row> {
  /** Each column's title, and what it shows for a row. */
  columns: Record<string, (row: Row) => ComponentChildren>;
  /** The titles of the columns that hold numbers. */
  numeric?: string[];
  /** The buttons at the end of a row. */
  actions?: (row: Row) => ComponentChildren;
  empty: ComponentChildren;
}

/** On a phone each row becomes a block, whose cells carry their column's title. */
export function Table<Row>({ rows, columns, numeric = [], actions, empty }: TableProps<Row> & { rows: Row[] }) {
  if (rows.length === 0) return <Empty>{empty}</Empty>;
  const classOf = (title: string) => (numeric.includes(title) ? 'numeric' : undefined);
  return (
    <table>
      <thead>
        <tr>
          {Object.keys(columns).map((title) => (
            <th key={title} class={classOf(title)}>
              {title}
            </th>
          ))}
          {actions && (
            <th>
              <span class="unseen">Actions</span>
            </th>
          )}
        </tr>
      </thead>
      <tbody>
        {rows.map((row, index) => (
          <tr key={index}>
            {Object.entries(columns).map(([title, show]) => (
              <td key={title} class={classOf(title)} data-title={title}>
                {show(row)}
              </td>
            ))}
            {actions && <td class="actions">{actions(row)}</td>}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

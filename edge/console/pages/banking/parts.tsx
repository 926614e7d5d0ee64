// What several banking pages share.
import { money } from '../../core/format.ts';
import { href } from '../../core/router.ts';
import { can } from '../../core/session.ts';
import type { Hints } from '../../form/schema.ts';
import type { Source } from '../../form/sources.ts';

export interface Category {
  id: number;
  name: string;
  children: Category[] | null;
}

/** `get_categories` lists subcategories twice: below their parent, and by themselves. */
export function topLevel(all: Category[]): Category[] {
  const below = new Set(all.flatMap(({ children }) => children ?? []).map(({ id }) => id));
  return all.filter(({ id }) => !below.has(id));
}

export const categories: Source = {
  action: 'get_categories',
  toOptions: (all: Category[]) =>
    topLevel(all).flatMap((parent) =>
      [parent, ...(parent.children ?? [])].map(({ id, name }) => ({ value: id, label: name, group: parent.name })),
    ),
};

export const FILTER_HINTS: Hints = {
  accountId: { none: 'All', help: '' },
  startDate: { label: 'From', input: 'date', help: '' },
  endDate: { label: 'To', input: 'date', help: '' },
  direction: { none: 'Both', help: '' },
};

export function Amount({ amount, currency }: { amount: number; currency: string }) {
  return <span class={amount > 0 ? 'unbroken incoming' : 'unbroken'}>{money(amount, currency)}</span>;
}

export function ImportLink() {
  return can('import_statement') && <a href={href('import')}>Import a statement</a>;
}

// Where pickers get their options, and tables the names behind ids.
import { createContext } from 'preact';
import { readAll } from '../core/api.ts';
import { type Query, revision, useQuery } from '../core/query.ts';
import { can } from '../core/session.ts';

export interface Option {
  value: string | number;
  label: string;
  help?: string;
  group?: string;
}

/** The options themselves, or an action that lists them. */
export type Source = Option[] | { action: string; toOptions: (rows: never[]) => Option[] };

interface Named {
  id: number;
  name: string;
}

export const listedBy = (action: string): Source => ({
  action,
  toOptions: (rows: Named[]) => rows.map(({ id, name }) => ({ value: id, label: name })),
});

export const optionsOf = (values: Option['value'][]): Option[] =>
  values.map((value) => ({ value, label: String(value) }));

/** For a filter that is either way until it is set. */
export const yesOrNo = (yes: string, no: string): Option[] => [
  { value: 'true', label: yes },
  { value: 'false', label: no },
];

export const users: Source = {
  action: 'list_users',
  toOptions: (rows: { id: number; email: string }[]) => rows.map(({ id, email }) => ({ value: id, label: email })),
};
export const groups = listedBy('list_groups');
export const organizations = listedBy('list_all_organizations');
export const accounts = listedBy('get_accounts');
export const projects = listedBy('list_projects');
export const members = listedBy('list_members');

/** Fields of these names get their picker in every form, unless its schema is not Portico's own. */
export const SOURCE_BY_FIELD: Record<string, Source | undefined> = {
  accountId: accounts,
  accountIds: accounts,
  groupIds: groups,
  memberId: members,
  organizationId: organizations,
  projectId: projects,
  userId: users,
};
export const FieldSources = createContext(SOURCE_BY_FIELD);

// All cells and fields that use one list share one request.
const lists = new Map<string, Promise<never[]>>();
revision.subscribe(() => lists.clear());

/** A user who may not read the list types ids instead. */
export const isReadable = (source?: Source): source is Source =>
  source !== undefined && (Array.isArray(source) || can(source.action));

async function load(source: Source): Promise<Option[]> {
  if (Array.isArray(source) || !can(source.action)) return [];
  const rows = lists.get(source.action) ?? readAll<never>(source.action);
  lists.set(source.action, rows);
  return source.toOptions(await rows);
}

export function useOptions(source: Source): Query<Option[]> {
  const listed = useQuery(() => load(source), Array.isArray(source) ? '' : source.action);
  return Array.isArray(source) ? { data: source } : listed;
}

/** The names behind ids, or the ids where those are not known. */
export function NameOf({ source, id }: { source: Source; id: number | number[] }) {
  const { data, error } = useOptions(source);
  if (!data && !error) return '…';
  const name = (each: number) => data?.find(({ value }) => value === each)?.label ?? `#${each}`;
  return [id].flat().map(name).join(', ');
}

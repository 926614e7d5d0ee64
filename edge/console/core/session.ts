// Who is signed in, and what the server says that they may do.
import type { Schema } from '../form/schema.ts';
import { messageOf, organization, post, readAll, type RequestOptions, sessionEnds, type Values } from './api.ts';
import { catchUp } from './query.ts';
import { Store } from './store.ts';

export interface Action {
  name: string;
  description: string;
  pack: string;
  door: string;
  scope: string;
  module?: string;
  effect: 'read' | 'create' | 'update' | 'remove';
  allowed: boolean;
  inputSchema: Schema;
}

export interface User {
  actor: string;
  userId: number;
  organizations: { id: number; name: string; role: string }[];
}

export interface Session {
  tenantExists: boolean;
  baseUrl: string;
  support?: string;
  user?: User;
  actions: Action[];
}

const ORGANIZATION_KEY = 'organization';
// A change under these scopes can alter which tools there are, or what the user may do.
const ACCESS_SCOPES = ['users:write', 'doors:write', 'integrations:write', 'api_setup:write'];

/** Empty until it is known. A text says why it could not be loaded. */
export const session = new Store<Session | string | undefined>(undefined);

const current = () => (typeof session.value === 'object' ? session.value : undefined);

async function readSession(): Promise<Session> {
  const state = await post<Omit<Session, 'actions'> & { signedIn: boolean }>('get_session');
  if (!state.signedIn || state.baseUrl !== location.origin) return { ...state, actions: [] };
  const user = await post<User>('who_am_i');
  const wanted = organization.value ?? Number(localStorage.getItem(ORGANIZATION_KEY));
  organization.set((user.organizations.find(({ id }) => id === wanted) ?? user.organizations[0])?.id);
  return { ...state, user, actions: await readAll<Action>('describe_tools') };
}

export async function loadSession(): Promise<void> {
  session.set(await readSession().catch(messageOf));
  await catchUp();
}

sessionEnds.subscribe(() => {
  if (current()?.user) void loadSession();
});

export async function switchOrganization(id: number): Promise<void> {
  localStorage.setItem(ORGANIZATION_KEY, String(id));
  organization.set(id);
  await loadSession();
}

export const allActions = () => current()?.actions ?? [];
export const actionNamed = (name: string) => allActions().find((action) => action.name === name);
export const can = (name: string) => actionNamed(name)?.allowed ?? false;
export const schemaOf = (name: string): Schema => actionNamed(name)?.inputSchema ?? { type: 'object' };

/** Runs an action that may change something. It ends once the screen is read again, so no edit starts from stale data. */
export async function run<T>(action: string, body?: Values | Blob, options?: RequestOptions): Promise<T> {
  try {
    return await post<T>(action, body, options);
  } finally {
    await (ACCESS_SCOPES.includes(actionNamed(action)?.scope ?? '') ? loadSession() : catchUp());
  }
}

// The demo tenant of a state folder, served by workerd on loopback.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { AdminApi, Refusal } from './admin-api.ts';
import { CommandError, porticoVariables } from './command.ts';
import { readJson, type StateFolder } from './state-folder.ts';
import { loopbackSite, serve } from './workerd.ts';

// The server stores only hashes of its keys, so this is the one record from which credentials.json can be renewed.
const ISSUED_FILE = 'issued-credentials.json';
const SERVING_FILE = 'serving.json';
const CONFLICT = 409;

export interface Credentials {
  adminKey: string;
  endpoints: { banking: { url: string; key: string } } & Record<string, { url: string }>;
}

/** Puts the Worker's files into a folder. */
export type PlaceWorker = (folder: string) => unknown;

async function ensureTenant(state: StateFolder, operator: AdminApi, empty: boolean): Promise<Credentials> {
  try {
    state.write(ISSUED_FILE, await operator.call<object>('create_tenant', { demo: empty ? 'keys' : 'data' }));
  } catch (error) {
    if (!(error instanceof Refusal && error.status === CONFLICT)) throw error;
  }
  const credentials = state.read(ISSUED_FILE) as Credentials | undefined;
  if (!credentials) throw new CommandError(`${state.path} holds a tenant but not its keys. Remove it to start anew.`);
  for (const endpoint of Object.values(credentials.endpoints)) {
    endpoint.url = operator.origin + new URL(endpoint.url).pathname;
  }
  return credentials;
}

export async function startDemo(state: StateFolder, placeWorker: PlaceWorker, port: number, empty: boolean) {
  const forgetOrigin = () => rmSync(state.file(SERVING_FILE), { force: true });
  forgetOrigin();
  const variables = { PORTICO_CONFIG_DOOR: 'open', ...state.secrets(), ...porticoVariables(), ...loopbackSite(port) };
  const folder = state.file('workerd');
  await placeWorker(folder);
  const server = await serve({ folder, port, variables });
  const stop = () => {
    forgetOrigin();
    return server.stop();
  };
  try {
    const credentials = await ensureTenant(state, new AdminApi(server.origin, variables.PORTICO_OPERATOR_TOKEN), empty);
    state.write(SERVING_FILE, { origin: server.origin });
    return { server, credentials, [Symbol.asyncDispose]: stop };
  } catch (error) {
    await stop();
    throw error;
  }
}

/** The server of the process that is using the folder, once it answers. */
export function runningDemo(path: string): AdminApi | undefined {
  const serving = readJson(join(path, SERVING_FILE)) as { origin: string } | undefined;
  return serving && new AdminApi(serving.origin, (readJson(join(path, ISSUED_FILE)) as Credentials).adminKey);
}

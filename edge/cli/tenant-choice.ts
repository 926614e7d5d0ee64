// Finds the tenant that a command is meant for, and does the work there.
import { existsSync } from 'node:fs';
import { constants } from 'node:os';
import { join, resolve } from 'node:path';
import { AdminApi, parseOrigin } from './admin-api.ts';
import { CommandError, STOP_SIGNALS, UsageError } from './command.ts';
import { runningDemo, startDemo } from './demo-server.ts';
import { copyWorker } from './packaged.ts';
import { DEFAULT_STATE, FolderInUse, hostOf, StateFolder } from './state-folder.ts';
import { runWasi } from './wasi-module.ts';
import { freePort } from './workerd.ts';

const STANDARD_ERROR = 2;

export const TENANT_OPTIONS = { url: { type: 'string' }, state: { type: 'string' } } as const;

export const TENANT_HELP = `  --url URL           A server's base URL. Its admin key goes in PORTICO_ADMIN_KEY
  --state DIR         A local folder, of dev (running or not) or of stdio

Without either, the tenant is in whichever of ${DEFAULT_STATE.dev} and ${DEFAULT_STATE.wasi} exists.`;

export interface WasiWork {
  /** The module's command line. */
  wasi: string[];
  /** Whether a folder without a tenant gets an empty one first. */
  mayCreate?: boolean;
  /** Announced, because the module reports no progress. */
  activity?: string;
}

export interface Work extends WasiWork {
  /** Returns what to print. */
  overHttp(api: AdminApi): Promise<string>;
}

export function requiredVariable(name: string, meaning: string): string {
  const value = process.env[name];
  if (!value) throw new CommandError(`set ${name} to ${meaning}.`);
  return value;
}

export function workUnderWasi(path: string, { wasi, mayCreate, activity }: WasiWork): number {
  const isNew = !existsSync(join(path, 'credentials.json'));
  if (isNew && !mayCreate) throw new CommandError(`there is no tenant in ${resolve(path)}. See --help for --state.`);
  using state = new StateFolder(path, 'wasi');
  const failure = isNew && runWasi(state, ['init', '--empty'], STANDARD_ERROR);
  if (failure) return failure;
  if (activity) console.error(`${activity} ${state.path} …`);
  return runWasi(state, wasi);
}

async function workOnDemo(path: string, work: Work): Promise<string> {
  try {
    using state = new StateFolder(path, 'dev');
    console.error(`Serving ${state.path} for this command …`);
    await using demo = await startDemo(state, copyWorker, await freePort(), true);
    return await work.overHttp(new AdminApi(demo.server.origin, demo.credentials.adminKey));
  } catch (error) {
    const running = error instanceof FolderInUse && runningDemo(path);
    if (!running) throw error;
    return work.overHttp(running);
  }
}

function defaultFolder(): string {
  const found = Object.values(DEFAULT_STATE).filter(hostOf);
  if (found.length > 1) throw new UsageError(`say which tenant: --state ${found.join(', or --state ')}.`);
  return found[0] ?? DEFAULT_STATE.wasi;
}

async function print(work: () => Promise<string>): Promise<number> {
  // Dying of the signal would skip the exit handlers, which end workerd and remove half a backup.
  for (const signal of STOP_SIGNALS) process.once(signal, () => process.exit(128 + constants.signals[signal]));
  console.log(await work());
  return 0;
}

export function workOnTenant({ url, state }: { url?: string; state?: string }, work: Work): number | Promise<number> {
  if (url !== undefined) {
    if (state !== undefined) throw new UsageError('give --url or --state, not both.');
    const { origin } = parseOrigin(url, '--url');
    const key = requiredVariable('PORTICO_ADMIN_KEY', `the admin key of ${origin}`).trim();
    return print(() => work.overHttp(new AdminApi(origin, key)));
  }
  if (state === undefined && process.env.PORTICO_ADMIN_KEY) {
    throw new UsageError('PORTICO_ADMIN_KEY is set: give its server as --url, or a local folder as --state.');
  }
  const path = state ?? defaultFolder();
  const host = hostOf(path);
  if (host === 'serve') throw new UsageError(`${path} belongs to the command serve. Reach its tenants with --url.`);
  return host === 'dev' ? print(() => workOnDemo(path, work)) : workUnderWasi(path, work);
}

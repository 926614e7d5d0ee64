// Runs the edge build in bare workerd.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { type AddressInfo, createServer } from 'node:net';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { CommandError, errorCode, STOP_SIGNALS, UsageError } from './command.ts';
import { OBJECTS_FOLDER, workerdConfig, wrangler } from './workerd-config.ts';

const LOOPBACK = '127.0.0.1';
const STOP_GRACE_MS = 2000;

export interface ServeOptions {
  /** Holds the Worker's files, and gets the tenants' data. */
  folder: string;
  /** The address to listen on: loopback unless given. */
  host?: string;
  port: number;
  variables: Record<string, string>;
  /** A `host:port` that gets every outside call. Without it, only public addresses can be reached. */
  outbound?: string;
  /** The file descriptor for the server's log. */
  log?: number;
}

export interface Server {
  pid: number;
  origin: string;
  exited: Promise<unknown>;
  stop(signal?: NodeJS.Signals): Promise<void>;
}

const addressOf = (port: number, host = LOOPBACK) => `${host.includes(':') ? `[${host}]` : host}:${port}`;

export function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65535) return Number(text);
  throw new UsageError('--port must be a number from 0 to 65535.');
}

/** Returns `wanted` if nothing listens there, or any free port for 0. */
export async function freePort(wanted = 0, host = LOOPBACK): Promise<number> {
  const probe = createServer().listen(wanted, host);
  try {
    await once(probe, 'listening');
  } catch (error) {
    if (errorCode(error) !== 'EADDRINUSE') throw error;
    throw new CommandError(`port ${wanted} is in use. Stop what listens there, or choose another with --port.`);
  }
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), 'close');
  return port;
}

/** Starts workerd with `args` in `folder`, and resolves once it listens. It ends with this process at the latest. */
export async function spawnWorkerd(
  args: string[],
  { folder, host, port, variables, log = 2 }: ServeOptions,
): Promise<Server> {
  // Looked up this late because the package throws where it has no binary, and WASI needs none.
  const workerd = (createRequire(import.meta.url)('workerd') as { default: string }).default;
  const child = spawn(workerd, ['serve', ...args, '--control-fd=3'], {
    cwd: folder,
    env: { ...process.env, ...variables },
    stdio: ['ignore', log, log, 'pipe'],
  });
  const kill = () => child.kill('SIGKILL');
  process.once('exit', kill);
  const exited = once(child, 'exit').finally(() => process.off('exit', kill));

  const listening = once(child.stdio[3] as Readable, 'data').then(() => true);
  if (!(await Promise.race([listening, exited.then(() => false)])) || child.pid === undefined) {
    throw new CommandError('workerd did not start. Its log says why.');
  }
  return {
    pid: child.pid,
    origin: `http://${addressOf(port, host)}`,
    exited,
    async stop(signal = 'SIGTERM') {
      child.kill(signal);
      const deadline = setTimeout(kill, STOP_GRACE_MS);
      await exited;
      clearTimeout(deadline);
    },
  };
}

/** The variables that put the tenant `main` on the port, and the others at `<tenant>.localhost`. */
export function loopbackSite(port: number) {
  return { PORTICO_ORIGIN: `http://${addressOf(port)}`, PORTICO_DOMAIN: 'localhost' };
}

export function serve(options: ServeOptions): Promise<Server> {
  const variables = { ...wrangler.vars, ...options.variables };
  const config = workerdConfig(addressOf(options.port, options.host), Object.keys(variables), options.outbound);
  mkdirSync(join(options.folder, OBJECTS_FOLDER), { recursive: true });
  writeFileSync(join(options.folder, 'config.capnp'), config);
  return spawnWorkerd(['config.capnp'], { ...options, variables });
}

/** From now on, a request to end the process resolves this instead. */
export function interruption(): Promise<true> {
  return new Promise((resolve) => {
    for (const signal of STOP_SIGNALS) process.on(signal, () => resolve(true));
  });
}

/** Resolves on the interruption, and fails if the server ends before it. */
export async function serveUntil(interrupted: Promise<true>, server: Server): Promise<void> {
  // Ctrl-C reaches workerd too, whose end may be noticed first.
  const crashed = server.exited.then(() => sleep(100, false));
  if (!(await Promise.race([interrupted, crashed]))) throw new CommandError('workerd stopped unexpectedly.');
}

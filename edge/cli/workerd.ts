// Runs the edge build in bare workerd, on loopback.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { type AddressInfo, createServer } from 'node:net';
import { join, resolve } from 'node:path';
import type { Readable } from 'node:stream';
import { build, type Plugin } from 'esbuild';
import { buildAssets } from './assets.ts';
import { CommandError, errorCode, ROOT } from './command.ts';
import { ASSETS_FOLDER, MODULE_FILE, OBJECTS_FOLDER, SCRIPT_FILE, workerdConfig, wrangler } from './workerd-config.ts';

const WORKERD = (createRequire(import.meta.url)('workerd') as { default: string }).default;
const STOP_GRACE_MS = 2000;

export const SHIPPED_MODULE = join(ROOT, 'build/edge/portico.wasm');

export interface ServeOptions {
  /** Filled by `bundle`. It also holds the tenants' data. */
  folder: string;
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

/** Returns `wanted` if nothing listens there, or any free port for 0. */
export async function freePort(wanted = 0): Promise<number> {
  const probe = createServer().listen(wanted, '127.0.0.1');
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

export async function bundle(folder: string, module = SHIPPED_MODULE): Promise<void> {
  const assets = resolve(folder, ASSETS_FOLDER);
  const builtBesideScript: Plugin = {
    name: 'built-beside-script',
    setup(bundler) {
      bundler.onResolve({ filter: /\.wasm$/ }, () => ({ path: `./${MODULE_FILE}`, external: true }));
      bundler.onResolve({ filter: /\/assets\.json$/ }, () => ({ path: `${assets}.json` }));
    },
  };
  await buildAssets(assets);
  mkdirSync(join(folder, OBJECTS_FOLDER), { recursive: true });
  copyFileSync(module, join(folder, MODULE_FILE));
  await build({
    entryPoints: [join(ROOT, wrangler.main)],
    outfile: join(folder, SCRIPT_FILE),
    bundle: true,
    format: 'esm',
    external: ['cloudflare:*'],
    plugins: [builtBesideScript],
  });
}

/** Starts workerd with `args` in `folder`, and resolves once it listens. It ends with this process at the latest. */
export async function spawnWorkerd(
  args: string[],
  { folder, port, variables, log = 2 }: ServeOptions,
): Promise<Server> {
  const child = spawn(WORKERD, ['serve', ...args, '--control-fd=3'], {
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
    origin: `http://127.0.0.1:${port}`,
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
  return { PORTICO_ORIGIN: `http://127.0.0.1:${port}`, PORTICO_DOMAIN: 'localhost' };
}

export function serve(options: ServeOptions): Promise<Server> {
  const variables = { ...wrangler.vars, ...options.variables };
  const config = workerdConfig(options.port, Object.keys(variables), options.outbound);
  writeFileSync(join(options.folder, 'config.capnp'), config);
  return spawnWorkerd(['config.capnp'], { ...options, variables });
}

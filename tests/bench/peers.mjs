// The JavaScript servers that Portico is measured against. They hand out credentials to anyone: never deploy them.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { build } from 'esbuild';
import { freePort } from '../../edge/cli/workerd.ts';
import { temporaryFolder } from '../e2e/support/folders.mjs';
import { catalogueOf } from './catalogue.mjs';
import { serveBundle } from './server.mjs';
import { signIn } from './sign-in.mjs';

const IMPORT_BATCH = 500;
const TOKENS = {
  floor: () => 'none',
  lite: async (origin) => (await fetch(`${origin}/key`, { method: 'POST' })).text(),
  official: signIn,
};

export function installPeers() {
  execFileSync('npm', ['ci', '--silent', '--prefer-offline'], { cwd: import.meta.dirname, stdio: ['ignore', 2, 2] });
}

/** Starts a peer with Portico's tools and transactions. */
export async function startPeer(name, protocol, { catalogue, listed }) {
  const [folder, port] = [temporaryFolder(), await freePort()];
  const origin = `http://127.0.0.1:${port}`;
  await build({
    entryPoints: [join(import.meta.dirname, 'peers', `${name}.js`)],
    outfile: join(folder, 'index.js'),
    bundle: true,
    minify: true,
    format: 'esm',
    conditions: ['workerd', 'worker', 'browser'],
    external: ['cloudflare:*', 'node:*'],
    plugins: [catalogueOf(catalogue)],
  });
  const storage = name === 'official' && { kv_namespaces: [{ binding: 'OAUTH_KV', id: 'oauth' }] };
  const start = () => serveBundle(folder, port, 'index.js', { vars: { ORIGIN: origin }, ...storage });
  const server = await start();
  for (let first = 0; first < listed.length; first += IMPORT_BATCH) {
    const body = JSON.stringify(listed.slice(first, first + IMPORT_BATCH));
    assert.equal((await fetch(`${origin}/load`, { method: 'POST', body })).status, 200);
  }
  const token = await TOKENS[name](origin);
  const endpoint = ({ door, index }) => ({
    url: `${origin}/mcp${door === 'banking' ? `/banking/${index}` : ''}`,
    token,
  });
  return { name, protocol, start, server, origin, endpoint };
}

// OAuth as people and clients meet it: in a real browser, against the edge build.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { globSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { after, test } from 'node:test';
import { UnauthorizedError } from '@modelcontextprotocol/sdk/client/auth.js';
import { ROOT } from '../../edge/cli/command.ts';
import { freePort } from '../../edge/cli/workerd.ts';
import { allowAccess, launchChromium } from './support/browser.mjs';
import { bearer, Edge, send } from './support/edge.mjs';
import { temporaryFolder } from './support/folders.mjs';
import { toolCall, valueOf } from './support/messages.mjs';
import { connectByOAuth } from './support/sdk-client.mjs';

const SUITE = join(ROOT, 'node_modules/@modelcontextprotocol/conformance/dist/index.js');
const VERIFIER = 'v'.repeat(43);

// The app's side: its callback, and the documents that Portico fetches. Every outside call ends here.
const fetched = [];
const mock = createServer((request, response) => {
  fetched.push(request.url);
  if (request.url === '/moved.json') return response.writeHead(302, { location: '/target.json' }).end();
  const padding = request.url === '/huge.json' ? 'x'.repeat(6000) : '';
  const client_id = `https://app.example${request.url}`;
  response.end(JSON.stringify({ client_id, client_name: 'Chat', redirect_uris: [callback], padding }));
});
await once(mock.listen(0, '127.0.0.1'), 'listening');
const callback = `http://127.0.0.1:${mock.address().port}/callback`;
const metadata = { client_name: 'Bookkeeper', redirect_uris: [callback], token_endpoint_auth_method: 'none' };

const edge = await Edge.start({ outbound: `127.0.0.1:${mock.address().port}` });
const tenant = await edge.createTenant({ name: 'main', demo: 'data' });
const browser = await launchChromium();
const page = await browser.newPage({ javaScriptEnabled: false, locale: 'en' });
after(() => Promise.all([browser.close(), edge.stop(), mock.close().closeAllConnections()]));

const consent = (url) => allowAccess(page, url, tenant.credentials.owner);
const post = (path, form) => send(tenant.base + path, { body: String(new URLSearchParams(form)) });
const statusWith = async (token) =>
  (await send(tenant.url, { headers: bearer(token), body: toolCall('get_accounts', {}) })).status;
const register = async (changes) =>
  (await send(`${tenant.base}/register`, { body: JSON.stringify({ ...metadata, ...changes }) })).json;
const fifty = (work) => Promise.all(Array.from({ length: 50 }, work));

function authorizeUrl(client_id) {
  const code_challenge = createHash('sha256').update(VERIFIER).digest('base64url');
  const query = { client_id, response_type: 'code', code_challenge, code_challenge_method: 'S256' };
  return `${tenant.base}/authorize?${new URLSearchParams({ ...query, resource: tenant.url })}`;
}

async function codeExchange(client_id) {
  const code = await consent(authorizeUrl(client_id));
  return { grant_type: 'authorization_code', client_id, code, code_verifier: VERIFIER };
}

test('the official client goes from the bare URL to a tool call, a refresh and revocation', async () => {
  const { client, kept } = await connectByOAuth(tenant.url, metadata, consent);
  const accounts = async () => valueOf(await client.callTool({ name: 'get_accounts', arguments: {} }));
  assert.ok((await accounts()).length > 0);

  const { client_id } = kept.client;
  const before = kept.tokens;
  await post('/revoke', { client_id, token: before.access_token });
  assert.ok((await accounts()).length > 0);
  assert.notEqual(kept.tokens.refresh_token, before.refresh_token);

  await post('/revoke', { client_id, token: kept.tokens.refresh_token });
  await assert.rejects(accounts(), UnauthorizedError);
  await client.close();
});

test('of 50 concurrent redemptions of one code, one succeeds', async () => {
  const exchange = await codeExchange((await register()).client_id);
  const answers = await fifty(() => post('/token', exchange));
  assert.equal(answers.filter(({ status }) => status === 200).length, 1);
});

test('after 50 concurrent refreshes every caller holds working tokens, and no file holds one', async () => {
  const { client_id, client_secret } = await register({ token_endpoint_auth_method: 'client_secret_basic' });
  const headers = { authorization: `Basic ${btoa(`${client_id}:${client_secret}`)}` };
  const token = async (form) =>
    (await send(`${tenant.base}/token`, { headers, body: String(new URLSearchParams(form)) })).json;
  const refresh = ({ refresh_token }) => token({ grant_type: 'refresh_token', refresh_token });
  const exchange = await codeExchange(client_id);
  const first = await token(exchange);
  const second = await fifty(() => refresh(first));
  assert.equal(new Set(second.map((tokens) => tokens.refresh_token)).size, 1);
  const all = [...second, ...(await Promise.all(second.map(refresh)))];
  for (const tokens of all) assert.equal(await statusWith(tokens.access_token), 200);

  const files = globSync(join(edge.folder, '**/*.sqlite*'));
  const dump = edge.log + files.map((file) => readFileSync(file, 'latin1')).join('');
  assert.ok(dump.includes(client_id));
  const secrets = [exchange.code, client_secret, ...all.flatMap((held) => [held.access_token, held.refresh_token])];
  assert.ok(secrets.every((secret) => !dump.includes(secret.slice(-32))));
});

test('a metadata document is fetched without following redirects, up to 5 KB', async () => {
  const { json } = await post('/token', await codeExchange('https://app.example/client.json'));
  assert.equal(await statusWith(json.access_token), 200);
  const shown = async (name) => (await send(authorizeUrl(`https://app.example/${name}`), { method: 'GET' })).text;
  assert.match(await shown('moved.json'), /status 302/);
  assert.match(await shown('huge.json'), /larger than 5120 bytes/);
  assert.ok(!fetched.includes('/target.json'));
});

test("the conformance suite's two authorization-server scenarios pass", async () => {
  const [port, folder] = [await freePort(), temporaryFolder()];
  const { client_id } = await register({ redirect_uris: [`http://127.0.0.1:${port}/callback`] });
  const target = ['--url', tenant.base, '--client-id', client_id, '--resource', tenant.url, '--port', port];
  const suite = spawn(process.execPath, [SUITE, 'authorization', ...target, '--output-dir', folder], {
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const exit = once(suite, 'exit');
  for await (const line of createInterface({ input: suite.stdout })) {
    if (line.startsWith(`${tenant.base}/authorize?`)) await consent(line);
  }
  assert.deepEqual(await exit, [0, null]);
  const scenarios = globSync(join(folder, '**/checks.json')).map((file) => JSON.parse(readFileSync(file, 'utf8')));
  assert.equal(scenarios.length, 2);
  for (const checks of scenarios) {
    assert.ok(checks.some(({ status }) => status === 'SUCCESS'));
    assert.ok(checks.every(({ status }) => status !== 'FAILURE'));
  }
});

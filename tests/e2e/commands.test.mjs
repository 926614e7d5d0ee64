import assert from 'node:assert/strict';
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { test } from 'node:test';
import { promisify } from 'node:util';
import { ROOT } from '../../edge/cli/command.ts';
import { REFERENCE_FILE, renderReference } from '../../edge/cli/reference.ts';
import { freePort } from '../../edge/cli/workerd.ts';
import { camt } from './support/camt.mjs';
import { send, Tenant } from './support/edge.mjs';
import { temporaryFolder } from './support/folders.mjs';
import { initialize, message, toolCall } from './support/messages.mjs';
import { transactions } from './support/transactions.mjs';
import { Wasi } from './support/wasi.mjs';
import { dryRun } from './support/wrangler.mjs';

const RUN = join(ROOT, 'run');
const isPrivate = (file) => (statSync(file).mode & 0o077) === 0;
const demo = await Wasi.init({ empty: false });

function dev(t, state, ...args) {
  const child = spawn(RUN, ['dev', '--state', state, ...args]);
  t.after(() => child.kill());
  const [stderr, exited] = [text(child.stderr), once(child, 'exit')];
  return {
    ended: async () => ({ code: (await exited)[0], stderr: await stderr }),
    signal: (signal) => child.kill(signal),
    async tenant() {
      for await (const line of createInterface({ input: child.stdout })) {
        if (line.endsWith('credentials.json')) return new Tenant(JSON.parse(readFileSync(line.split(' in ')[1])));
      }
      assert.fail(await stderr);
    },
  };
}

test('a newcomer runs ./run dev, imports, and finds it all again on another port', async (t) => {
  const state = temporaryFolder();
  const first = dev(t, state, '--empty', '--port', '0');
  const before = await first.tenant();
  assert.ok(isPrivate(join(state, 'credentials.json')) && isPrivate(join(state, 'secrets.json')));
  assert.deepEqual(await before.call('get_accounts'), []);
  await before.importStatement(camt(transactions(10)));

  assert.match((await dev(t, state, '--port', '0').ended()).stderr, /another process is using/);
  first.signal('SIGINT');
  assert.equal((await first.ended()).code, 0);
  await assert.rejects(send(`${before.base}/healthz`, { method: 'GET' }));

  const port = await freePort();
  const second = dev(t, state, '--port', String(port));
  const again = await second.tenant();
  assert.deepEqual([again.url, again.key], [`http://127.0.0.1:${port}/i/banking/mcp`, before.key]);
  assert.equal((await again.call('get_transactions')).length, 10);
  second.signal('SIGTERM');
  assert.equal((await second.ended()).code, 0);
  await assert.rejects(send(`${again.base}/healthz`, { method: 'GET' }));
});

test('./run dev says so when its port is taken, and writes no credentials', async (t) => {
  await using occupant = createServer().listen(0, '127.0.0.1');
  await once(occupant, 'listening');
  const state = temporaryFolder();
  const { code, stderr } = await dev(t, state, '--port', String(occupant.address().port)).ended();
  assert.equal(code, 1);
  assert.match(stderr, /port \d+ is in use/);
  assert.ok(!existsSync(join(state, 'credentials.json')));
});

test("./run wasi takes paths from the caller's folder", async () => {
  const cwd = temporaryFolder();
  const wasi = (...args) => promisify(execFile)(RUN, ['wasi', '--state', 'state', ...args], { cwd });
  writeFileSync(join(cwd, 'März 2026.xml'), camt(transactions(10)));
  await wasi('init', '--empty');
  assert.equal(JSON.parse((await wasi('import', 'März 2026.xml')).stdout).added, 10);
  assert.ok(
    ['credentials.json', 'secrets.json', 'portico.sqlite'].every((name) => isPrivate(join(cwd, 'state', name))),
  );
});

test('./run dev leaves a folder of the WASI build, and its keys, alone', async (t) => {
  const wasi = demo.copy();
  const { code, stderr } = await dev(t, wasi.folder, '--port', '0').ended();
  assert.equal(code, 1);
  assert.match(stderr, /holds the data of the WASI build/);
  assert.deepEqual(wasi.credentials, demo.credentials);
});

test('a second init keeps the tenant and its keys', async () => {
  const { credentials } = demo;
  await demo.output(['init', '--empty']);
  assert.deepEqual(demo.credentials, credentials);
  assert.ok((await demo.call('get_transactions')).length > 0);
});

test('a statement can be piped in', async () => {
  const output = await demo.copy().output(['import', '-'], { input: camt(transactions(3000)) });
  assert.equal(JSON.parse(output).added, 3000);
});

test('stdio writes one line for each request and nothing else, and ends with its input', async () => {
  const page = toolCall('get_transactions', { limit: 250 });
  const lines = [initialize(), '{"jsonrpc":"2.0","method":"notifications/initialized"}', '', ...Array(40).fill(page)];
  const input = [...lines, message('ping')].join('\r\n');
  const output = await demo.output(['stdio'], { key: demo.credentials.endpoints.banking.key, input });
  const answers = output.trimEnd().split('\n');
  assert.equal(answers.filter((line) => JSON.parse(line).result).length, 42);
  assert.equal(answers.length, 42);
});

test('a second process is kept out while one is running', async () => {
  await using session = await demo.session();
  const { code, stderr } = await demo.run(['call', 'get_accounts']);
  assert.equal(code, 1);
  assert.match(stderr, /another process is using/);
  assert.ok((await session.call('get_accounts')).length > 0);
});

test('the lock of another WASI runtime is respected', async () => {
  const wasi = demo.copy();
  writeFileSync(join(wasi.folder, 'lock'), '');
  assert.match((await wasi.run(['call', 'get_accounts'])).stderr, /another process is using/);
});

const MISTAKES = [
  { args: [], code: 2, says: /Usage/ },
  { args: ['expand'], code: 2, says: /unknown command/ },
  { args: ['export'], code: 2, says: /export needs more/ },
  { args: ['init', '--account', 'x'], code: 2, says: /--account/ },
  { args: ['call'], code: 2, says: /call TOOL/ },
  { args: ['call', 'get_accounts', '{'], code: 1, says: /JSON/ },
  { args: ['call', 'get_everything'], code: 1, says: /get_everything/ },
  { args: ['call', 'get_transactions', '{"limit":0}'], code: 1, says: /limit/ },
  { args: ['call', 'get_accounts'], key: 'mcp-wrong', code: 1, says: /PORTICO_KEY/ },
  {
    args: ['call', 'list_integrations'],
    key: demo.credentials.endpoints.banking.key,
    code: 1,
    says: /list_integrations/,
  },
  { args: ['stdio'], code: 1, says: /PORTICO_KEY/ },
  { args: ['stdio'], key: demo.credentials.adminKey, code: 1, says: /PORTICO_KEY/ },
  { args: ['import', 'no-such-file.xml'], code: 1, says: /no-such-file/ },
];
for (const { args, key, code, says } of MISTAKES) {
  test(`"wasi ${args.join(' ')}"${key ? ' under an unfit key' : ''} fails with a reason`, async () => {
    const result = await demo.run(args, { key });
    assert.deepEqual([result.code, result.stdout], [code, '']);
    assert.match(result.stderr, says);
  });
}

test('a command before init points to it', async () => {
  assert.match((await new Wasi().run(['call', 'get_accounts'])).stderr, /init/);
});

test('docs/tools.md describes the shipped tools, among which is no fixture', async () => {
  const { items } = await demo.call('describe_tools');
  assert.ok(!items.some((tool) => tool.pack.includes('fixtures')));
  assert.ok(readFileSync(REFERENCE_FILE, 'utf8') === renderReference(items), 'It is stale: run ./run docs.');
});

test('wrangler can package the checkout', async () => {
  const stdout = await dryRun(ROOT);
  assert.match(stdout, /TENANT/);
  assert.match(stdout, /ASSETS/);
});

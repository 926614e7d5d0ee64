// The installed command's manners, and its commands for a tenant's data.
import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { test } from 'node:test';
import { camt } from '../support/camt.mjs';
import { MIB } from '../support/messages.mjs';
import { transactions } from '../support/transactions.mjs';
import { PASSPHRASE, User } from './installation.mjs';
import { installed } from './packed.mjs';

const { version, engines } = JSON.parse(readFileSync(join(installed, 'package.json'), 'utf8'));

test('portico and each of its commands explain themselves, and do nothing else', async () => {
  const user = new User(installed);
  const help = await user.output(['--help']);
  for (const name of ['init', 'dev', 'deploy', 'serve', 'import', 'export', 'restore', 'call', 'stdio']) {
    assert.match(help, new RegExp(`^  ${name} `, 'm'));
    assert.ok((await user.output([name, '--help'])).startsWith(`Usage: portico ${name} `));
  }
  assert.deepEqual(await user.run(['--version']), { code: 0, stdout: `${version}\n`, stderr: '' });
  assert.deepEqual(readdirSync(user.folder), []);
});

test('an old Node is told which one is needed', async () => {
  const pretend = "Object.defineProperty(process.versions,'node',{value:'22.9.0'})";
  const said = await new User(installed).failure(['--help'], {
    NODE_OPTIONS: `--import=data:text/javascript,${pretend}`,
  });
  assert.ok(said.includes(`needs Node.js ${engines.node.slice(2)} or later`), said);
});

const MISTAKES = [
  { args: [], code: 2, says: /Usage: portico/ },
  { args: ['constructor'], code: 2, says: /unknown command constructor/ },
  { args: ['dev', '--port', 'eighty'], code: 2, says: /--port/ },
  { args: ['dev', '--state='], code: 2, says: /--state needs/ },
  { args: ['import'], code: 2, says: /argument is missing/ },
  { args: ['import', 'a.xml', 'b.xml'], code: 2, says: /unexpected argument b.xml/ },
  { args: ['import', 'missing.xml'], code: 1, says: /missing.xml/ },
  { args: ['import', '.'], code: 1, says: /is a folder/ },
  { args: ['export', 'x', '--colour'], code: 2, says: /--colour/ },
  { args: ['export', 'x'], code: 1, says: /PORTICO_PASSPHRASE/ },
  { args: ['export', 'x'], env: PASSPHRASE, code: 1, says: /no tenant in/ },
  { args: ['call', 'x'], env: { PORTICO_ADMIN_KEY: 'admin-key' }, code: 2, says: /give its server as --url/ },
  { args: ['call', 'x', '--url', 'http://127.0.0.1'], code: 1, says: /PORTICO_ADMIN_KEY/ },
  { args: ['call', 'x', '--url', 'http://portico.example'], code: 2, says: /https/ },
  { args: ['call', 'x', '--url', 'https://portico.example/mcp'], code: 2, says: /without a path/ },
  { args: ['call', 'x', '--url', 'https://portico.example', '--state', 's'], code: 2, says: /not both/ },
  { args: ['stdio'], env: { PORTICO_KEY: 'mcp-elsewhere' }, code: 1, says: /no tenant in/ },
  { args: ['init', '--origin', 'portico.example'], code: 2, says: /--origin/ },
  { args: ['init', '--name', 'a"b'], code: 2, says: /--name/ },
  { args: ['deploy'], code: 1, says: /portico init/ },
];
for (const { args, env, code, says } of MISTAKES) {
  test(`"portico ${args.join(' ')}" fails with ${says}, and leaves nothing behind`, async () => {
    const user = new User(installed);
    assert.match(await user.failure(args, env, code), says);
    assert.deepEqual(readdirSync(user.folder), []);
  });
}

test('stdio without a key makes a tenant and says where its keys are', async () => {
  const user = new User(installed);
  assert.match(await user.failure(['stdio']), /set PORTICO_KEY .*credentials.json/);
  assert.equal(await user.output(['call', 'get_accounts']), '[]\n');
  assert.equal(JSON.parse(await user.output(['call', 'create_category', '-'], {}, '{"name":"Piped"}')).name, 'Piped');
  assert.equal(readFileSync(user.path('.state/wasi/.gitignore'), 'utf8'), '*\n');
});

test("a folder with somebody else's files is left alone", async () => {
  const user = new User(installed);
  mkdirSync(user.path('data/assets'), { recursive: true });
  writeFileSync(user.path('credentials.json'), 'mine');
  assert.match(await user.failure(['init']), /data exists already/);
  assert.match(await user.failure(['dev', '--state', 'data']), /assets is not Portico's/);
  assert.match(await user.failure(['dev', '--state', '.']), /credentials.json is not Portico's/);
  assert.deepEqual(readdirSync(user.folder, { recursive: true }).sort(), ['credentials.json', 'data', 'data/assets']);
});

test('a folder of dev takes a statement while it is not served, and is never mistaken for another', async () => {
  const user = new User(installed);
  await (await user.startDev())[Symbol.asyncDispose]();
  assert.equal(JSON.parse(await user.output(['import', '-'], {}, camt(transactions(10)))).added, 10);
  assert.match(await user.failure(['stdio', '--state', '.state/dev']), /holds the data of the command dev/);

  await using server = await user.startDev();
  assert.equal((await server.tenant.call('get_transactions')).length, 10);
  await user.failure(['stdio']);
  assert.match(await user.failure(['call', 'get_accounts'], {}, 2), /say which tenant/);
});

test('a statement far over the limit is refused by its size, from a file or a pipe', async () => {
  const user = new User(installed);
  await using server = await user.startDev();
  const statement = Buffer.from(`Date,Amount,Name,Purpose\n${'2026-01-21,-1.00,Baker,Bread\n'.repeat(2_000_000)}`);
  writeFileSync(user.path('huge.csv'), statement);
  assert.match(await user.failure(['import', 'huge.csv']), /at most 25 MiB/);
  assert.match((await user.run(['import', '-', '--account', 'Checking'], {}, statement)).stderr, /at most 25 MiB/);
  assert.deepEqual(await server.tenant.call('get_transactions'), []);
});

test('a backup of several parts goes over HTTP whole or not at all', async () => {
  const user = new User(installed);
  await using server = await user.startDev();
  const { tenant } = server;
  const scatter = (text) => createHash('sha512').update(text).digest('hex');
  const rows = transactions(6000).map((row, index) => ({ ...row, purpose: scatter(String(index)) }));
  await user.output(['import', '-'], {}, camt(rows.slice(10)));
  const totals = () => tenant.call('summarize_transactions', { groupBy: 'account' });
  const exported = await totals();
  await user.output(['export', 'backup'], PASSPHRASE);
  const backup = readFileSync(user.path('backup'));
  assert.ok(backup.length > 1.5 * MIB);

  await user.output(['import', '-'], {}, camt(rows.slice(0, 10)));
  const later = await totals();
  assert.notDeepEqual(later, exported);
  const atServer = ['--url', tenant.base];
  assert.match(
    await user.failure(['export', 'backup', ...atServer], { ...PASSPHRASE, PORTICO_ADMIN_KEY: tenant.key }),
    /key/,
  );
  assert.deepEqual(
    [readdirSync(user.folder).sort(), readFileSync(user.path('backup'))],
    [['.state', 'backup'], backup],
  );

  assert.match(await user.failure(['restore', 'backup'], { PORTICO_PASSPHRASE: 'not the right one' }), /passphrase/);
  const firstPartBytes = backup.readUInt32LE();
  const secondPartEnd = firstPartBytes + backup.readUInt32LE(firstPartBytes);
  for (const length of [3, firstPartBytes, secondPartEnd, backup.length - 1]) {
    writeFileSync(user.path('cut'), backup.subarray(0, length));
    assert.match(await user.failure(['restore', 'cut'], PASSPHRASE), /cut off|not a Portico backup/);
  }
  assert.deepEqual(await totals(), later);

  assert.match(await user.output(['restore', 'backup'], PASSPHRASE), /^Restored/);
  assert.deepEqual(await totals(), exported);
});

test('an address that is not Portico gets no further than an error', async () => {
  const answers = [
    [(response) => response.end('<h1>Welcome</h1>'), /does not answer as Portico does/],
    [(response) => response.end('{}'), /arrived damaged/],
    [(response) => response.writeHead(502).end('Bad gateway'), /HTTP 502/],
    [(response) => response.writeHead(503, { 'retry-after': 0 }).end(), /HTTP 503/],
    [(response) => response.writeHead(307, { location: '/elsewhere' }).end(), /redirect/],
    [(response) => response.destroy(), /the request to .* failed/],
  ];
  const user = new User(installed);
  for (const [answer, says] of answers) {
    await using server = createServer((request, response) => answer(response)).listen(0, '127.0.0.1');
    await once(server, 'listening');
    const args = ['export', 'backup', '--url', `http://127.0.0.1:${server.address().port}`];
    assert.match(await user.failure(args, { ...PASSPHRASE, PORTICO_ADMIN_KEY: 'admin-key' }), says);
  }
  assert.deepEqual(readdirSync(user.folder), []);
});

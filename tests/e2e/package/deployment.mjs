// A folder from `portico init`, on its way to Cloudflare and in plain workerd.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { freshSecrets } from '../../../edge/cli/state-folder.ts';
import { freePort, spawnWorkerd } from '../../../edge/cli/workerd.ts';
import { camt } from '../support/camt.mjs';
import { bearer, send, Tenant } from '../support/edge.mjs';
import { transactions } from '../support/transactions.mjs';
import { dryRun } from '../support/wrangler.mjs';
import { Cloudflare } from './cloudflare.mjs';
import { isPrivate, PASSPHRASE, User } from './installation.mjs';
import { installed } from './packed.mjs';

const ORIGIN = 'https://portico.example.com';

async function operator(...args) {
  const user = new User(installed);
  await user.output(['init', ...args]);
  return user;
}

test('init makes fresh, private secrets that git never sees, and never overwrites them', async () => {
  const user = new User(installed);
  writeFileSync(user.path('.gitignore'), 'notes.txt');
  writeFileSync(user.path('notes.txt'), '');
  const printed = await user.output(['init']);
  const secrets = user.json('secrets.json');
  assert.ok(isPrivate(user.path('secrets.json')));
  const values = [secrets, (await operator('site')).json('site/secrets.json')].flatMap(Object.values);
  assert.equal(new Set(values.filter((value) => value.length >= 43 && !printed.includes(value))).size, 4);

  const git = (...args) => execFileSync('git', args, { cwd: user.folder, encoding: 'utf8' });
  git('init', '--quiet');
  assert.equal(git('ls-files', '--others', '--exclude-standard'), '.gitignore\nwrangler.toml\n');

  rmSync(user.path('wrangler.toml'));
  assert.match(await user.failure(['init']), /secrets.json exists already/);
  assert.deepEqual(user.json('secrets.json'), secrets);
});

test('an initialised folder passes a dry run, by wrangler alone and by portico deploy', async () => {
  const user = await operator('--origin', ORIGIN);
  assert.match(
    readFileSync(user.path('wrangler.toml'), 'utf8'),
    /name = "portico-example-com"[^]*pattern = "portico.example.com"\ncustom_domain = true/,
  );
  const alone = await dryRun(user.folder);
  rmSync(user.path('.portico'), { recursive: true });
  for (const printed of [alone, await user.output(['deploy', '--dry-run'])]) {
    for (const binding of ['TENANT', 'ASSETS', ORIGIN]) assert.ok(printed.includes(binding), printed);
    assert.ok(!printed.includes(user.json('secrets.json').PORTICO_SECRET.slice(0, 10)));
  }
});

test('deploy uploads the module and the secrets, and replaces secrets only when told to', async () => {
  await using cloudflare = await Cloudflare.start();
  const first = await operator('--origin', 'https://portico.acme.workers.dev');
  assert.match(await first.output(['deploy'], cloudflare.env), /console is at https:\/\/portico.acme.workers.dev/);
  assert.deepEqual(cloudflare.secrets, first.json('secrets.json'));
  const [, module] = Object.entries(cloudflare.files).find(([name]) => name.endsWith('.wasm'));
  assert.ok(readFileSync(join(installed, 'build/package/worker/portico.wasm')).equals(await module.bytes()));

  const second = await operator();
  const refused = await second.run(['deploy'], { ...cloudflare.env, CLOUDFLARE_API_TOKEN: 'expired' });
  assert.equal(refused.code, 1);
  assert.match(refused.stderr, /nothing was deployed/);
  assert.match(
    await second.output(['deploy'], { ...cloudflare.env, WRANGLER_LOG: 'error' }),
    /keeps the secrets[^]*set PORTICO_ORIGIN/,
  );
  assert.deepEqual(cloudflare.secrets, first.json('secrets.json'));
  await second.output(['deploy', '--update-secrets'], cloudflare.env);
  assert.deepEqual(cloudflare.secrets, second.json('secrets.json'));
});

test('a damaged secrets.json is refused without being quoted', async () => {
  const user = await operator('--origin', ORIGIN);
  for (const content of ['{"PORTICO_SECRET": hunter2}', '{"PORTICO_SECRET": "hunter2"}', 'null']) {
    writeFileSync(user.path('secrets.json'), content);
    const said = await user.failure(['deploy', '--dry-run']);
    assert.ok(said.includes('secrets.json') && !said.includes('hunter2'), said);
  }
});

test('self-hosted behind a proxy, a tenant outlives a restart and a change of secrets', async () => {
  const user = await operator('--origin', ORIGIN);
  const port = await freePort();
  const serve = () => user.start(['serve', '--port', String(port)]);
  // What a proxy that ends TLS passes on.
  const proxied = (url) => url.replace(ORIGIN, `http://portico.example.com:${port}`);
  const old = user.json('secrets.json');

  let server = await serve();
  const { json: credentials } = await send(proxied(`${ORIGIN}/admin/api/create_tenant`), {
    headers: bearer(old.PORTICO_OPERATOR_TOKEN),
    body: '{"demo":"keys"}',
  }).finally(server[Symbol.asyncDispose]);
  const { banking } = credentials.endpoints;
  assert.equal(banking.url, `${ORIGIN}/i/banking/mcp`);
  const tenant = new Tenant({ ...credentials, endpoints: { banking: { ...banking, url: proxied(banking.url) } } });

  const fresh = freshSecrets();
  writeFileSync(user.path('secrets.json'), JSON.stringify({ ...fresh, PORTICO_PREVIOUS_SECRET: old.PORTICO_SECRET }));
  server = await serve();
  await tenant.importStatement(camt(transactions(10))).finally(server[Symbol.asyncDispose]);
  assert.match(await user.failure(['call', 'get_accounts', '--state', 'data'], {}, 2), /--url/);

  // Without the portico command: workerd alone, on the configuration that was written for it.
  const variables = { ...fresh, PORTICO_PREVIOUS_SECRET: '', PORTICO_ORIGIN: ORIGIN, PORTICO_DOMAIN: '' };
  const bare = await spawnWorkerd(['config.capnp'], { folder: user.path('data'), port, variables });
  try {
    assert.equal((await tenant.call('get_transactions')).length, 10);
    // An export unwraps the tenant's key.
    assert.ok((await tenant.action('begin_export', { passphrase: PASSPHRASE.PORTICO_PASSPHRASE })).firstPart);
    assert.equal((await send(`${tenant.base}/console/`, { method: 'GET' })).status, 200);
    assert.equal((await send(`${bare.origin}/console/`, { method: 'GET' })).status, 404);
  } finally {
    await bare.stop();
  }
});

import assert from 'node:assert/strict';
import { globSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { after, test } from 'node:test';
import { clientAddressOf, tenantOf } from '../../edge/shim/hosts.ts';
import { camt } from './support/camt.mjs';
import { bearer, Edge, send, Tenant } from './support/edge.mjs';
import { message } from './support/messages.mjs';
import { ibanOf, transactions } from './support/transactions.mjs';

const edge = await Edge.start();
after(() => edge.stop());
const main = await edge.createTenant({ name: 'main' });
const acme = await edge.createTenant({ name: 'acme' });
await acme.importStatement(camt(transactions(100)));

test("a tenant has its own address, and sees nothing of another's", async () => {
  assert.equal(main.url, `http://127.0.0.1:${edge.port}/i/banking/mcp`);
  assert.equal(acme.url, `http://acme.localhost:${edge.port}/i/banking/mcp`);
  assert.equal((await acme.call('get_accounts')).length, 5);
  assert.deepEqual(await main.call('get_accounts'), []);
});

test("a tenant's keys open nothing of another's", async () => {
  assert.equal((await main.post(message('ping'), { url: acme.url })).status, 401);
  const headers = bearer(main.credentials.adminKey);
  assert.equal((await acme.postAction('list_integrations', '{}', { headers })).status, 401);
});

test("an adviser's key sees one tool and one account until the owner switches it off", async () => {
  const account = await acme.call('get_accounts', { accountId: ibanOf('acc_steuer') });
  const selection = { allTools: false, tools: ['get_transactions'], allAccounts: false, accountIds: [account.id] };
  const integration = await acme.action('create_integration', { name: 'Adviser', slug: 'adviser', ...selection });
  const key = await acme.action('create_integration_key', { integrationId: integration.id });
  const adviser = new Tenant({ endpoints: { banking: key } });

  assert.equal((await adviser.post(message('tools/list'))).json.result.tools.length, 1);
  const seen = await adviser.call('get_transactions');
  assert.deepEqual(new Set(seen.map((row) => row.accountId)), new Set([account.id]));
  await acme.action('update_integration_key', { id: key.id, active: false });
  assert.equal((await adviser.post(message('ping'))).status, 401);
});

test('every name of loopback means the main tenant', async () => {
  for (const host of ['localhost', '127.0.0.1', '[::1]']) {
    const url = `http://${host}:${edge.port}/i/banking/mcp`;
    assert.equal((await main.post(message('ping'), { url })).status, 200, host);
  }
});

test('other host names get 404', async () => {
  const labels = ['main', 'a.acme', '-acme', 'acme-', 'ac_me', 'a'.repeat(64)];
  for (const host of ['example.test', 'acme.example.test', 'acmelocalhost', ...labels.map((l) => `${l}.localhost`)]) {
    assert.equal((await send(`http://${host}:${edge.port}/healthz`, { method: 'GET' })).status, 404, host);
  }
});

test('a public deployment knows no loopback names, and no tenants without a domain', () => {
  const [own, env] = ['portico.example.test', { PORTICO_DOMAIN: '' }];
  assert.equal(tenantOf('portico.example.test', own, env), 'main');
  for (const host of ['localhost', 'acme.', 'acme.portico.example.test'])
    assert.equal(tenantOf(host, own, env), undefined);
  assert.equal(tenantOf('acme.example.test', own, { ...env, PORTICO_DOMAIN: 'Example.test' }), 'acme');
});

test("a client's address is believed only on Cloudflare", () => {
  const headers = new Headers({ 'cf-connecting-ip': '192.0.2.7' });
  assert.equal(clientAddressOf({ headers, cf: { clientIp: '127.0.0.1:50000' } }), '');
  assert.equal(clientAddressOf({ headers, cf: { colo: 'FRA' } }), '192.0.2.7');
});

test('URLs come from the configuration, not from headers', async () => {
  const { json } = await send(`${edge.baseOf('shop')}/admin/api/create_tenant`, {
    headers: {
      ...bearer(edge.variables.PORTICO_OPERATOR_TOKEN),
      host: 'SHOP.localhost:1',
      'x-forwarded-host': 'a.test',
    },
    body: '{"demo":"keys"}',
  });
  assert.equal(json.endpoints.banking.url, `${edge.baseOf('shop')}/i/banking/mcp`);
});

test('requests for a tenant that does not exist store nothing', async () => {
  await using fresh = await Edge.start();
  for (const path of ['/healthz', '/i/banking/mcp', '/admin/api/import_statement', '/admin/api/create_tenant']) {
    const request = { headers: bearer('x'.repeat(40)), body: '{"demo":"data"}' };
    const { status } = await send(fresh.baseOf('nobody') + path, request);
    assert.ok(path === '/healthz' || [401, 404].includes(status), `${path}: ${status}`);
  }
  await fresh.stop();

  const objects = globSync(join(fresh.folder, 'objects/*/*.sqlite')).filter((file) => /[0-9a-f]{64}/.test(file));
  assert.equal(objects.length, 1);
  using database = new DatabaseSync(objects[0]);
  assert.deepEqual(database.prepare('SELECT name FROM sqlite_schema').all(), []);
});

for (const name of ['PORTICO_ORIGIN', 'PORTICO_SECRET', 'PORTICO_OPERATOR_TOKEN']) {
  test(`an operator who forgot ${name} is told so`, async () => {
    await using fresh = await Edge.start({ variables: { [name]: '' } });
    const request = { headers: bearer(fresh.variables.PORTICO_OPERATOR_TOKEN), body: '{"demo":"keys"}' };
    const { status, json } = await send(`${fresh.baseOf('main')}/admin/api/create_tenant`, request);
    assert.ok(status >= 400);
    assert.match(json.error.message, new RegExp(name));
  });
}

// An owner's own API in the console, from an empty deployment, and then a backup. The tests build on each other.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { after, test } from 'node:test';
import { launchChromium } from './support/browser.mjs';
import { call, Console, OWNER, toolsOf } from './support/console.mjs';
import { Edge } from './support/edge.mjs';
import { shopDocument } from './support/shop.mjs';

const shop = createServer(({ url, headers }, response) => {
  response.writeHead(headers['x-api-key'] === 'right' ? 200 : 401, { 'content-type': 'application/json' });
  response.end(JSON.stringify({ url }));
});
await once(shop.listen(0, '127.0.0.1'), 'listening');
const address = `127.0.0.1:${shop.address().port}`;
const url = `http://${address}/v1`;

const [edge, browser] = await Promise.all([Edge.start({ outbound: address }), launchChromium()]);
after(() => Promise.all([browser.close(), edge.stop(), shop.close().closeAllConnections()]));

const owner = await Console.open(browser, edge.baseOf('main'));
const box = (name) => owner.scope.getByRole('checkbox', { name: new RegExp(`^${name}`) });
let client;

test('a document is imported: reads are ticked, and what cannot be a tool says why', async () => {
  await owner.setUp(edge.variables.PORTICO_OPERATOR_TOKEN);
  await owner.visit('Own APIs');
  await owner.upload('old.json', '{"swagger": "2.0"}');
  assert.match(await owner.scope.getByRole('alert').innerText(), /3\.0/);
  await owner.upload('shop.json', shopDocument({ url }));
  await owner.sees('2 of 5 operations are tools');
  assert.match(await owner.row('POST /photos').innerText(), /Not usable.*(file|multipart)/s);
  assert.ok(await box('POST /photos').isDisabled());

  await box('POST /orders').check();
  await owner.press('Edit', owner.row('POST /search'));
  await owner.submit({ Effect: 'Read', 'Tool name': 'search_shop' }, 'Save');
  await box('POST /search').check();
  await owner.press('Edit', owner.row('GET /orders'));
  await owner.press('Pin an argument');
  await owner.fill({ Argument: 'customer', 'Pinned to': 'The caller’s email address' });
  assert.deepEqual(await owner.barriers(), []);
  await owner.press('Save');
  await owner.submit({ Ticked: 'No' }, 'Filter');
  assert.deepEqual(await owner.scope.locator('.check code').allInnerTexts(), ['POST /photos']);
});

test('the credential is tested, and an integration offers the chosen tools to a client', async () => {
  await owner.press('Connection');
  for (const [Secret, outcome] of Object.entries({ wrong: 'does not work', right: 'The connection works' })) {
    await owner.submit({ Kind: 'Key in a header', 'Header name': 'X-API-Key', Secret }, 'Save credential');
    await owner.press('Test the connection');
    await owner.press('Send');
    await owner.sees(outcome);
    await owner.press('Done');
  }

  await owner.visit('Integrations');
  await owner.press('Add MCP server');
  await owner.submit({ Name: 'Shop' }, 'Add MCP server');
  await owner.press('MCP settings');
  await box('create_order').check();
  await box('Own APIs: reading').check();
  await owner.press('Save');
  await owner.press('OAuth2 settings');
  const switches = { 'Enable the OAuth authorization server': true, 'Allow dynamic client registration': true };
  await owner.submit(switches, 'Save OAuth settings');
  await owner.press('Overview');
  assert.doesNotMatch(await owner.scope.innerText(), /Clients see no/);

  client = await owner.connect(await owner.copyable('MCP URL'), 'Shopper');
  assert.deepEqual((await toolsOf(client)).sort(), ['create_order', 'list_coupons', 'list_orders', 'search_shop']);
  assert.deepEqual(await call(client, 'list_orders'), {
    url: `/v1/orders?customer=${encodeURIComponent(OWNER.email)}`,
  });
  await call(client, 'create_order', { item: 'Tea' });

  await owner.visit('Tool console');
  await owner.fill({ Door: 'Shop (/i/shop/mcp)', Tool: 'list_orders' });
  await owner.submit({ 'User id': 'u-77' }, 'Run');
  assert.match(await owner.copyable('What the model reads'), /userId=u-77/);
});

test('a newer document shows what changed, and changes no tool until it is updated', async () => {
  const argumentsOfList = async () =>
    Object.keys((await client.listTools()).tools.find(({ name }) => name === 'list_orders').inputSchema.properties);
  await owner.visit('Own APIs');
  await owner.press('Shop');
  await owner.press('Writes');
  assert.match(await owner.row('create_order').innerText(), /200/);
  await owner.press('Document');
  await owner.upload('shop.json', shopDocument({ url, version: 2 }));
  await owner.sees('Outdated');
  const rows = await owner.scope.locator('tbody').innerText();
  assert.match(rows, /GET \/orders.*Changed.*GET \/coupons.*Removed.*GET \/returns.*Added/s);
  assert.equal(await box('GET /returns').isChecked(), false);
  assert.deepEqual(await argumentsOfList(), ['userId']);
  await owner.confirm('GET /orders', 'Update');
  assert.deepEqual((await argumentsOfList()).sort(), ['status', 'userId']);
});

test('a backup brings a deleted category back but no deleted API, and a cut-off one is refused', async () => {
  const Passphrase = 'a long enough passphrase';
  await owner.visit('Backup');
  await owner.submit({ Passphrase, 'Passphrase again': 'another' }, 'Download a backup');
  await owner.sees('Is not the same');
  await owner.fill({ 'Passphrase again': Passphrase });
  const { name, bytes } = await owner.download('Download a backup');

  await owner.visit('Own APIs');
  await owner.press('Shop');
  await owner.press('Connection');
  await owner.press('Delete API');
  await owner.press('Delete API');
  assert.deepEqual(await toolsOf(client), []);
  await owner.visit('Categories and rules');
  await owner.press('Delete', owner.row('Training'));
  await owner.submit({ Uncategorise: true }, 'Delete');
  assert.equal(await owner.row('Training').count(), 0);

  await owner.visit('Backup');
  await owner.upload(name, bytes.subarray(0, -10));
  await owner.submit({ Passphrase }, 'Upload and check');
  await owner.sees(/damaged|cut off/);
  await owner.press('Cancel');
  await owner.upload(name, bytes);
  await owner.submit({ Passphrase }, 'Upload and check');
  await owner.press('Replace all data');
  await owner.sees('Restored the data');
  await owner.press('Done');
  await owner.visit('Categories and rules');
  await owner.sees('Training');
  assert.deepEqual(await toolsOf(client), []);
  assert.deepEqual(owner.faults, []);
});

import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { Client as Client2, StreamableHTTPClientTransport as Http2 } from '@modelcontextprotocol/client';
import { StdioClientTransport as Stdio2 } from '@modelcontextprotocol/client/stdio';
import { Client as Client1 } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport as Stdio1 } from '@modelcontextprotocol/sdk/client/stdio.js';
import { StreamableHTTPClientTransport as Http1 } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { camt } from './support/camt.mjs';
import { Edge } from './support/edge.mjs';
import { BANKING_TOOLS, complaintOf, MODERN, valueOf } from './support/messages.mjs';
import { ibanOf, transactions } from './support/transactions.mjs';
import { Wasi } from './support/wasi.mjs';

const rows = transactions(600);
const edge = await Edge.start();
after(() => edge.stop());
const tenant = await edge.createTenant({ name: 'main' });
const wasi = await Wasi.init();
await Promise.all([tenant.importStatement(camt(rows)), wasi.importStatement(camt(rows))]);

const about = { name: 'bookkeeper', version: '1.0.0' };
const client2 = (mode) => () => new Client2(about, { versionNegotiation: { mode } });
const CLIENTS = [
  { name: 'sdk 1.x', make: () => new Client1(about), Http: Http1, Stdio: Stdio1 },
  { name: 'client 2.x, legacy', make: client2('legacy'), Http: Http2, Stdio: Stdio2 },
  { name: 'client 2.x, modern', make: client2({ pin: MODERN }), Http: Http2, Stdio: Stdio2 },
];

async function reviewTheBooks(client) {
  const call = async (name, args) => valueOf(await client.callTool({ name, arguments: args }));
  const { tools } = await client.listTools();
  assert.deepEqual(tools.map((tool) => tool.name).sort(), BANKING_TOOLS);

  const giro = (await call('get_accounts', {})).find((account) => account.iban === ibanOf('acc_giro'));
  const largest = await call('get_transactions', { accountId: giro.id, sortBy: 'amount', order: 'desc', limit: 3 });
  const amounts = rows.filter((row) => row.account_id === 'acc_giro').map((row) => row.amount_cents / 100);
  assert.deepEqual(
    largest.map((row) => row.amount),
    amounts.sort((a, b) => b - a).slice(0, 3),
  );
  // More than a pipe holds at once.
  assert.equal((await call('get_transactions', { limit: 250 })).length, 250);

  const invoice = rows[123];
  const found = await call('search_transactions', { query: invoice.counterparty, limit: 50 });
  assert.ok(found.some((row) => row.purpose === invoice.purpose));
  const asTyped = invoice.reference.toLowerCase().replaceAll('-', ' ');
  const [best] = await call('search_transactions', { query: asTyped, mode: 'match' });
  assert.deepEqual([best.purpose, best.score], [invoice.purpose, 1]);

  assert.ok((await call('get_categories', {})).length > 0);
  assert.match(complaintOf(await client.callTool({ name: 'get_transactions', arguments: { limit: 251 } })), /limit/);
}

for (const { name, make, Http, Stdio } of CLIENTS) {
  test(`a bookkeeper reviews the books through ${name} at the edge`, async (t) => {
    const client = make();
    t.after(() => client.close());
    const headers = { authorization: `Bearer ${tenant.key}` };
    await client.connect(new Http(new URL(tenant.url), { requestInit: { headers } }));
    await reviewTheBooks(client);
  });

  test(`a bookkeeper reviews the books through ${name} over stdio`, async (t) => {
    const client = make();
    t.after(() => client.close());
    await client.connect(new Stdio(wasi.commandLine(['stdio'], wasi.credentials.endpoints.banking.key)));
    await reviewTheBooks(client);
  });
}

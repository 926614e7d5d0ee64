// What every way of installing must be good for.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { camt } from '../support/camt.mjs';
import { send } from '../support/edge.mjs';
import { valueOf } from '../support/messages.mjs';
import { connectByKey } from '../support/sdk-client.mjs';
import { transactions } from '../support/transactions.mjs';
import { isPrivate, PASSPHRASE, User } from './installation.mjs';

const ROWS = transactions(200);
const purposes = (rows) => rows.map(({ purpose }) => purpose).sort();

async function listAndClose(client) {
  const rows = valueOf(await client.callTool({ name: 'get_transactions', arguments: { limit: 250 } }));
  await client.close();
  return rows;
}

async function listOverStdio(user, key) {
  const client = new Client({ name: 'bookkeeper', version: '1.0.0' });
  const env = { ...user.env, PORTICO_KEY: key };
  const args = ['stdio', '--state', user.path('.state/wasi')];
  await client.connect(new StdioClientTransport({ command: user.command, args, env }));
  return listAndClose(client);
}

export async function importAnswerAndMove(installed) {
  const user = new User(installed);
  const imported = async (...args) => JSON.parse(await user.output(['import', ...args])).added;
  writeFileSync(user.path('März.xml'), camt(ROWS.slice(0, 120)));
  writeFileSync(user.path('April.xml'), camt(ROWS));

  assert.equal(await imported('März.xml'), 120);
  const { key } = user.json('.state/wasi/credentials.json').endpoints.banking;
  const overStdio = await listOverStdio(user, key);
  assert.deepEqual(purposes(overStdio), purposes(ROWS.slice(0, 120)));
  await user.output(['export', 'wasi.backup'], PASSPHRASE);

  await using server = await user.startDev();
  const { base, url, credentials } = server.tenant;
  const atServer = ['--url', base];
  const asAdmin = { ...PASSPHRASE, PORTICO_ADMIN_KEY: credentials.adminKey };
  await user.output(['restore', 'wasi.backup', '--keep-credentials', ...atServer], asAdmin);
  assert.deepEqual(await listAndClose(await connectByKey(url, key)), overStdio);

  assert.equal(await imported('April.xml', '--state', '.state/dev'), 80);
  const overHttp = await listAndClose(await connectByKey(url, key));
  assert.deepEqual(purposes(overHttp), purposes(ROWS));
  await user.output(['export', 'edge.backup', ...atServer], asAdmin);
  await user.output(['restore', 'edge.backup', '--keep-credentials', '--state', '.state/wasi'], PASSPHRASE);
  assert.deepEqual(await listOverStdio(user, key), overHttp);
  assert.ok(isPrivate(user.path('wasi.backup')) && isPrivate(user.path('edge.backup')));

  for (const path of ['/console/', '/widget.js']) {
    assert.equal((await send(base + path, { method: 'GET' })).status, 200, path);
  }
}

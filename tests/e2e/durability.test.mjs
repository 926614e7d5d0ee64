import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { camt } from './support/camt.mjs';
import { Edge } from './support/edge.mjs';
import { complaintOf, toolCall } from './support/messages.mjs';
import { transactions } from './support/transactions.mjs';
import { Wasi } from './support/wasi.mjs';

const edge = await Edge.start({ fixtures: true });
after(() => edge.stop());
const emptyWasi = await Wasi.init({ fixtures: true });
const HOSTS = { 'at the edge': () => edge.createTenant(), 'under WASI': () => emptyWasi.copy() };

const notesOf = async (tenant) => (await tenant.call('test_notes')).items;

for (const [where, emptyTenant] of Object.entries(HOSTS)) {
  test(`the store suite passes ${where}`, async () => {
    const tenant = await emptyTenant();
    const { failed, cases, output } = await tenant.call('test_store_suite');
    assert.ok(!failed && cases > 0, output);
  });
}

test('the books and the keys survive a killed edge server', async () => {
  const tenant = await edge.createTenant();
  await tenant.importStatement(camt(transactions(200)));
  const books = await tenant.call('get_transactions', { limit: 250 });
  await edge.restart();
  assert.deepEqual(await tenant.call('get_transactions', { limit: 250 }), books);
});

test('an answered write survives a killed WASI process, which does not block the next', async () => {
  const wasi = emptyWasi.copy();
  await wasi.importStatement(camt(transactions(200)));
  const session = await wasi.session();
  const books = await session.call('get_transactions', { limit: 250 });
  await session.call('test_write_then', { note: 'kept', then: 'succeed' });
  await session.kill();

  assert.deepEqual(await notesOf(wasi), ['kept']);
  assert.deepEqual(await wasi.call('get_transactions', { limit: 250 }), books);
});

test('at the edge, a failed or trapped call writes nothing and the next one works', async () => {
  const tenant = await edge.createTenant();
  await tenant.call('test_write_then', { note: 'before', then: 'succeed' });
  complaintOf(await tenant.result('test_write_then', { note: 'failed', then: 'fail' }));

  const { status, json } = await tenant.post(toolCall('test_write_then', { note: 'trapped', then: 'trap' }));
  assert.deepEqual([status, json.error.code], [500, -32603]);
  assert.doesNotMatch(json.error.message, /wasm|RuntimeError/);

  await tenant.call('test_write_then', { note: 'after', then: 'succeed' });
  assert.deepEqual(await notesOf(tenant), ['before', 'after']);
});

test('under WASI, a failed or trapped call writes nothing and the next one works', async () => {
  const wasi = emptyWasi.copy();
  await wasi.call('test_write_then', { note: 'before', then: 'succeed' });
  for (const then of ['fail', 'trap']) {
    const { code, stdout } = await wasi.run(['call', 'test_write_then', JSON.stringify({ note: then, then })]);
    assert.deepEqual([code, stdout], [1, '']);
  }
  assert.deepEqual(await notesOf(wasi), ['before']);
});

test('the alarm runs a stored job, also after a restart', async () => {
  const tenant = await edge.createTenant();
  await tenant.call('test_schedule_note', { note: 'tomorrow', inMs: 86_400_000 });
  await tenant.call('test_schedule_note', { note: 'soon', inMs: 500 });
  await edge.restart();
  while ((await notesOf(tenant)).length === 0) await sleep(100);
  assert.deepEqual(await notesOf(tenant), ['soon']);
});

test('under WASI, a due job runs before the next request', async () => {
  const wasi = emptyWasi.copy();
  await wasi.call('test_schedule_note', { note: 'tomorrow', inMs: 86_400_000 });
  await wasi.call('test_schedule_note', { note: 'soon', inMs: 1 });
  assert.deepEqual(await notesOf(wasi), ['soon']);
});

test("an instance keeps neither of the deployment's secrets", async () => {
  const tenant = await edge.createTenant();
  await edge.restart();
  const holds = (text) => tenant.call('test_search_memory', { backwards: [...text].reverse().join('') });
  assert.equal(await holds(tenant.base), true);
  assert.equal(await holds(edge.variables.PORTICO_SECRET), false);
  assert.equal(await holds(edge.variables.PORTICO_OPERATOR_TOKEN), false);
});

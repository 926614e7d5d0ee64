import assert from 'node:assert/strict';
import { after, beforeEach, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { Edge } from './support/edge.mjs';
import { Kontoflux, transaction } from './support/kontoflux.mjs';
import { Wasi } from './support/wasi.mjs';

const COUNT = 600;
const kontoflux = await Kontoflux.start();
kontoflux.transactions = Array.from({ length: COUNT }, (_, n) => transaction(n));
const edge = await Edge.start({ outbound: kontoflux.address });
after(() => Promise.all([edge.stop(), kontoflux.stop()]));
beforeEach(() => (kontoflux.offsets = []));

async function statusOnce(tenant, reached) {
  for (let tries = 0; ; tries++) {
    const status = await tenant.action('get_kontoflux_status');
    if (reached(status)) return status;
    assert.ok(tries < 600, JSON.stringify(status));
    await sleep(50);
  }
}

async function connected(...faults) {
  const tenant = await edge.createTenant();
  kontoflux.faults = faults;
  await tenant.action('connect_kontoflux', kontoflux.settings);
  return tenant;
}

async function assertComplete(tenant) {
  const status = await statusOnce(tenant, ({ lastSuccessAt }) => lastSuccessAt);
  assert.deepEqual([status.lastError, status.rejected], [undefined, []]);
  const { csv } = await tenant.action('export_transactions');
  assert.deepEqual(
    csv.match(/Brötchen \d+/g),
    kontoflux.transactions.map(({ purpose }) => purpose),
  );
}

test('a workspace arrives in the background, and an assistant reads it', async () => {
  const tenant = await connected();
  await assertComplete(tenant);
  const [newest] = await tenant.call('get_transactions', { limit: 1 });
  assert.deepEqual([newest.amount, newest.category.name, newest.account.name], [-6, 'Gastronomie', 'Geschäftskonto']);
});

test('after each kind of failure the error shows, and the sync goes on from the same page', async () => {
  const failures = [
    [/HTTP 503/, (response) => response.writeHead(503).end(kontoflux.apiKey)],
    [/connection failed/, (response) => response.write('[', () => response.socket.destroy())],
    [/repeated a page/, (response) => response.end(JSON.stringify(kontoflux.transactions.slice(0, 250)))],
    [/not JSON/, (response) => response.end('[{"id":')],
  ];
  const tenant = await connected(...failures.map(([, fault]) => fault));
  for (const [index, [message]] of failures.entries()) {
    const { lastError } = await statusOnce(tenant, (status) => status.lastError?.inARow === index + 1);
    assert.match(lastError.message, message);
    await tenant.action('sync_kontoflux');
  }
  await assertComplete(tenant);
  assert.deepEqual(kontoflux.offsets, [0, 240, 240, 240, 240, 240, 480]);
  assert.ok(!edge.log.includes(kontoflux.apiKey));
});

test('a stalled page holds up no client, and a crash loses no page', async () => {
  const stalled = Promise.withResolvers();
  const tenant = await connected((response) => response.write('[', stalled.resolve));
  await stalled.promise;
  assert.equal((await tenant.action('export_transactions')).rows, 250);

  await edge.restart();
  await tenant.action('sync_kontoflux');
  await assertComplete(tenant);
  assert.deepEqual(kontoflux.offsets, [0, 240, 240, 480]);
});

test('Retry-After sets the time of the next try', async () => {
  const tenant = await connected((response) => response.writeHead(429, { 'retry-after': '900' }).end());
  const { lastError, nextSyncAt } = await statusOnce(tenant, (status) => status.lastError);
  // The two times are read from the clock a moment apart.
  assert.equal(Math.round((Date.parse(nextSyncAt) - Date.parse(lastError.at)) / 60_000), 15);
});

test('under WASI, connecting says that it cannot work', async () => {
  const wasi = await Wasi.init();
  await assert.rejects(wasi.call('connect_kontoflux', kontoflux.settings), /this host makes no outside calls/);
});

import assert from 'node:assert/strict';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { AdminApi } from '../../edge/cli/admin-api.ts';
import { exportTenant, restoreTenant } from '../../edge/cli/transfers.ts';
import { Edge } from './support/edge.mjs';
import { csv } from './support/exports.mjs';
import { temporaryFolder } from './support/folders.mjs';
import { furnish } from './support/furnish.mjs';
import { MIB } from './support/messages.mjs';
import { Office } from './support/office.mjs';
import { assertIndexesAgree, rowsAtEdge, rowsUnderWasi } from './support/stored.mjs';
import { transactions } from './support/transactions.mjs';
import { Wasi } from './support/wasi.mjs';
import { WasiOffice } from './support/wasi-office.mjs';

const TRANSACTIONS = Number(process.env.PORTICO_TEST_TRANSACTIONS ?? 10_000);
const passphrase = 'a long enough passphrase';
const variables = { PORTICO_CONFIG_DOOR: 'open', PORTICO_CALLS_PER_SECOND: '100000' };

async function fill(office) {
  await furnish(office);
  const rows = transactions(TRANSACTIONS, 2);
  for (let first = 0; first < rows.length; first += 100_000) {
    const some = rows.slice(first, first + 100_000);
    assert.equal((await office.call('console', 'import_statement', {}, csv(some))).added, some.length);
  }
  for (const { purpose } of rows.slice(0, TRANSACTIONS / 100))
    await office.call('projects', 'create_task', { title: purpose });
}

const apiOf = ({ base, credentials }) => new AdminApi(base, credentials.adminKey);

/** Each host has its own admin key, and writes its own log entries and jobs about the transfer. */
function assertSameRecords(copy, original) {
  const own = /^(tenant$|activity$|backup\/|spool|(row|index|count)\/(job|audit_entry|spool))/;
  const keysOf = (rows) => [...rows.keys()].filter((key) => !own.test(key));
  assert.deepEqual(keysOf(copy), keysOf(original));
  for (const key of keysOf(original)) assert.ok(copy.get(key).equals(original.get(key)), `${key} differs`);
  assertIndexesAgree(copy);
}

const view = async (office) => [
  await office.call('banking', 'summarize_transactions', { groupBy: 'month' }),
  await office.call('projects', 'list_tasks', { query: 'Miete' }),
  await office.call('booking', 'booking_search'),
];

test(`a tenant with ${TRANSACTIONS} transactions goes from the edge to WASI and back, record for record`, async (t) => {
  const file = join(temporaryFolder(), 'portico.backup');
  await using first = await Edge.start({ variables });
  const tenant = await first.createTenant({ name: 'main', demo: 'data' });
  const office = Office.atEdge(tenant);
  await fill(office);
  const seen = await view(office);
  const logBefore = first.log.length;
  await exportTenant(apiOf(tenant), file, passphrase);
  await first.stop();
  const original = rowsAtEdge(first);
  t.diagnostic(`${original.size} rows, in a file of ${(statSync(file).size / MIB).toFixed(1)} MiB`);

  const wasi = await Wasi.init();
  const underWasi = new WasiOffice(wasi, { PORTICO_PASSPHRASE: passphrase });
  await underWasi.command('restore', file, '--keep-credentials');
  assertSameRecords(rowsUnderWasi(wasi), original);
  await underWasi.command('export', file);

  await using second = await Edge.start({ variables });
  const heir = await second.createTenant({ name: 'main' });
  await restoreTenant(apiOf(heir), file, { passphrase, keepCredentials: true });
  const peaks = [...(first.log.slice(logBefore) + second.log).matchAll(/grew to (\d+)/g)].map(
    ([, bytes]) => bytes / MIB,
  );
  t.diagnostic(`instances that outgrew 32 MiB: ${peaks.map((peak) => peak.toFixed(1)).join(', ') || 'none'}`);
  assert.ok(Math.max(...peaks) < 64);
  await second.stop();
  assertSameRecords(rowsAtEdge(second), original);

  await second.resume();
  const moved = Office.atEdge({ base: heir.base, credentials: office.credentials });
  underWasi.credentials = office.credentials;
  t.after(() => underWasi.stop());
  for (const copy of [moved, underWasi]) assert.deepEqual(await view(copy), seen);
});

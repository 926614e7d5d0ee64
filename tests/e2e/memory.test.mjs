import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { camt, camtFiles } from './support/camt.mjs';
import { Edge } from './support/edge.mjs';
import { csv, ofx, zip } from './support/exports.mjs';
import { MIB } from './support/messages.mjs';
import { transactions } from './support/transactions.mjs';

const rows = transactions(100_000);
const edge = await Edge.start({ fixtures: true });
after(() => edge.stop());

/** The sizes at which the shim replaced an instance. Memory never shrinks, so each is that instance's peak. */
const replacedAt = () => [...edge.log.matchAll(/instance that grew to (\d+) bytes/g)].map((match) => Number(match[1]));
const inMib = (bytes) => `${(bytes / MIB).toFixed(1)} MiB`;

test('100,000 transactions are listed, searched and matched in one instance of under 32 MB', async (t) => {
  const tenant = await edge.createTenant();
  let added = 0;
  for (const file of camtFiles(rows, 25_000)) added += (await tenant.importStatement(file)).added;
  assert.equal(added, rows.length);
  await edge.restart();
  const replacements = replacedAt().length;

  for (const row of [rows[5], rows[50_000], rows[99_990]]) {
    for (const sortBy of ['_id', 'amount', 'bookingDate', 'valueDate', 'importDate']) {
      assert.ok((await tenant.call('get_transactions', { sortBy, limit: 250, offset: row.id - 1 })).length > 0);
    }
    for (const mode of ['search', 'match']) {
      const hits = await tenant.call('search_transactions', { query: row.reference, mode });
      assert.ok(hits.some((hit) => hit.purpose === row.purpose));
    }
  }

  const { bytes } = await tenant.call('test_memory');
  t.diagnostic(`memory: ${inMib(bytes)}`);
  assert.ok(bytes < 32 * MIB);
  assert.equal(replacedAt().length, replacements);
  assert.ok(Math.max(...replacedAt()) < 64 * MIB, `an import took ${replacedAt().map(inMib)}`);
});

/** As many rows as `write` fits into 25 MB. */
function filling(write) {
  const sample = rows.slice(0, 20_000);
  return transactions(Math.floor((sample.length * 24.7 * MIB) / write(sample).length));
}

/** Lets the news arrive of connections that the server closed while this process was busy. */
const catchUp = () => setTimeout(250);

/**
 * The peak is the size of the instance that is left, or what the log says of one that was replaced. After an import of
 * many seconds the runtime may evict the object, and then only the log's silence says that it stayed under 32 MiB.
 */
async function measuredImport(tenant, file) {
  const replacements = replacedAt().length;
  const summary = await tenant.importStatement(file);
  await catchUp();
  const { bytes: left } = await tenant.call('test_memory');
  return { ...summary, peak: Math.max(left, ...replacedAt().slice(replacements)), left };
}

const LARGE_FILES = {
  CAMT: camt,
  CSV: csv,
  'CSV in short rows': (all) => csv(all, ['Buchungstag', 'Name', 'Betrag (EUR)']),
  OFX: ofx,
  'zipped CAMT': (all) => zip([...camtFiles(all, 500)], 1),
};

for (const [format, write] of Object.entries(LARGE_FILES)) {
  test(`25 MB of ${format} import twice in under 64 MB, and leave an instance of under 32 MB`, async (t) => {
    const all = filling(write);
    const file = write(all);
    await catchUp();
    const tenant = await edge.createTenant();
    const first = await measuredImport(tenant, file);
    assert.equal(first.added, all.length);
    const second = await measuredImport(tenant, file);
    assert.equal(second.duplicates, all.length);

    t.diagnostic(
      `peaks: ${inMib(first.peak)} and ${inMib(second.peak)} for ${all.length} transactions in ${inMib(file.length)}`,
    );
    for (const { peak, left } of [first, second]) {
      assert.ok(peak < 64 * MIB);
      assert.ok(left <= 32 * MIB);
    }
  });
}

test('the log did tell of the instances that outgrew 32 MiB, and of no trap', () => {
  assert.ok(replacedAt().length > 0);
  assert.doesNotMatch(edge.log, /RuntimeError/);
});

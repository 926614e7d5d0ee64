import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { ROOT } from '../../edge/cli/command.ts';
import { camt } from './support/camt.mjs';
import { csv, ofx, zip } from './support/exports.mjs';
import { Edge } from './support/edge.mjs';
import { sumOfCents } from './support/messages.mjs';
import { transactions } from './support/transactions.mjs';
import { Wasi } from './support/wasi.mjs';

// Real banks' files are under other licences, so they live beside the checkout.
const SAMPLES = join(ROOT, '../shared/statements');

const MT940 = `:20:STARTUMSE
:25:37040044/0532013000
:28C:00001/001
:60F:C260901EUR1000,00
:61:2609020902DR84,20NMSCNONREF
:86:105?00LASTSCHRIFT?20SVWZ+Büromaterial für Septem?21ber?32Müller Bürobedarf
:61:2609030903CR1190,NMSCNONREF
:86:166?00GUTSCHRIFT?20SVWZ+RE-2026-1042?32Jäger Logistik
:62F:C260903EUR2105,80
-
`.replaceAll('\n', '\r\n');

const rows = transactions(200);
const sum = rows.reduce((total, row) => total + row.amount_cents, 0);
const statements = [
  { name: 'a generated CAMT.053', bytes: camt(rows), count: rows.length, sum_cents: sum },
  { name: 'a generated CSV export', bytes: csv(rows), count: rows.length, sum_cents: sum },
  { name: 'a generated OFX file', bytes: ofx(rows), count: rows.length, sum_cents: sum },
  {
    name: 'a zip of two periods',
    bytes: zip([camt(rows.slice(0, 120)), camt(rows.slice(120))]),
    count: rows.length,
    sum_cents: sum,
  },
  { name: 'an MT940 in Latin-1', bytes: Buffer.from(MT940, 'latin1'), count: 2, sum_cents: 110_580 },
];
if (existsSync(SAMPLES)) {
  for (const [name, expected] of Object.entries(JSON.parse(readFileSync(join(SAMPLES, 'expected.json'), 'utf8')))) {
    statements.push({ name, bytes: readFileSync(join(SAMPLES, name)), ...expected });
  }
} else {
  test("real banks' statements", { skip: `${SAMPLES} is missing` });
}

const UMLAUTS = {
  'a generated CSV export': ['Müller', 'Überweisung'],
  'a generated OFX file': ['Müller'],
  'csv-sparkasse.csv': ['Müller Bau GmbH', 'Lüneburg'],
  'csv-dkb-new.csv': ['Müller Bau GmbH'],
  'csv-volksbank-old.csv': ['SCHWABMÜNCHEN', 'Gebühr'],
};

const edge = await Edge.start();
after(() => edge.stop());
const emptyWasi = await Wasi.init();
const EMPTY_TENANTS = { 'at the edge': () => edge.createTenant(), 'under WASI': () => emptyWasi.copy() };

for (const [where, emptyTenant] of Object.entries(EMPTY_TENANTS)) {
  for (const { name, bytes, count, sum_cents: sumCents } of statements) {
    test(`${name} is imported once ${where}, however often it is sent`, async () => {
      const tenant = await emptyTenant();
      const first = await tenant.importStatement(bytes);
      assert.deepEqual([first.added, first.sumCents], [count, sumCents]);
      const second = await tenant.importStatement(bytes);
      assert.deepEqual([second.added, second.duplicates], [0, count]);

      const stored = await tenant.call('get_transactions', { limit: 250 });
      assert.deepEqual([stored.length, sumOfCents(stored)], [count, sumCents]);
      const text = JSON.stringify(stored);
      assert.doesNotMatch(text, /Ã|\uFFFD/);
      for (const word of UMLAUTS[name] ?? []) assert.ok(text.includes(word), word);
    });
  }

  test(`umlauts in a Latin-1 statement arrive intact ${where}`, async () => {
    const tenant = await emptyTenant();
    await tenant.importStatement(Buffer.from(MT940, 'latin1'));
    const [found] = await tenant.call('search_transactions', { query: 'Müller' });
    assert.deepEqual([found.counterpart.name, found.purpose], ['Müller Bürobedarf', 'Büromaterial für September']);
  });
}

test('a statement of several slices arrives whole without a Content-Length', async () => {
  const tenant = await edge.createTenant();
  assert.equal((await tenant.importStatement(camt(transactions(6000)), { chunked: true })).added, 6000);
});

test('two people import overlapping statements at once, and nothing is doubled', async () => {
  const tenant = await edge.createTenant();
  const year = transactions(9000);
  const files = [camt(year.slice(0, 6000)), camt(year.slice(3000))];
  const [first, second] = await Promise.all(files.map((file) => tenant.importStatement(file)));
  assert.deepEqual([first.added + second.added, first.duplicates + second.duplicates], [9000, 3000]);
});

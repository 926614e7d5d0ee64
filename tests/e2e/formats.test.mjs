// The tenants in tests/formats were stored by earlier builds. If one fails to open, write a migration.
import assert from 'node:assert/strict';
import { globSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { test } from 'node:test';
import { gunzipSync } from 'node:zlib';
import { ROOT } from '../../edge/cli/command.ts';
import { temporaryFolder } from './support/folders.mjs';
import { invoiceFor } from './support/furnish.mjs';
import { NativeOffice } from './support/native.mjs';
import { assertIndexesAgree, pairsIn, rowsUnderWasi } from './support/stored.mjs';
import { Wasi } from './support/wasi.mjs';
import { WasiOffice } from './support/wasi-office.mjs';

const files = globSync(join(ROOT, 'tests/formats/*.json.gz'));
const formatOf = (file) => basename(file, '.json.gz');
const emptyWasi = await Wasi.init();

function load(file) {
  const fixture = JSON.parse(gunzipSync(readFileSync(file)));
  return { ...fixture, rows: Buffer.from(fixture.rows, 'base64') };
}

function underWasi(rows, credentials) {
  const wasi = emptyWasi.copy();
  using database = new DatabaseSync(join(wasi.folder, 'portico.sqlite'));
  database.exec('BEGIN; DELETE FROM store');
  const insert = database.prepare("INSERT INTO store VALUES (?, coalesce(?, x''))");
  for (const [key, value] of rows) insert.run(Buffer.from(key), value);
  database.exec('COMMIT');
  writeFileSync(join(wasi.folder, 'credentials.json'), JSON.stringify(credentials));
  return new WasiOffice(wasi, { PORTICO_SECRET: 'a-deployment-secret-for-tests-only' });
}

test('there is a stored tenant of each format up to this one', () => {
  const newest = Number(rowsUnderWasi(emptyWasi).get('format/version'));
  const formats = files.map(formatOf).toSorted((a, b) => a - b);
  assert.deepEqual(
    formats,
    Array.from({ length: newest }, (_, index) => String(index + 1)),
  );
});

for (const file of files) {
  const { credentials, reads, rows } = load(file);

  test(`a tenant of format ${formatOf(file)} shows all of its records, and goes on working`, async (t) => {
    const folder = temporaryFolder();
    writeFileSync(join(folder, 'rows'), rows);
    writeFileSync(join(folder, 'credentials.json'), JSON.stringify(credentials));
    const office = await NativeOffice.open(folder);
    t.after(() => office.close());
    for (const { door, name, args, value } of reads) {
      await t.test(name, async () => assert.partialDeepStrictEqual(await office.call(door, name, args), value));
    }

    // A password, an OAuth token, a sealed key, the search index and the invoice series.
    const signIn = {
      method: 'POST',
      target: '/admin/api/sign_in',
      headers: {},
      body: JSON.stringify(credentials.owner),
    };
    assert.equal((await office.exchange(signIn)).status, 200);
    assert.ok((await office.call('app', 'search_transactions', { query: 'Miete' })).length > 0);
    office.answers = [[]];
    assert.deepEqual(await office.call('console', 'check_kontoflux_key'), { accepted: true });
    const [task] = (await office.call('projects', 'list_tasks', { query: 'Kassen' })).items;
    const { id } = await office.call('projects', 'create_invoice', invoiceFor(task.projectId));
    assert.equal((await office.call('projects', 'finalize_invoice', { id })).number, 'RE-2027-0002');
    await office.close();
    assertIndexesAgree(pairsIn(readFileSync(join(folder, 'rows'))));
  });

  test(`a tenant of format ${formatOf(file)} opens under WASI`, async (t) => {
    const office = underWasi(pairsIn(rows), credentials);
    t.after(() => office.stop());
    // Those that the time of day cannot change.
    const timeless = reads.filter(({ name }) => /^(get_transactions|list_tasks|list_kb_items|table_list)$/.test(name));
    assert.equal(timeless.length, 4);
    for (const { door, name, args, value } of timeless) {
      assert.partialDeepStrictEqual(await office.call(door, name, args), value);
    }
  });
}

test('a tenant of a newer format is refused, and left untouched', async () => {
  const { credentials, rows } = load(files[0]);
  const newer = pairsIn(rows).set('format/version', Buffer.from('999'));
  const { wasi } = underWasi(newer, credentials);
  for (const args of [['call', 'create_task', '{"title":"x"}'], ['init']]) {
    const { code, stderr } = await wasi.run(args);
    assert.equal(code, 1);
    assert.match(stderr, /format 999.*nothing was changed/);
  }
  assert.deepEqual(rowsUnderWasi(wasi), newer);
});

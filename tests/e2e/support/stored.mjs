// A tenant's rows, read from the files of a host that has stopped.
import assert from 'node:assert/strict';
import { cpSync, globSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { temporaryFolder } from './folders.mjs';

/** Reads shared/bytes.hpp's forms. */
class Reader {
  constructor(bytes, at = 0) {
    Object.assign(this, { bytes, at });
  }

  number() {
    let value = 0n;
    for (let shift = 0n, more = true; more; shift += 7n) {
      value |= BigInt(this.bytes[this.at] & 0x7f) << shift;
      more = this.bytes[this.at++] > 0x7f;
    }
    return value;
  }

  text() {
    const length = Number(this.number());
    return this.bytes.subarray(this.at, (this.at += length));
  }
}

/** Names and values, each led by its length: a record's fields, or the native build's rows. */
export function pairsIn(bytes) {
  const pairs = new Map();
  for (const reader = new Reader(bytes); reader.at < bytes.length;) pairs.set(reader.text().toString(), reader.text());
  return pairs;
}

// From a copy, so that recovering after a kill is left to the host.
function openCopy(folder, files) {
  const copy = temporaryFolder();
  cpSync(folder, copy, { recursive: true });
  const [file, ...others] = globSync(join(copy, files));
  assert.deepEqual(others, []);
  return new DatabaseSync(file);
}

function rowsIn(database, table, key = 'key') {
  const rows = database.prepare(`SELECT ${key} AS key, value FROM ${table} ORDER BY key`).all();
  const textOf = (name) => (name instanceof Uint8Array ? Buffer.from(name).toString() : name);
  return new Map(rows.map((row) => [textOf(row.key), Buffer.from(row.value)]));
}

export function rowsUnderWasi({ folder }) {
  using database = openCopy(folder, 'portico.sqlite');
  return rowsIn(database, 'store');
}

/** Of a server with one tenant. V8 puts a version and a tag before each value: B for bytes, I or N for a number. */
export function rowsAtEdge({ folder }) {
  using database = openCopy(join(folder, 'objects'), `*/${'?'.repeat(64)}.sqlite`);
  const [rows, large] = [rowsIn(database, '_cf_KV'), rowsIn(database, 'large', 'id')];
  for (const [key, value] of rows) {
    const [tag, reader] = [String.fromCharCode(value[2]), new Reader(value, 3)];
    if (tag === 'B') {
      rows.set(key, reader.text());
      continue;
    }
    const id = tag === 'I' ? Number(reader.number() >> 1n) : value.readDoubleLE(3);
    rows.set(key, large.get(id));
    assert.ok(large.delete(id), `${key} names no large value`);
  }
  assert.equal(large.size, 0, 'large values have outlived their keys');
  return rows;
}

// As in shared/store/key.cpp, for numbers from 0 up.
const numberPart = (number) => String.fromCharCode(96 + number.toString(16).length) + number.toString(16);
const textPart = (bytes) =>
  bytes
    .toString('latin1')
    .replace(/[^"-}]/g, (c) => (c < '"' ? '!' : '~') + c.charCodeAt(0).toString(16).padStart(2, '0'));

/** A stored field does not tell its type, so this is its part of a key for each type that it could have. */
function possibleParts(bytes) {
  const asScalar = (value) => [
    textPart(value),
    ...(value.length > 0 ? [numberPart(new Reader(value).number() >> 1n)] : []),
  ];
  return [...asScalar(bytes), ...(bytes.length > 0 ? asScalar(new Reader(bytes).text()) : []), String(bytes[0])];
}

/** Each entry names a record with that value, each record has its entries, and no id is past its counter. */
export function assertIndexesAgree(rows) {
  const keys = Map.groupBy(rows.keys(), (key) => /^row\/\w+|^index\/\w+\/\w+/.exec(key)?.[0]);
  keys.delete(undefined);
  for (const [group, members] of keys) {
    const [kind, table, field] = group.split('/');
    // A log's digests name no single record.
    if (field === 'digest') continue;
    if (kind === 'row') {
      // Project records are counted by organisation, and here only the first has any.
      const last = BigInt(rows.get(`count/${table}`) ?? rows.get(`workspace/1/${table}/count`));
      assert.ok(members.at(-1) <= `${group}/${numberPart(last)}`, `${group} is past its counter`);
      continue;
    }
    const indexed = members.map((key) => {
      const recordKey = `row/${table}/${numberPart(Number(rows.get(key)))}`;
      assert.ok(rows.has(recordKey), `${key} names no record`);
      const [value] = key.slice(group.length + 1).split(' ');
      assert.ok(possibleParts(pairsIn(rows.get(recordKey)).get(field)).includes(value), `${key} is out of date`);
      return recordKey;
    });
    // A unique index, whose keys end without an id, leaves out the records without a value.
    const isDue = (key) => !members[0].endsWith(' ') || pairsIn(rows.get(key)).get(field).length > 0;
    assert.deepEqual(indexed.toSorted(), keys.get(`row/${table}`).filter(isDue), `${group} lacks entries`);
  }
}

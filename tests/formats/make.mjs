// Saves a tenant with data of every pack in this build's format, with what its list and get tools answer.
// Run it once for each new format: ./run build native portico-fuzz && ./run exec node tests/formats/make.mjs
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { Guesser, toolsOf } from '../e2e/support/arguments.mjs';
import { connect, furnish } from '../e2e/support/furnish.mjs';
import { NATIVE_ORIGIN, NativeOffice, NOW } from '../e2e/support/native.mjs';
import { pairsIn } from '../e2e/support/stored.mjs';

const SHOWS_RECORDS = /^(list|get)_|_(list|get|search)$/;
// What these tell is worked out or compiled in, and may get better.
const IS_DERIVED = /forecast|recurring|briefing|dashboard|workload|rights|endpoints|analytics$|calendar/;

// Every call adds to the logs, so they are read before any other.
const LOGS = ['list_audit_entries', 'list_security_events'];

const office = await NativeOffice.open();
const all = await toolsOf(office);
const tools = all.toSorted((a, b) => LOGS.includes(b.name) - LOGS.includes(a.name));
await furnish(office, NOW);
await connect(office, NATIVE_ORIGIN);
await office.close();
const rows = readFileSync(join(office.folder, 'rows'));

office.revive();
const guesser = new Guesser(NOW);
const reads = [];
for (const { door, name, schema } of tools) {
  if (!SHOWS_RECORDS.test(name) || IS_DERIVED.test(name)) continue;
  const limit = schema.properties.limit?.maximum;
  const args = { ...guesser.usual(schema), ...(limit && { limit }) };
  const { value } = await office.attempt(door, name, args);
  if (value) reads.push({ door, name, args, value });
}
await office.close();

const file = join(import.meta.dirname, `${pairsIn(rows).get('format/version')}.json.gz`);
const fixture = { credentials: office.credentials, reads, rows: rows.toString('base64') };
writeFileSync(file, gzipSync(JSON.stringify(fixture), { level: 9 }));
console.log(`${file}: ${pairsIn(rows).size} rows, and the answers of ${reads.length} tools`);

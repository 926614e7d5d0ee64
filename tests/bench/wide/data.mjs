// Seeded business data for the filler and the tour.
import { dayFromNow } from '../../e2e/support/booking.mjs';
import { day, DAYS, transactions } from '../../e2e/support/transactions.mjs';

export const UPCOMING_DAYS = 30;
export const PASSPHRASE = 'for the benchmark only';

export const times = (count, make) => Array.from({ length: count }, (_, n) => make(n));

/** Three years of transactions that end yesterday. */
export function recentTransactions(count, seed) {
  const moved = new Map(times(DAYS, (n) => [day(n), dayFromNow(n - DAYS)]));
  const rows = transactions(count, seed);
  for (const row of rows) row.booking_date = moved.get(row.booking_date);
  return rows;
}

const mt940Date = (row) => row.booking_date.slice(2).replaceAll('-', '');
const mt940Amount = (cents, between = '') =>
  `${cents < 0 ? 'D' : 'C'}${between}${(Math.abs(cents) / 100).toFixed(2).replace('.', ',')}`;

export function mt940(rows, iban) {
  const entries = rows.map(
    (row) =>
      `:61:${mt940Date(row)}${mt940Amount(row.amount_cents)}NTRFNONREF\r\n:86:166?20${row.purpose}?32${row.counterparty}\r\n`,
  );
  const closing = `:62F:${mt940Amount(
    rows.reduce((sum, row) => sum + row.amount_cents, 0),
    `${mt940Date(rows.at(-1))}EUR`,
  )}`;
  return Buffer.from(`:20:X\r\n:25:${iban}\r\n:28C:1\r\n:60F:C200101EUR0,00\r\n${entries.join('')}${closing}\r\n-\r\n`);
}

/** The nth of a day's 19 seating times. */
export function seating(date, n) {
  const minutes = 17 * 60 + 30 + ((n * 7) % 19) * 15;
  return `${date}T${Math.floor(minutes / 60)}:${String(minutes % 60).padStart(2, '0')}`;
}

/** An OpenAPI document with a read and a write for each resource. */
export function apiDocument(title, resources, url) {
  const parameters = [{ name: 'id', in: 'path', required: true, schema: { type: 'string' } }];
  const properties = Object.fromEntries(times(12, (n) => [`field${n}`, { type: 'string', maxLength: 200 }]));
  const requestBody = { content: { 'application/json': { schema: { type: 'object', properties } } } };
  const operation = (verb, n) => {
    return { operationId: `${verb}_${title}_${n}`, summary: `${verb} a thing of kind ${n}`, parameters, responses: {} };
  };
  const paths = times(resources, (n) => [
    `/things${n}/{id}`,
    { get: operation('get', n), put: { ...operation('put', n), requestBody } },
  ]);
  const head = { openapi: '3.0.3', info: { title, version: '1' }, servers: [{ url }] };
  return Buffer.from(JSON.stringify({ ...head, paths: Object.fromEntries(paths) }));
}

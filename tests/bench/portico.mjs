// The shipped build, with a real key and with its data imported as bank files.
import assert from 'node:assert/strict';
import { camtFiles } from '../e2e/support/camt.mjs';
import { Edge } from '../e2e/support/edge.mjs';
import { ibanOf } from '../e2e/support/transactions.mjs';

const ROWS_PER_FILE = 25_000;

const call = (name, args) => ({ name, arguments: args });
const dialect = {
  list: ({ account, from, to, limit }) =>
    call('get_transactions', {
      accountId: ibanOf(account),
      startDate: from,
      endDate: to,
      sortBy: 'amount',
      order: 'desc',
      limit,
    }),
  search: (mode, query, limit) =>
    call('search_transactions', { query, mode: mode === 'fuzzy' ? 'match' : 'search', limit }),
  assertSame: ({ account, bookingDate, amount, currency, type, counterpart, endToEndReference }, row) =>
    assert.deepEqual(
      [account.iban, bookingDate, amount, currency, type, counterpart.name, counterpart.iban, endToEndReference],
      [
        ibanOf(row.account_id),
        `${row.booking_date}T00:00:00.000Z`,
        row.amount_cents / 100,
        row.currency,
        row.kind,
        row.counterparty,
        row.iban,
        row.reference,
      ],
    ),
};

export async function startPortico(protocol, rows) {
  // The limiter runs for every call, but one key here sends more than any real client.
  const edge = await Edge.start({ variables: { PORTICO_CALLS_PER_SECOND: '100000' } });
  const tenant = await edge.createTenant({ name: 'main' });
  for (const file of camtFiles(rows, ROWS_PER_FILE)) await tenant.importStatement(file);
  const start = () => edge.resume().then(() => edge.server);
  return { name: 'portico', protocol, dialect, start, server: edge.server, url: tenant.url, token: tenant.key };
}

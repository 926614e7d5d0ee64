// A workload is a list of requests that are sent in rotation, each with a check against the generated data.
// Every target is asked the same questions; its dialect words them and reads its rows.
import assert from 'node:assert/strict';
import { valueOf } from '../e2e/support/messages.mjs';
import { ACCOUNTS, day, DAYS, random } from '../e2e/support/transactions.mjs';

const PAGE = 50;
const QUARTER_DAYS = 90;

const many = (count, make) => Array.from({ length: count }, make);

export function workloads(rows, dialect) {
  const next = random(7);
  const anyRow = () => rows[next(rows.length)];
  const rowByPurpose = new Map(rows.map((row) => [row.purpose, row]));
  assert.equal(rowByPurpose.size, rows.length);

  /** `check` gets the generated rows that the answer is made of. */
  const request = (params, check) => ({
    method: 'tools/call',
    params,
    check(result) {
      const hits = valueOf(result).map((answered) => {
        const row = rowByPurpose.get(answered.purpose);
        dialect.assertSame(answered, row);
        return row;
      });
      assert.equal(new Set(hits).size, hits.length);
      check(hits);
    },
  });

  // Ids differ between the targets, so which rows fill a full page may differ too.
  const search = (mode, query, fits) =>
    request(dialect.search(mode, query, PAGE), (hits) => {
      assert.ok(hits.every(fits));
      assert.equal(hits.length, Math.min(PAGE, rows.filter(fits).length));
    });

  return {
    ping: [{ method: 'ping', check: (result) => assert.equal(typeof result, 'object') }],

    get_transactions: many(64, () => {
      const first = next(DAYS - QUARTER_DAYS);
      const [account, from, to] = [ACCOUNTS[next(ACCOUNTS.length)], day(first), day(first + QUARTER_DAYS)];
      const fits = (row) => row.account_id === account && row.booking_date >= from && row.booking_date <= to;
      const amounts = (list) => list.map((row) => row.amount_cents);
      return request(dialect.list({ account, from, to, limit: PAGE }), (hits) => {
        assert.ok(hits.every(fits));
        const largestFirst = amounts(rows.filter(fits)).sort((a, b) => b - a);
        assert.deepEqual(amounts(hits), largestFirst.slice(0, PAGE));
      });
    }),

    'search words': many(32, () => {
      const words = anyRow().counterparty.split(' ').slice(0, 2);
      return search('words', words.join(' '), (row) => words.every((word) => row.counterparty.includes(word)));
    }),

    'search substring': many(32, () => {
      const digits = anyRow().reference.slice(-5);
      return search('substring', digits, (row) => row.purpose.includes(digits));
    }),

    'search fuzzy': many(16, () => {
      const intended = anyRow();
      const letters = [...intended.reference];
      const mistyped = letters.length - 1 - next(6);
      letters[mistyped] = String((Number(letters[mistyped]) + 1 + next(9)) % 10);
      return request(dialect.search('fuzzy', letters.join(''), 10), (hits) => assert.ok(hits.includes(intended)));
    }),
  };
}

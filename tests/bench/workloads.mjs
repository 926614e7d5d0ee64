// A workload is a list of requests that are sent in rotation, each with a check against the generated data.
// Every target gets the same requests, and must give the same fields.
import assert from 'node:assert/strict';
import { valueOf } from '../e2e/support/messages.mjs';
import { ACCOUNTS, day, DAYS, ibanOf, random } from '../e2e/support/transactions.mjs';

export const TASKS = 1000;
const PAGE = 50;
const MATCHES = 10;
const QUARTER_DAYS = 90;

const many = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const call = (name, args, check, route) => ({
  ...route,
  method: 'tools/call',
  params: { name, arguments: args },
  check: (result) => check(valueOf(result)),
});

const taskFor = (row) => ({
  projectId: 1,
  title: `Beleg für ${row.reference} anfordern`,
  description: `Bei ${row.counterparty} nachfragen: ${row.purpose}`,
  priority: 'medium',
  assigneeId: 1,
  dueDate: row.booking_date,
  tags: ['beleg'],
});

function assertIsTask({ id, createdAt, updatedAt, ...task }, row) {
  assert.ok(id > 0 && Date.parse(createdAt) === Date.parse(updatedAt));
  assert.deepEqual(task, { ...taskFor(row), version: 1, createdBy: 1, status: 'backlog', blockedBy: [], comments: [] });
}

const createTask = (row) => call('create_task', taskFor(row), (task) => assertIsTask(task, row));

export const storedTasks = (rows) => rows.slice(0, TASKS).map(createTask);

function assertIsPayment({ account, bookingDate, amount, type, counterpart, endToEndReference }, row) {
  assert.deepEqual(
    [account.iban, bookingDate.slice(0, 10), amount, type, counterpart.name, counterpart.iban, endToEndReference],
    [
      ibanOf(row.account_id),
      row.booking_date,
      row.amount_cents / 100,
      row.kind,
      row.counterparty,
      row.iban,
      row.reference,
    ],
  );
}

export function workloads(rows, { listed, catalogue }, seed) {
  const next = random(seed + 6);
  const anyRow = () => rows[next(rows.length)];
  const byPurpose = (list) => new Map(list.map((row) => [row.purpose, row]));
  const [generated, asListed] = [byPurpose(rows), byPurpose(listed)];
  assert.equal(generated.size, rows.length);

  /** `check` gets the generated rows that the answer is made of. */
  const banking = (name, args, index, check) => {
    const checkRows = (answer) => {
      const hits = answer.map(({ score, ...payment }) => {
        assert.equal(typeof score, args.mode === 'match' ? 'number' : 'undefined');
        assert.deepEqual(payment, asListed.get(payment.purpose));
        assertIsPayment(payment, generated.get(payment.purpose));
        return generated.get(payment.purpose);
      });
      assert.equal(new Set(hits).size, hits.length);
      check(hits);
    };
    return call(name, args, checkRows, { door: 'banking', index });
  };

  const search = (index, query, fits) =>
    banking('search_transactions', { query, limit: PAGE }, index, (hits) => {
      const newestFirst = listed
        .map((payment) => generated.get(payment.purpose))
        .filter(fits)
        .reverse();
      assert.deepEqual(hits, newestFirst.slice(0, PAGE));
    });
  const digits = many(32, () => anyRow().reference.slice(-5));
  const searchDigits = (index) => digits.map((part) => search(index, part, (row) => row.purpose.includes(part)));
  const namesOf = (tools) => tools.map(({ name, inputSchema }) => [name, Object.keys(inputSchema.properties)]);

  return {
    ping: [{ method: 'ping', check: (result) => assert.equal(typeof result, 'object') }],

    'tools/list': [
      { method: 'tools/list', check: ({ tools }) => assert.deepEqual(namesOf(tools), namesOf(catalogue.projects)) },
    ],

    'read one': many(512, () => {
      const index = next(TASKS);
      return call('get_task', { id: index + 1 }, (task) => assertIsTask(task, rows[index]));
    }),

    get_transactions: many(64, () => {
      const first = next(DAYS - QUARTER_DAYS);
      const [account, startDate, endDate] = [ACCOUNTS[next(ACCOUNTS.length)], day(first), day(first + QUARTER_DAYS)];
      const fits = (row) => row.account_id === account && row.booking_date >= startDate && row.booking_date <= endDate;
      const amounts = (list) => list.map((row) => row.amount_cents);
      const args = { accountId: ibanOf(account), startDate, endDate, sortBy: 'amount', order: 'desc', limit: PAGE };
      return banking('get_transactions', args, 'amount', (hits) => {
        assert.ok(hits.every(fits));
        const largestFirst = amounts(rows.filter(fits)).sort((a, b) => b - a);
        assert.deepEqual(amounts(hits), largestFirst.slice(0, PAGE));
      });
    }),

    'search words': many(32, () => {
      const words = anyRow().counterparty.split(' ').slice(0, 2);
      return search('words', words.join(' '), (row) => words.every((word) => row.counterparty.includes(word)));
    }),

    'search substring': searchDigits('grams'),
    'search scan': searchDigits('none'),

    'search fuzzy': many(16, () => {
      const intended = anyRow();
      const letters = [...intended.reference];
      const mistyped = letters.length - 1 - next(6);
      letters[mistyped] = String((Number(letters[mistyped]) + 1 + next(9)) % 10);
      const args = { query: letters.join(''), mode: 'match', limit: MATCHES };
      return banking('search_transactions', args, 'none', (hits) => {
        assert.ok(hits.includes(intended));
        assert.equal(hits.length, MATCHES);
      });
    }),

    create_task: many(64, () => createTask(anyRow())),
  };
}

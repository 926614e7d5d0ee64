import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { Edge } from './support/edge.mjs';
import { complaintOf, MIB } from './support/messages.mjs';
import { day } from './support/transactions.mjs';

const MOST_PAYMENTS = 150_000;
const A_DAY = 500;

const edge = await Edge.start({ fixtures: true });
after(() => edge.stop());

/** Payments to suppliers, each under a number of its own. */
function statement(first, count) {
  const line = (n) => `${day(Math.floor(n / A_DAY))};Firma ${n % 2000};RE-2023-${100_000 + n};-${1 + (n % 9973)},00\n`;
  return `Buchungstag;Name;Verwendungszweck;Betrag (EUR)\n${Array.from({ length: count }, (_, n) => line(first + n)).join('')}`;
}

/** The call's result, and the memory that it took in a new instance. */
async function inNewInstance(tenant, name, args) {
  await edge.restart();
  const logged = edge.log.length;
  const value = await tenant.call(name, args);
  const replaced = /grew to (\d+) bytes/.exec(edge.log.slice(logged));
  return { value, mib: Number(replaced?.[1] ?? (await tenant.call('test_memory')).bytes) / MIB };
}

test('150,000 payments are summed in little memory and matched within the budget, and one more is refused', async (t) => {
  const tenant = await edge.createTenant();
  await tenant.importStatement(statement(0, MOST_PAYMENTS));

  const summary = await inNewInstance(tenant, 'summarize_transactions');
  assert.equal(summary.value.totals[0].count, MOST_PAYMENTS);
  const invoices = [{ number: 'RE-2023-100007', gross: 8, date: day(0), customer: 'Firma 7' }];
  const match = await inNewInstance(tenant, 'match_invoices', { invoices, direction: 'out' });
  assert.deepEqual(match.value.counts, { paid: 1 });
  t.diagnostic(`summary: ${summary.mib} MiB, match: ${match.mib} MiB`);
  assert.ok(summary.mib < 12 && match.mib < 64);

  await tenant.importStatement(statement(MOST_PAYMENTS, 1));
  const refusal = complaintOf(await tenant.result('match_invoices', { invoices, direction: 'out' }));
  assert.match(refusal, /more than 150000 payments to compare; choose one account/);
});

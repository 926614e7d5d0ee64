import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { Edge } from './support/edge.mjs';
import { invoiceFor, saturdayAfter } from './support/furnish.mjs';
import { MIB } from './support/messages.mjs';
import { Office } from './support/office.mjs';
import { random } from './support/transactions.mjs';

const TENANTS = Number(process.env.PORTICO_TEST_TENANTS ?? 10);
const SECONDS = Number(process.env.PORTICO_TEST_SECONDS ?? 6);
// With 200 tenants, each is still asked often enough to stay in memory.
const VISITS_A_SECOND = 50;
const SAMPLES = 10;

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const residentMib = (pid) => Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1]) / 1024;

/** Puts its mark on all that it writes, and counts what it must find again. */
class Business {
  counts = { tasks: 0, transactions: 0, bookings: 0, invoices: 0 };
  calls = 0;

  constructor(tenant, number) {
    this.office = Office.atEdge(tenant);
    this.mark = `Mark${number}x`;
  }

  async call(...request) {
    this.calls++;
    const value = await this.office.call(...request);
    for (const [mark] of JSON.stringify(value).matchAll(/Mark\d+x/g)) assert.equal(mark, this.mark);
    return value;
  }

  async tasks() {
    await this.call('projects', 'create_task', { title: `Call ${this.mark}` });
    assert.equal((await this.call('projects', 'list_tasks', { query: 'call' })).total, ++this.counts.tasks);
  }

  async banking() {
    const rows = Array.from({ length: 10 }, () => `02.12.2026;${this.mark};Bon ${++this.counts.transactions};1,00\n`);
    await this.call(
      'console',
      'import_statement',
      { account: 'Till' },
      `Buchungstag;Name;Verwendungszweck;Betrag (EUR)\n${rows.join('')}`,
    );
    const { totals } = await this.call('banking', 'summarize_transactions', { groupBy: 'counterpart' });
    assert.equal(totals[0].count, this.counts.transactions);
  }

  async booking() {
    const contact = { name: this.mark, email: 'guest@example.com' };
    const date = saturdayAfter(Date.now(), ++this.counts.bookings);
    await this.call('booking', 'booking_create', { date_from: `${date}T19:30`, number: 2, contact, override: true });
    assert.equal((await this.call('operations', 'booking_list', { date })).items.length, 1);
  }

  async invoicing() {
    const buyer = { name: this.mark, address: 'Hamburg' };
    const { id } = await this.call('projects', 'create_invoice', { ...invoiceFor(), buyer });
    const { number } = await this.call('projects', 'finalize_invoice', { id });
    assert.equal(Number(number.split('-')[2]), ++this.counts.invoices);
  }

  async reading(neighbour) {
    await this.call('banking', 'search_transactions', { query: 'Bon' });
    const { status } = await this.office.exchange(neighbour.office.requestFor('projects', 'list_tasks'));
    assert.equal(status, 401);
  }
}

const KINDS = ['tasks', 'banking', 'booking', 'invoicing', 'reading'];

test(`${TENANTS} tenants work for ${SECONDS} s without an error, a leak or growth`, async (t) => {
  await using edge = await Edge.start({ fixtures: true });
  const businesses = [];
  while (businesses.length < TENANTS) businesses.push(new Business(await edge.createTenant(), businesses.length));
  // Hashing the owner's password left each instance so large that it would hide any growth.
  await edge.restart();

  const start = performance.now();
  const until = (seconds) => sleep(Math.max(0, start + seconds * 1000 - performance.now()));
  // A server that falls behind the pace gets fewer visits, but still one of each kind.
  const isOver = () => performance.now() - start > SECONDS * 1000;
  const work = async (business, index) => {
    const first = random(index + 1)(KINDS.length);
    for (let visit = index, turn = first; visit < SECONDS * VISITS_A_SECOND; visit += TENANTS, turn++) {
      if (turn >= first + KINDS.length && isOver()) break;
      await until(visit / VISITS_A_SECOND);
      await business[KINDS[turn % KINDS.length]](businesses[(index + 1) % TENANTS]);
    }
  };
  const [resident, instances] = [[], []];
  const measure = async () => {
    for (let sample = 1; sample <= SAMPLES; sample++) {
      await until((sample * SECONDS) / SAMPLES);
      resident.push(residentMib(edge.server.pid));
      const sizes = await Promise.all(businesses.map(({ office }) => office.call('banking', 'test_memory')));
      instances.push(sum(sizes.map(({ bytes }) => bytes / MIB)));
    }
  };
  await Promise.all([measure(), ...businesses.map(work)]);

  t.diagnostic(
    `${sum(businesses.map(({ calls }) => calls))} calls in ${Math.round((performance.now() - start) / 1000)} s`,
  );
  t.diagnostic(`MiB in all instances: ${instances.map(Math.round).join(' ')}`);
  t.diagnostic(`MiB resident: ${resident.map(Math.round).join(' ')}`);
  assert.equal(edge.log, '');
  assert.ok(instances.at(-1) <= 1.05 * instances[SAMPLES / 2 - 1], 'the instances grew');
  // Before that, V8 is still compiling, and sizing its heap.
  if (SECONDS >= 120) assert.ok(sum(resident.slice(-3)) <= 1.1 * sum(resident.slice(3, 6)), 'the server grew');
});

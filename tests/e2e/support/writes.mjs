// Five kinds of write, each with a check that those that were acknowledged are there, and no other is half there.
import assert from 'node:assert/strict';
import { saturdayAfter, invoiceFor } from './furnish.mjs';

const assertUnique = (values) => assert.equal(new Set(values).size, values.length);

class Imports {
  isAction = true;
  static rowsOf = (n) => 20 + ((n * 397) % 1500);

  async write(office, n) {
    const rows = Array.from({ length: Imports.rowsOf(n) }, (_, row) => `02.12.2026;Batch ${n};Bon ${n}-${row};1,00\n`);
    const file = `Buchungstag;Name;Verwendungszweck;Betrag (EUR)\n${rows.join('')}`;
    return (await office.call('console', 'import_statement', { account: 'Till' }, file)).added;
  }

  async stored(office) {
    const found = new Map();
    for (let offset = 0, more = true; more; offset += 100) {
      const { groups } = await office.call('banking', 'summarize_transactions', {
        groupBy: 'counterpart',
        limit: 100,
        offset,
      });
      for (const group of groups) found.set(Number(group.name.split(' ')[1]), group.count);
      more = groups.length === 100;
    }
    for (const [n, count] of found) assert.equal(count, Imports.rowsOf(n), `import ${n} is half there`);
    const imports = await office.list('console', 'list_imports');
    assert.deepEqual(imports.map(({ added }) => added).toSorted(), [...found.values()].toSorted());
    return found;
  }
}

// Four a day, from Tuesday to Saturday, so that there is always a table.
class Bookings {
  #saturday = Date.parse(saturdayAfter(Date.now(), 1));
  #days = 0;

  #dateOf = (day) =>
    new Date(this.#saturday + (7 * Math.floor(day / 5) - (day % 5)) * 86_400_000).toISOString().slice(0, 10);

  async write(office, n) {
    this.#days = Math.floor(n / 4) + 1;
    const contact = { name: `Guest ${n}`, email: `guest${n}@example.com` };
    const dinner = { date_from: `${this.#dateOf(this.#days - 1)}T19:30`, number: 2, contact, override: true };
    return (await office.call('booking', 'booking_create', dinner)).reference;
  }

  async stored(office) {
    const found = new Map();
    for (let day = 0; day < this.#days; day++) {
      const bookings = await office.list('operations', 'booking_list', { date: this.#dateOf(day) });
      assertUnique(bookings.flatMap(({ tables }) => tables));
      for (const { contact, reference, tables, customer_id } of bookings) {
        assert.ok(tables.length > 0 && customer_id > 0, `${reference} is half there`);
        found.set(Number(contact.name.split(' ')[1]), reference);
      }
    }
    return found;
  }
}

class Tasks {
  async write(office, n) {
    return (await office.call('projects', 'create_task', { title: `Oven ${n}`, priority: 'urgent' })).id;
  }

  async stored(office) {
    const tasks = await office.list('projects', 'list_tasks');
    assert.deepEqual(
      tasks.map(({ id }) => tasks.length + 1 - id),
      tasks.map((_, index) => index + 1),
    );
    for (const filter of [{ query: 'oven' }, { priority: 'urgent' }]) {
      assert.equal((await office.call('projects', 'list_tasks', filter)).total, tasks.length);
    }
    return new Map(tasks.map(({ title, id }) => [Number(title.split(' ')[1]), id]));
  }
}

class Invoices {
  async write(office, n) {
    const buyer = { name: `Buyer ${n}`, address: 'Hamburg' };
    const { id } = await office.call('projects', 'create_invoice', { ...invoiceFor(), buyer });
    return (await office.call('projects', 'finalize_invoice', { id })).number;
  }

  async stored(office) {
    const all = await office.list('projects', 'list_invoices');
    const issued = all.filter(({ status }) => status !== 'draft');
    assert.deepEqual(
      all.filter(({ number }) => number),
      issued,
    );
    const numbers = issued.map(({ number }) => Number(number.split('-')[2])).toSorted((a, b) => a - b);
    assert.deepEqual(
      numbers,
      numbers.map((_, index) => index + 1),
      'a number is skipped or used twice',
    );
    return new Map(issued.map(({ buyer, number }) => [Number(buyer.name.split(' ')[1]), number]));
  }
}

class Keys {
  isAction = true;

  async write(office, n) {
    const { id, url, key } = await office.call('console', 'create_integration_key', {
      integrationId: 1,
      name: `Key ${n}`,
    });
    office.credentials.endpoints.newest = { url, key };
    return id;
  }

  async stored(office) {
    if (office.credentials.endpoints.newest) await office.call('newest', 'get_accounts');
    const keys = (await office.list('console', 'list_integration_keys')).filter(({ name }) => name !== 'Demo');
    return new Map(keys.map(({ name, id }) => [Number(name.split(' ')[1]), id]));
  }
}

export class Writer {
  attempted = 0;
  acknowledged = new Map();

  /** For a demo tenant without business data. */
  static ofEachKind = () => [Imports, Bookings, Tasks, Invoices, Keys].map((Kind) => new Writer(new Kind()));

  constructor(kind) {
    this.kind = kind;
  }

  async write(office) {
    const n = this.attempted++;
    this.acknowledged.set(n, await this.kind.write(office, n));
  }

  /** Returns how many writes are there. */
  async check(office) {
    const stored = await this.kind.stored(office);
    for (const [n, result] of this.acknowledged)
      assert.equal(stored.get(n), result, `${this.kind.constructor.name} ${n}`);
    return stored.size;
  }
}

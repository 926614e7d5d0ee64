// Every tool and console action under the arguments of support/arguments.mjs. `attempt` throws at a trap or a 500.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { test } from 'node:test';
import { Guesser, IS_ID, toolsOf, variations } from './support/arguments.mjs';
import { Edge } from './support/edge.mjs';
import { connect, furnish } from './support/furnish.mjs';
import { NATIVE_ORIGIN, NativeOffice, NOW } from './support/native.mjs';
import { Office } from './support/office.mjs';

// Where a tool takes one of several sets of arguments, and its error names another first.
const ONE_OF_SEVERAL = {
  booking_create: ['date_from', 'number', 'contact'],
  event_book: ['event_id', 'tickets', 'contact'],
  waitlist_join: ['date'],
  create_invoice: ['projectId', 'lines'],
};

class Sweep {
  calls = 0;
  succeeded = new Set();
  faults = [];

  constructor(office, now) {
    this.office = office;
    this.guesser = new Guesser(now);
  }

  /** A plan is applied, so that its values are stored. */
  async attempt({ door, name, file }, args) {
    this.calls++;
    try {
      const { value, error } = await this.office.attempt(door, name, args, file);
      if (error) return error;
      this.succeeded.add(`${door} ${name}`);
      this.guesser.learn(value);
      if (name.endsWith('_plan') && value?.plan_id) {
        await this.attempt({ door, name: name.replace(/plan$/, 'apply') }, { plan_id: value.plan_id, confirm: true });
      }
    } catch (fault) {
      this.faults.push(`${name} ${JSON.stringify(args).slice(0, 300)}: ${fault.message.slice(0, 1500)}`);
      await this.office.revive?.();
    }
    return undefined;
  }

  /** Follows the errors as a client would: it adds a member that one names, or tries the next record. */
  async usualFor(tool) {
    const { properties } = tool.schema;
    const args = this.guesser.usual({
      ...tool.schema,
      required: [...(tool.schema.required ?? []), ...(ONE_OF_SEVERAL[tool.name] ?? [])],
    });
    for (let tries = 0, error; tries < 6 && (error = await this.attempt(tool, args)); tries++) {
      const missing = error.match(/\w+/g).find((word) => Object.hasOwn(properties, word) && !(word in args));
      const id = Object.keys(args).find((key) => IS_ID.test(key) && Number.isInteger(args[key]));
      if (missing) args[missing] = this.guesser.usual(properties[missing], missing);
      else if (id) args[id]++;
      else break;
    }
    return args;
  }

  async run(tools, { vary = true } = {}) {
    for (const tool of tools) {
      if (tool.door === 'booking') {
        const agentMode = /event|ticket/.test(tool.name) ? 'events' : 'reservations';
        await this.office.call('console', 'update_door_settings', { agentMode });
      }
      const usual = await this.usualFor(tool);
      for (const args of vary ? variations(tool.schema, usual, this.guesser) : []) await this.attempt(tool, args);
    }
  }
}

async function sweepEverything(t, office, now) {
  const sweep = new Sweep(office, now);
  const all = await toolsOf(office);
  const removes = ({ name, effect }) => effect === 'remove' || /(delete|erase|cancel)_plan/.test(name);
  const reads = ({ name, effect }) => effect === 'read' && !name.endsWith('_plan');
  // The core comes last, since its actions shut the doors.
  for (const tools of Map.groupBy(all, ({ pack }) => pack).values()) {
    await sweep.run(tools.filter(reads));
    await sweep.run(tools.filter((tool) => !reads(tool) && !removes(tool)));
    await sweep.run(tools.filter(reads), { vary: false });
    await sweep.run(tools.filter(removes));
  }
  t.diagnostic(`${sweep.calls} calls to ${all.length} tools, of which ${sweep.succeeded.size} succeeded at least once`);
  assert.deepEqual(sweep.faults, []);
  assert.ok(sweep.succeeded.size > 0.8 * all.length, 'most calls got no further than their arguments');
}

test('no argument makes a tool overflow or fail inside, under the sanitizers', async (t) => {
  const office = await NativeOffice.open();
  await furnish(office, NOW);
  await connect(office, NATIVE_ORIGIN);
  await office.close();
  office.revive();
  t.after(() => office.close());
  await sweepEverything(t, office, NOW);
});

test('no argument makes a tool trap or fail inside, in 32 bits', async (t) => {
  const outside = createServer((request, response) => request.resume().on('end', () => response.end('{}')));
  await once(outside.listen(0, '127.0.0.1'), 'listening');
  t.after(() => outside.close().closeAllConnections());
  await using edge = await Edge.start({
    variables: { PORTICO_CONFIG_DOOR: 'open', PORTICO_CALLS_PER_SECOND: '100000' },
    outbound: `127.0.0.1:${outside.address().port}`,
  });
  const office = Office.atEdge(await edge.createTenant({ demo: 'data' }));
  await furnish(office);
  await sweepEverything(t, office, Date.now());
});

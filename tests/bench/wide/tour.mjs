// Turns the name of a call into a valid request. Arguments come from the declared schema, ids from the answers to other
// calls, and the rest from the tables in calls/.
import assert from 'node:assert/strict';
import { dayFromNow } from '../../e2e/support/booking.mjs';
import { random } from '../../e2e/support/transactions.mjs';
import { banking } from './calls/banking.mjs';
import { booking } from './calls/booking.mjs';
import { core, MAKERS } from './calls/core.mjs';
import { projects } from './calls/projects.mjs';
import { requests } from './calls/requests.mjs';
import { restCalls } from './calls/rest.mjs';

const OVERRIDES = { ...banking, ...booking, ...projects, ...core };
const LEAN_TOOLS = { read: 'get_task', write: 'create_task', delete: 'delete_task' };
const REMOVING = /^(delete|revoke)_|_delete_plan$/;

const snakeCase = (name) => name.replaceAll(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
const idIn = (answer) => answer.id ?? answer.user.id;
const valueOf = (entry, tour) => (typeof entry === 'function' ? entry(tour) : entry);

export class Tour {
  /** By name, what makes each call's request. */
  calls = new Map();
  #tools = new Map();
  #answers = new Map();
  #serial = 0;

  static async plan(server, seed) {
    const tour = Object.assign(new Tour(), { server, facts: server.kept.facts, outside: server.outside, seed });
    tour.next = random(seed);
    tour.cookie = await server.send(server.entering('sign_in', server.kept.credentials.owner));
    await tour.#addTools();
    await tour.#addOtherDoors();
    for (const [name, make] of Object.entries(requests)) tour.calls.set(name, () => make(tour));
    // It ends the tenant's data, so it comes last, and only once.
    const restore = tour.calls.get('finish_restore');
    tour.calls.delete('finish_restore');
    tour.lastCalls = new Map([
      ['finish_restore', restore],
      ['finish_restore (first slice)', () => ({ method: 'GET', path: '/healthz', status: [200, 503] })],
    ]);
    return tour;
  }

  /** An override named `tool (case)` is a further call of that tool. */
  async #addTools() {
    for (const tool of (await this.server.admin('describe_tools')).items) {
      this.#tools.set(this.#tools.has(tool.name) ? `${tool.door}.${tool.name}` : tool.name, tool);
    }
    const { apiId, shop } = this.facts;
    await this.server.admin('update_api', { id: apiId, baseUrl: this.outside.url });
    for (const name of new Set([...this.#tools.keys(), ...Object.keys(OVERRIDES)])) {
      const tool = this.#toolOf(name);
      // The filler's own API has hundreds of tools of one shape.
      if (tool.pack === 'api' && tool.door !== 'console' && !(name in OVERRIDES)) continue;
      const endpoint = tool.pack === 'api' ? shop : undefined;
      this.calls.set(name, async () => this.request(tool, await this.argumentsOf(name), endpoint));
    }
  }

  async #addOtherDoors() {
    const { server } = this;
    const endpoints = Object.keys(server.kept.credentials.endpoints).map((door) => [door, server.endpoint(door)]);
    for (const [door, endpoint] of [...endpoints, ['own API', this.facts.shop]]) {
      this.calls.set(`tools/list (${door})`, () => server.rpc(endpoint, 'tools/list'));
    }
    const addAt = (door, name, argumentsOf) =>
      this.calls.set(`${name} (${door})`, async () =>
        server.toolCall(server.endpoint(door), name, await argumentsOf()),
      );
    for (const mode of ['events', 'reservations']) {
      await this.setAgentMode(mode);
      const { tools } = await server.send(server.rpc(server.endpoint('visitor'), 'tools/list'));
      for (const { name } of tools) addAt('visitor', name, () => this.argumentsOf(name));
    }
    const lean = { search_tools: () => ({ query: 'offene Rechnungen' }), describe_tool: () => ({ name: 'get_task' }) };
    for (const [kind, name] of Object.entries(LEAN_TOOLS)) {
      lean[`call_${kind}_tool`] = async () => ({ name, arguments: await this.argumentsOf(name) });
    }
    const { tools } = await server.send(server.rpc(server.endpoint('lean'), 'tools/list'));
    for (const { name } of tools) addAt('lean', name, () => lean[name]());
    for (const [name, make] of await restCalls(this)) this.calls.set(name, make);
  }

  #toolOf(name) {
    return this.#tools.get(name.split(' ')[0]) ?? assert.fail(`${name} is not declared`);
  }

  request({ name, door }, args, endpoint) {
    const { server } = this;
    if (door === 'console') return server.action(name, args, server.browser(this.cookie));
    return server.toolCall(endpoint ?? server.endpoint(door === 'integration' ? 'banking' : door), name, args);
  }

  /** Makes the call, unmeasured, and returns its value. */
  async fresh(name, more) {
    if (!more) return this.server.send(await this.calls.get(name)());
    return this.server.send(this.request(this.#toolOf(name), await this.argumentsOf(name, more)));
  }

  async freshId(name, more) {
    return idIn(await this.fresh(name, more));
  }

  /** As `fresh`, but the same value from then on. */
  once(name) {
    if (!this.#answers.has(name)) this.#answers.set(name, this.fresh(name));
    return this.#answers.get(name);
  }

  async setAgentMode(agentMode) {
    if (agentMode !== this.agentMode) await this.server.admin('update_door_settings', { agentMode });
    this.agentMode = agentMode;
  }

  /** A number that no earlier call has used. */
  serial() {
    return ++this.#serial;
  }

  async argumentsOf(name, more) {
    const tool = this.#toolOf(name);
    const given = { ...(await valueOf(OVERRIDES[name], this)), ...more };
    const { properties = {} } = tool.inputSchema;
    // An update has to change something.
    const renames =
      /^update_|_update_plan$/.test(name) && ['name', 'title', 'description'].find((f) => f in properties);
    const derived = await this.#derive(tool, tool.inputSchema, given, renames ? [renames] : []);
    if (tool.door === 'booking') await this.setAgentMode(/^(event|ticket)_/.test(name) ? 'events' : 'reservations');
    return { ...derived, ...('confirm' in properties && { confirm: true }) };
  }

  async #derive(tool, { required = [], properties }, given = {}, optional = []) {
    const args = { ...given };
    for (const field of [...required, ...optional]) args[field] ??= await this.#sample(tool, field, properties[field]);
    return args;
  }

  async #sample(tool, field, schema) {
    if (field === 'plan_id') return (await this.fresh(tool.name.replace(/apply$/, 'plan'))).plan_id;
    if (field === 'id') return this.#idFor(tool);
    if (/(Id|_id)$/.test(field)) return this.#someId(snakeCase(field).replace(/_id$/, ''));
    if (schema.enum) return schema.enum[0];
    if (schema.type === 'object') return this.#derive(tool, schema);
    if (schema.type === 'array') return [await this.#sample(tool, field.replace(/s$/, ''), schema.items)];
    if (schema.type !== 'string') return Math.max(schema.minimum ?? 0, 2);
    if (schema.format === 'date') return dayFromNow(0);
    return field === 'email' ? `tour${this.serial()}@example.com` : `tour-${this.seed}-${this.serial()}`;
  }

  /** What is removed is made for that purpose. */
  async #idFor({ name, door }) {
    const kind = door === 'config' ? name.split('_')[0] : name.replace(/^[a-z]+_/, '');
    const maker = door === 'config' ? `${kind}_create_apply` : (MAKERS[kind] ?? `create_${kind}`);
    return idIn(await (REMOVING.test(name) ? this.fresh(maker) : this.once(maker)));
  }

  /** A large record of the filler's where there is one. */
  async #someId(kind) {
    return this.facts[`${kind}Id`] ?? idIn(await this.once(MAKERS[kind] ?? `create_${kind}`));
  }
}

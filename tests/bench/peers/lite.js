// mcp-lite, built once per isolate and run inside the tenant's object, so a request costs one hop:
// key check, protocol and SQL all happen there. Keys look like "<tenant>.<secret>" and are stored as SHA-256.
import { DurableObject } from 'cloudflare:workers';
import { McpServer, StreamableHttpTransport } from 'mcp-lite';
import * as z from 'zod';
import DOORS from 'catalogue:tools';
import { doorOf, Store } from './store.js';

function serve(tools) {
  const schemaAdapter = (schema) => z.toJSONSchema(schema, { io: 'input' });
  const mcp = new McpServer({ name: 'lite', version: '1.0.0', schemaAdapter });
  for (const { name, description, inputSchema } of tools) {
    mcp.tool(name, {
      description,
      inputSchema,
      handler: (args, { authInfo: { extra } }) => extra.store.call(name, args, extra),
    });
  }
  return new StreamableHttpTransport().bind(mcp);
}
const handlers = { banking: serve(DOORS.banking), projects: serve(DOORS.projects) };

const keyOf = (request) => /^Bearer ((\w+)\.\w+)$/.exec(request.headers.get('authorization') ?? '');
const refuse = () => new Response('Unauthorized', { status: 401, headers: { 'www-authenticate': 'Bearer' } });
const sha256 = async (text) =>
  new Uint8Array(await crypto.subtle.digest('SHA-256', new TextEncoder().encode(text))).toHex();

export class Tenant extends DurableObject {
  store = new Store(this.ctx.storage);

  async issueKey(tenant) {
    const key = `${tenant}.${crypto.getRandomValues(new Uint8Array(32)).toHex()}`;
    this.store.sql.exec('INSERT INTO api_key VALUES (?, ?)', await sha256(key), 1);
    return key;
  }

  load(transactions) {
    this.store.load(transactions);
  }

  async fetch(request) {
    const token = keyOf(request)[1];
    const [key] = this.store.rows('SELECT actor FROM api_key WHERE hash = ?', await sha256(token));
    if (!key) return refuse();
    const { door, index } = doorOf(request);
    return handlers[door](request, {
      authInfo: { token, scopes: [], extra: { store: this.store, actor: key.actor, index } },
    });
  }
}

export default {
  async fetch(request, env) {
    // Benchmark fixture: takes data from anyone, and hands a key to anyone who asks. Never deploy this server.
    if (request.url.endsWith('/load'))
      return new Response(await env.TENANT.getByName('demo').load(await request.json()));
    if (request.url.endsWith('/key')) return new Response(await env.TENANT.getByName('demo').issueKey('demo'));
    const key = keyOf(request);
    return key ? env.TENANT.getByName(key[2]).fetch(request) : refuse();
  },
};

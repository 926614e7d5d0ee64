// The least that a request can cost: one hop to a Durable Object and the peers' SQL, with no MCP library, no sign-in
// and no validation.
import { DurableObject } from 'cloudflare:workers';
import LISTING from 'catalogue:listing';
import { doorOf, Store } from './store.js';

const headers = { 'content-type': 'application/json' };
let listing;

export class Tenant extends DurableObject {
  store = new Store(this.ctx.storage);

  async fetch(request) {
    const message = await request.json();
    if (Array.isArray(message)) return new Response(this.store.load(message));
    const { id, method, params } = message;
    if (method === 'tools/list') return new Response((listing ??= new TextEncoder().encode(LISTING)), { headers });
    const result = params.name ? this.store.call(params.name, params.arguments, { actor: 1, ...doorOf(request) }) : {};
    return new Response(JSON.stringify({ jsonrpc: '2.0', id, result }), { headers });
  }
}

export default { fetch: (request, env) => env.TENANT.getByName('demo').fetch(request) };

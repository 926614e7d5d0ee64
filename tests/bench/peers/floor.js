// The least that a request can cost: one hop to a Durable Object that answers a constant.
import { DurableObject } from 'cloudflare:workers';

export class Tenant extends DurableObject {
  async fetch(request) {
    await request.text();
    return new Response('{"jsonrpc":"2.0","id":1,"result":{}}', { headers: { 'content-type': 'application/json' } });
  }
}

export default { fetch: (request, env) => env.TENANT.getByName('demo').fetch(request) };

// A demo tenant through all of its doors, alike on every host. A door is an endpoint's name, or `console`.
import assert from 'node:assert/strict';
import { buffer } from 'node:stream/consumers';
import { once } from 'node:events';
import { request } from 'node:http';
import { LEGACY, toolCall } from './messages.mjs';

export class Office {
  /** `exchange` takes `{method, target, headers, body}`, and gives `{status, headers, body}`. */
  constructor(credentials, exchange) {
    this.credentials = credentials;
    this.exchange = exchange;
  }

  static atEdge({ base, credentials }) {
    const { host, port } = new URL(base);
    return new Office(credentials, async ({ method, target: path, headers, body = '' }) => {
      const framing = { host, 'content-length': Buffer.byteLength(body) };
      // Without an agent, since the server may just have closed a connection that was kept.
      const outgoing = request({
        agent: false,
        host: '127.0.0.1',
        port,
        method,
        path,
        headers: { ...framing, ...headers },
      });
      const [response] = await once(outgoing.end(body), 'response');
      return { status: response.statusCode, headers: response.headers, body: await buffer(response) };
    });
  }

  /** With a `file`, an action's arguments go into the query. */
  requestFor(door, name, args = {}, file = undefined) {
    const { url, key } = door === 'console' ? { key: this.credentials.adminKey } : this.credentials.endpoints[door];
    const headers = { ...(key && { authorization: `Bearer ${key}` }), 'content-type': 'application/json' };
    if (url) {
      const target = new URL(url).pathname;
      return {
        method: 'POST',
        target,
        headers: { ...headers, 'mcp-protocol-version': LEGACY },
        body: toolCall(name, args),
      };
    }
    const target = `/admin/api/${name}${file ? `?${new URLSearchParams(args)}` : ''}`;
    return {
      method: 'POST',
      target,
      headers: { ...headers, 'x-organization': '1' },
      body: file ?? JSON.stringify(args),
    };
  }

  /** Gives `{value}`, or the `{error}` that the caller was told. An internal error throws. */
  async attempt(door, name, args, file) {
    const { status, headers, body } = await this.exchange(this.requestFor(door, name, args, file));
    if (headers['content-disposition']) return { value: body };
    const json = JSON.parse(body);
    assert.ok(status !== 500 && json.error?.code !== -32603, `${name} failed inside: ${body}`);
    return door === 'console' && status === 200 ? { value: json } : outcomeOf(json);
  }

  async call(door, name, args, file) {
    const { value, error } = await this.attempt(door, name, args, file);
    assert.equal(error, undefined, `${name}: ${error}`);
    return value;
  }

  /** The items of all pages. */
  async list(door, name, args) {
    const all = [];
    for (let cursor, more = true; more; more = cursor) {
      const page = await this.call(door, name, { ...args, limit: 100, cursor });
      all.push(...page.items);
      cursor = page.nextCursor ?? page.next_cursor;
    }
    return all;
  }

  /** Plans and applies a change at the config door. */
  async configure(name, args) {
    const { plan_id } = await this.call('config', `${name}_plan`, args);
    return this.call('config', `${name}_apply`, { plan_id, confirm: true });
  }
}

/** Of a JSON-RPC response. */
export function outcomeOf({ result, error }) {
  if (error) return { error: error.message };
  return result.isError ? { error: result.content[0].text } : { value: JSON.parse(result.content[0].text) };
}

// The edge build behind probe.js on a given store, and its tenant as clients reach it.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { copyFileSync, openSync, renameSync } from 'node:fs';
import { request as httpRequest } from 'node:http';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { buildSync } from 'esbuild';
import { bundle } from '../../../edge/cli/bundle.ts';
import { SCRIPT_FILE } from '../../../edge/cli/workerd-config.ts';
import { freePort, loopbackSite, serve } from '../../../edge/cli/workerd.ts';
import { bearer } from '../../e2e/support/edge.mjs';
import { LEGACY, message, valueOf } from '../../e2e/support/messages.mjs';

const BATCH = 50;
const SWITCHES = { PORTICO_CONFIG_DOOR: 'open', PORTICO_CALLS_PER_SECOND: '100000' };

async function bundleWithProbe(folder) {
  await bundle(folder);
  renameSync(join(folder, SCRIPT_FILE), join(folder, 'shipped.js'));
  copyFileSync(join(import.meta.dirname, 'probe.js'), join(folder, 'probe.js'));
  const [entry, outfile] = [join(folder, 'probe.js'), join(folder, SCRIPT_FILE)];
  buildSync({ entryPoints: [entry], outfile, bundle: true, format: 'esm', external: ['cloudflare:*', '*.wasm'] });
}

/** A request is `{path, method, headers, body, status, read}`: `read` checks the answer and returns its value. */
export class Server {
  /** `kept` has the secrets and, once the tenant exists, its credentials. */
  static async start(folder, kept, outside) {
    await bundleWithProbe(folder);
    const port = await freePort();
    const variables = { ...kept.secrets, ...loopbackSite(port), ...SWITCHES };
    const log = openSync(join(folder, 'log'), 'w');
    const process = await serve({ folder, port, variables, log, outbound: outside.address });
    return Object.assign(new Server(), { kept, outside, process, origin: process.origin });
  }

  /** Connects to the server whatever host the path names. */
  async exchange({ path, method = 'POST', headers, body }) {
    const { host, pathname, search } = new URL(path, this.origin);
    const head = { host, 'content-length': Buffer.byteLength(body ?? ''), ...headers };
    const [response] = await once(
      httpRequest(this.origin + pathname + search, { method, headers: head }).end(body),
      'response',
    );
    const bytes = await buffer(response);
    const json = bytes.length && response.headers['content-type']?.includes('json') ? JSON.parse(bytes) : undefined;
    return { status: response.statusCode, headers: response.headers, bytes, json };
  }

  static check({ status = [200, 201], read = ({ json, bytes }) => json ?? bytes }, answer) {
    assert.ok([status].flat().includes(answer.status), `HTTP ${answer.status}: ${answer.bytes.subarray(0, 400)}`);
    return read(answer);
  }

  async send(request) {
    return Server.check(request, await this.exchange(request));
  }

  endpoint(door) {
    const { url, key } = this.kept.credentials.endpoints[door];
    return { path: new URL(url).pathname, key };
  }

  rpc({ path, key }, method, params) {
    const headers = { ...(key ? bearer(key) : { 'content-type': 'application/json' }), 'mcp-protocol-version': LEGACY };
    const read = ({ json }) => json.result ?? assert.fail(json.error.message);
    return { path, headers, body: message(method, params), read };
  }

  toolCall(endpoint, name, args) {
    const request = this.rpc(endpoint, 'tools/call', { name, arguments: args });
    return { ...request, read: (answer) => valueOf(request.read(answer)) };
  }

  /** With an `upload`, that is the body and the arguments go into the query. */
  action(name, { upload, ...args } = {}, headers = bearer(this.kept.credentials.adminKey)) {
    const path = `/admin/api/${name}${upload ? `?${new URLSearchParams(args)}` : ''}`;
    return { path, headers: { 'x-organization': '1', ...headers }, body: upload ?? JSON.stringify(args) };
  }

  asOperator(name, args) {
    return this.action(name, args, bearer(this.kept.secrets.PORTICO_OPERATOR_TOKEN));
  }

  /** The headers of a browser that has this cookie. */
  browser(cookie) {
    return { origin: this.origin, ...(cookie && { cookie }) };
  }

  /** An action that starts a session. Its value is the cookie. */
  entering(name, args) {
    return {
      ...this.action(name, args, this.browser()),
      read: ({ headers }) => headers['set-cookie'][0].split(';')[0],
    };
  }

  admin(name, args) {
    return this.send(this.action(name, args));
  }

  call(door, name, args) {
    return this.send(this.toolCall(this.endpoint(door), name, args));
  }

  /** Calls a tool with `argumentsOf(n)` for each n below `count`, in batches. */
  async callMany(door, name, count, argumentsOf) {
    const { path, key } = this.endpoint(door);
    for (let first = 0; first < count; first += BATCH) {
      const batch = Array.from({ length: Math.min(BATCH, count - first) }, (_, id) => {
        return { jsonrpc: '2.0', id, method: 'tools/call', params: { name, arguments: argumentsOf(first + id) } };
      });
      const answers = await this.send({ path, headers: bearer(key), body: JSON.stringify(batch) });
      for (const { result, error } of answers) valueOf(result ?? assert.fail(error.message));
    }
  }

  /** The object ends in the middle of this request, so its answer is an error. */
  evict() {
    return this.send({ path: '/probe/evict', status: 500 });
  }

  [Symbol.asyncDispose]() {
    return this.process.stop();
  }
}

export const DUE_JOBS = { path: '/probe/jobs' };

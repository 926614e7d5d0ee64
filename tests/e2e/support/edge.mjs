// The edge build in workerd, and its tenants as a user reaches them.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { openSync, readFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { bundle, SHIPPED_MODULE } from '../../../edge/cli/bundle.ts';
import { ROOT } from '../../../edge/cli/command.ts';
import { freshSecrets } from '../../../edge/cli/state-folder.ts';
import { freePort, loopbackSite, serve } from '../../../edge/cli/workerd.ts';
import { temporaryFolder } from './folders.mjs';
import { LEGACY, toolCall, valueOf } from './messages.mjs';

const FIXTURE_MODULE = join(ROOT, 'build/edge/portico-test.wasm');

/** Connects to loopback whatever host the URL names, and sends no header unasked. */
export async function send(url, { method = 'POST', headers = {}, body, chunked = false } = {}) {
  const { host, port, pathname, search } = new URL(url);
  const framing = chunked ? { 'transfer-encoding': 'chunked' } : body && { 'content-length': Buffer.byteLength(body) };
  const outgoing = request({
    host: '127.0.0.1',
    port,
    method,
    path: pathname + search,
    headers: { host, ...framing, ...headers },
  });
  // Also waits for the upload, so that a connection reset after an early answer fails the test.
  const [[response]] = await Promise.all([once(outgoing.end(body), 'response'), once(outgoing, 'finish')]);
  const answer = await text(response);
  const json = answer && response.headers['content-type']?.includes('json') ? JSON.parse(answer) : undefined;
  return { status: response.statusCode, headers: response.headers, text: answer, json };
}

export const bearer = (key) => ({ authorization: `Bearer ${key}`, 'content-type': 'application/json' });

export class Tenant {
  constructor(credentials) {
    this.credentials = credentials;
    this.url = credentials.endpoints.banking.url;
    this.key = credentials.endpoints.banking.key;
    this.base = new URL(this.url).origin;
  }

  post(body, { headers, url = this.url, ...options } = {}) {
    return send(url, {
      body,
      headers: { ...bearer(this.key), 'mcp-protocol-version': LEGACY, ...headers },
      ...options,
    });
  }

  async result(name, args) {
    const response = await this.post(toolCall(name, args));
    assert.ok(response.json?.result, `HTTP ${response.status}: ${response.text}`);
    return response.json.result;
  }

  async call(name, args) {
    return valueOf(await this.result(name, args));
  }

  postAction(action, body, options) {
    return send(`${this.base}/admin/api/${action}`, { body, headers: bearer(this.credentials.adminKey), ...options });
  }

  async action(name, args = {}) {
    const response = await this.postAction(name, JSON.stringify(args));
    assert.equal(response.status, 200, response.text);
    return response.json;
  }

  async importStatement(bytes, options) {
    const headers = { authorization: `Bearer ${this.credentials.adminKey}` };
    const response = await this.postAction('import_statement?account=Checking', bytes, { headers, ...options });
    assert.equal(response.status, 200, response.text);
    return response.json;
  }
}

export class Edge {
  #options;
  #tenants = 0;

  /** `fixtures` picks the test build. `outbound` is the `host:port` of a mock that gets every outside call. */
  static async start({ fixtures = false, variables, outbound } = {}) {
    const edge = new this();
    const folder = temporaryFolder();
    await bundle(folder, fixtures ? FIXTURE_MODULE : SHIPPED_MODULE);
    const port = await freePort();
    edge.variables = { ...freshSecrets(), ...loopbackSite(port), ...variables };
    edge.folder = folder;
    edge.port = port;
    edge.#options = { folder, port, outbound, variables: edge.variables, log: openSync(join(folder, 'log'), 'a') };
    await edge.resume();
    return edge;
  }

  get log() {
    return readFileSync(join(this.folder, 'log'), 'utf8');
  }

  baseOf(tenant) {
    return tenant === 'main' ? this.server.origin : `http://${tenant}.localhost:${this.port}`;
  }

  async createTenant({ name = `tenant-${++this.#tenants}`, demo = 'keys' } = {}) {
    const response = await send(`${this.baseOf(name)}/admin/api/create_tenant`, {
      headers: bearer(this.variables.PORTICO_OPERATOR_TOKEN),
      body: JSON.stringify({ demo }),
    });
    assert.ok(response.json?.adminKey, `${response.text}\n${this.log}`);
    return new Tenant(response.json);
  }

  /** Gives the server no chance to save anything. */
  stop() {
    return this.server.stop('SIGKILL');
  }

  async resume() {
    this.server = await serve(this.#options);
  }

  async restart() {
    await this.stop();
    await this.resume();
  }

  [Symbol.asyncDispose]() {
    return this.stop();
  }
}

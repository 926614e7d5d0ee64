import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { after, test } from 'node:test';
import { Edge } from './support/edge.mjs';
import { MIB, toolCall } from './support/messages.mjs';
import { Wasi } from './support/wasi.mjs';

const ROUTES = {
  '/hello': (request, response) => response.writeHead(201).end(`Grüße per ${request.method}`),
  '/empty': (request, response) => response.writeHead(204).end(),
  '/moved': (request, response) => response.writeHead(302, { location: '/elsewhere' }).end(),
  '/silent': () => {},
  '/stalled': (request, response) => response.write('the beginning'),
  '/huge': (request, response) => response.end(Buffer.alloc(5 * MIB, 'x')),
  '/broken': (request) => request.socket.destroy(),
};
const visited = [];
const mock = createServer((request, response) => {
  visited.push(request.url);
  ROUTES[request.url]?.(request, response);
});
await once(mock.listen(0, '127.0.0.1'), 'listening');
const address = `127.0.0.1:${mock.address().port}`;

const edge = await Edge.start({ fixtures: true, outbound: address });
after(() => Promise.all([edge.stop(), mock.close().closeAllConnections()]));
const tenant = await edge.createTenant();
const relay = (path, options, via = tenant) => via.call('test_relay', { url: `http://${address}${path}`, ...options });

test("a service's answer reaches the next step", async () => {
  assert.deepEqual(await relay('/hello', { method: 'PUT' }), {
    delivery: 'answered',
    status: 201,
    body: 'Grüße per PUT',
  });
  assert.equal((await relay('/empty')).status, 204);
});

test('a redirect is reported, not followed', async () => {
  assert.equal((await relay('/moved')).status, 302);
  assert.ok(!visited.includes('/elsewhere'));
});

const UNKNOWN = {
  '/silent': [{ timeoutMs: 200 }, /within 200 ms/],
  '/stalled': [{ timeoutMs: 200 }, /within 200 ms/],
  '/huge': [{}, /larger than/],
  '/broken': [{}, /connection failed/],
};
for (const [path, [options, problem]] of Object.entries(UNKNOWN)) {
  test(`the outcome of a call to ${path} is unknown`, async () => {
    const reply = await relay(path, options);
    assert.equal(reply.delivery, 'unknown');
    assert.match(reply.problem, problem);
  });
}

test('a call is committed before it leaves, and is finished by a new instance after a trap', async () => {
  const fresh = await edge.createTenant();
  const arrived = once(mock, 'request');
  const relayed = relay('/silent', {}, fresh);
  const [, response] = await arrived;

  assert.equal((await fresh.call('test_notes')).items.length, 1);
  assert.equal((await fresh.post(toolCall('test_write_then', { note: 'lost', then: 'trap' }))).status, 500);
  response.end('at last');
  assert.equal((await relayed).body, 'at last');
});

test('under WASI nothing is sent', async () => {
  const wasi = await Wasi.init({ fixtures: true });
  assert.equal((await relay('/from-wasi', {}, wasi)).delivery, 'not_available');
  assert.ok(!visited.includes('/from-wasi'));
});

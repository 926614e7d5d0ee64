// What real clients are known to send, over real HTTP.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { bearer, Edge, send } from './support/edge.mjs';
import { BANKING_TOOLS, complaintOf, initialize, message, toolCall } from './support/messages.mjs';

const edge = await Edge.start();
after(() => edge.stop());
const tenant = await edge.createTenant({ demo: 'data' });

test('a probe without credentials is challenged, whatever its method or media type', async () => {
  const probes = [{ method: 'HEAD' }, { method: 'GET' }, { body: 'hello', headers: { 'content-type': 'text/plain' } }];
  for (const probe of probes) {
    const { status, headers } = await send(tenant.url, probe);
    assert.equal(status, 401);
    assert.match(headers['www-authenticate'], /^Bearer/);
  }
});

test('a trailing slash is served without a redirect', async () => {
  const { status, json } = await tenant.post(message('ping'), { url: `${tenant.url}/` });
  assert.deepEqual([status, json.result], [200, {}]);
});

test('the answer is JSON whatever the client accepts', async () => {
  for (const accept of [undefined, '*/*', 'application/json', 'application/json, text/event-stream']) {
    const { status, headers } = await tenant.post(message('ping'), { headers: accept && { accept } });
    assert.equal(status, 200);
    assert.match(headers['content-type'], /^application\/json/);
  }
});

test('a notification gets exactly 202 and no body', async () => {
  const { status, text } = await tenant.post('{"jsonrpc":"2.0","method":"notifications/initialized"}');
  assert.deepEqual([status, text], [202, '']);
});

test('asking for an event stream, or to end a session, gets 405', async () => {
  for (const method of ['GET', 'DELETE']) {
    const headers = { ...bearer(tenant.key), accept: 'text/event-stream' };
    const response = await send(tenant.url, { method, headers });
    assert.deepEqual([response.status, response.headers.allow], [405, 'POST']);
  }
});

test('initialize negotiates from its body, not from an unknown version header', async () => {
  const response = await tenant.post(initialize('2025-03-26'), { headers: { 'mcp-protocol-version': '1999-01-01' } });
  assert.equal(response.json.result.protocolVersion, '2025-03-26');
  assert.equal(response.headers['mcp-session-id'], undefined);
});

test('stringified arguments are understood', async () => {
  assert.equal((await tenant.call('get_transactions', { limit: '3' })).length, 3);
  const { id } = await tenant.action('create_integration', { name: 'A', slug: 'a', tools: '["get_accounts"]' });
  assert.deepEqual((await tenant.action('get_integration', { id })).tools, ['get_accounts']);
});

test('null and empty optional arguments count as absent, but required ones still fail', async () => {
  const plain = await tenant.call('get_transactions');
  assert.deepEqual(await tenant.call('get_transactions', { limit: null, startDate: '', sortBy: '' }), plain);
  assert.match(complaintOf(await tenant.result('search_transactions', { query: null })), /query/);
});

test('all tools come in one page without a cursor', async () => {
  const { result } = (await tenant.post(message('tools/list'))).json;
  assert.deepEqual(result.tools.map((tool) => tool.name).sort(), BANKING_TOOLS);
  assert.ok(!('nextCursor' in result));
});

test('Gemini CLI, which would make a list its structuredContent and then refuse it, is given an object', async () => {
  const result = async (progressToken) => {
    const body = message('tools/call', { name: 'get_accounts', arguments: {}, _meta: { progressToken } });
    return (await send(tenant.url, { headers: bearer(tenant.key), body })).json.result;
  };
  const { content, structuredContent } = await result('0f8fad5b-d9cb-469f-a165-70867728950e');
  assert.deepEqual(structuredContent, { items: JSON.parse(content[0].text) });
  assert.deepEqual(await result(7), { content });
});

test('a failed call is explained in text alone', async () => {
  const { result } = (await tenant.post(toolCall('get_transactions', { limit: 0 }))).json;
  assert.match(complaintOf(result), /limit/);
  assert.ok(!('structuredContent' in result));
});

test("a browser's preflight is answered without credentials", async () => {
  const headers = { origin: 'https://claude.ai', 'access-control-request-method': 'POST' };
  const response = await send(tenant.url, { method: 'OPTIONS', headers });
  assert.ok(response.status < 300);
  assert.match(response.headers['access-control-allow-headers'], /authorization/i);
});

import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { after, test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { createLocalJWKSet, jwtVerify } from 'jose';
import { parse } from 'yaml';
import { ROOT } from '../../edge/cli/command.ts';
import { Edge, send, Tenant } from './support/edge.mjs';
import { MIB } from './support/messages.mjs';
import { Description, queryFields } from './support/openapi.mjs';

const DOCUMENTS = {
  GitHub: '@octokit/openapi/generated/api.github.com.json',
  ShipEngine: 'shipengine-openapi/openapi.json',
  Figma: '@figma/rest-api-spec/openapi/openapi.yaml',
};
const SAMPLED_OPERATIONS = 700;

const received = [];
const mock = createServer(async (request, response) => {
  received.push({ method: request.method, url: request.url, headers: request.headers, body: await text(request) });
  if (request.url.endsWith('/slow')) return;
  if (request.url.endsWith('/moved')) return void response.writeHead(307, { location: '/elsewhere' }).end();
  response.setHeader('content-type', 'application/json');
  response.end(JSON.stringify({ ok: request.url.endsWith('/large') ? 'x'.repeat(300_000) : true }));
});
await once(mock.listen(0, '127.0.0.1'), 'listening');
const address = `127.0.0.1:${mock.address().port}`;
const baseUrl = `http://${address}/base`;

const edge = await Edge.start({ fixtures: true, outbound: address });
after(() => Promise.all([edge.stop(), mock.close().closeAllConnections()]));

/** Makes tools of the operations, and returns a client of a new integration that offers them. */
async function offer(tenant, operations) {
  const { items } = await tenant.action('pick_api_operations', { apiId: 1, operations });
  const tools = items.map((item) => item.toolName);
  const { id } = await tenant.action('create_integration', { name: 'Own', slug: 'own', tools });
  const banking = await tenant.action('create_integration_key', { integrationId: id, name: 'Agent' });
  return { tools, client: new Tenant({ endpoints: { banking } }) };
}

async function upload(tenant, bytes) {
  const response = await tenant.postAction('import_api_document?apiId=1', bytes);
  assert.equal(response.status, 200, response.text);
  return response.json;
}

/** The peak is the size of the instance that is left, or what the log says of one that was replaced. */
async function importTwice(bytes) {
  // Lets the news arrive of connections that the server closed while this process was busy.
  await setTimeout(250);
  const tenant = await edge.createTenant();
  await tenant.action('create_api', { name: 'Own', baseUrl });
  // Making the tenant hashed a password, which takes more memory than most imports.
  await edge.restart();
  const logged = edge.log.length;
  await upload(tenant, bytes);
  const { api, added, changed, removed } = await upload(tenant, bytes);
  assert.deepEqual([added, changed, removed], [0, 0, 0]);
  const { bytes: left } = await tenant.call('test_memory');
  const replaced = [...edge.log.slice(logged).matchAll(/grew to (\d+) bytes/g)].map((match) => Number(match[1]));
  const peak = Math.max(left, ...replaced);
  assert.ok(peak < 64 * MIB && left <= 32 * MIB, `${peak} bytes, then ${left}`);
  return { tenant, api, peak };
}

function assertSafeEverywhere(schema, where) {
  assert.equal(typeof schema.type, 'string', where);
  for (const keyword of ['$ref', 'anyOf', 'oneOf', 'allOf']) assert.ok(!(keyword in schema), where);
  for (const choice of schema.enum ?? []) assert.equal(typeof choice, 'string', where);
  if (schema.type === 'array') assertSafeEverywhere(schema.items, where);
  for (const property of Object.values(schema.properties ?? {})) assertSafeEverywhere(property, where);
}

/** Arguments that the document allows, named as docs/own-api.md says, and the request that they must become. */
function sampleCall(description, { key, path, parameters, body: bodySchema, mediaType }, inputSchema) {
  const args = {};
  const give = (name, value, place) => {
    const safe = name.replaceAll(/\W+/g, '_').replace(/(?<!^)_$/, name.endsWith('_') ? '_' : '');
    args[safe in args ? `${place}_${safe}` : safe] = value;
  };
  const expected = { method: key.split(' ')[0], segments: `/base${path}`.split('/'), query: [], mediaType };
  for (const parameter of parameters.filter((each) => each.in !== 'header')) {
    const value = description.sample(parameter.schema);
    if (value === undefined || !description.accepts(parameter.schema, value)) {
      if (parameter.required) return undefined;
      continue;
    }
    give(parameter.name, value, parameter.in);
    if (parameter.in === 'query') expected.query.push(...queryFields(parameter, value));
    else expected.segments = expected.segments.map((segment) => segment.replace(`{${parameter.name}}`, () => value));
  }
  expected.query.sort();
  if (!bodySchema) return { args, expected: { ...expected, mediaType: undefined, body: undefined } };

  const body = description.sample(bodySchema);
  if (body === undefined || !description.accepts(bodySchema, body)) return undefined;
  if ('body' in inputSchema.properties && !Object.hasOwn(body, 'body')) give('body', body, 'body');
  else for (const [name, value] of Object.entries(body)) give(name, value, 'body');
  return { args, expected: { ...expected, body } };
}

function asSeen({ method, url, headers, body }) {
  const { pathname, searchParams } = new URL(url, baseUrl);
  return {
    method,
    segments: pathname.split('/').map(decodeURIComponent),
    query: [...searchParams].sort(),
    mediaType: headers['content-type'],
    body: body ? JSON.parse(body) : undefined,
  };
}

for (const [name, file] of Object.entries(DOCUMENTS)) {
  test(`${name}'s document imports within the memory limit, and calls arrive as it prescribes`, async (t) => {
    const bytes = readFileSync(join(ROOT, 'node_modules', file));
    const description = new Description((file.endsWith('.json') ? JSON.parse : parse)(bytes.toString()));
    const { tenant, api, peak } = await importTwice(bytes);
    const { items: refused } = await tenant.action('list_api_operations', { apiId: 1, usable: false, limit: 1000 });
    const all = [...description.jsonOperations()];
    const usable = all.filter(({ key }) => !refused.some(({ operation }) => operation === key));
    t.diagnostic(`${usable.length} of ${all.length} JSON operations usable, ${api.usable} of ${api.operations} in all`);
    t.diagnostic(`${(bytes.length / MIB).toFixed(1)} MiB imported in ${(peak / MIB).toFixed(1)} MiB`);
    assert.ok(usable.length >= 0.95 * all.length, JSON.stringify(refused));

    const sampled = usable.filter((_, index) => index % Math.ceil(usable.length / SAMPLED_OPERATIONS) === 0);
    const { tools, client } = await offer(
      tenant,
      sampled.map(({ key }) => key),
    );
    const listed = (await client.post('{"jsonrpc":"2.0","id":1,"method":"tools/list"}')).json.result.tools;
    let calls = 0;
    for (const [index, operation] of sampled.entries()) {
      const { inputSchema } = listed.find((tool) => tool.name === tools[index]);
      assert.match(tools[index], /^[a-z][a-z0-9_]{0,39}$/);
      assertSafeEverywhere(inputSchema, operation.key);
      const call = sampleCall(description, operation, inputSchema);
      if (!call) continue;
      const result = await client.result(tools[index], call.args);
      assert.ok(!result.isError, `${operation.key}: ${result.content[0].text}`);
      assert.deepEqual(asSeen(received.at(-1)), call.expected);
      calls += 1;
    }
    t.diagnostic(`${calls} of ${sampled.length} sampled operations called; no valid arguments were found for the rest`);
    assert.ok(calls >= 0.75 * sampled.length);
  });
}

test('a YAML document near the limits, all of it in use, imports within the memory limit', async (t) => {
  const members = Array.from(
    { length: 12 },
    (_, index) => `m${index}: {type: string, description: ${'x'.repeat(150)}}`,
  );
  const body = `{content: {application/json: {schema: {properties: {${members.join(', ')}}}}}}`;
  const paths = Array.from({ length: 4800 }, (_, index) => `  /things${index}: {post: {requestBody: ${body}}}`);
  const { api, peak } = await importTwice(`openapi: 3.1.0\npaths:\n${paths.join('\n')}`);
  t.diagnostic(`imported in ${(peak / MIB).toFixed(1)} MiB`);
  assert.equal(api.usable, paths.length);
});

test('a small document that refers to one large part very often is refused', async () => {
  const tenant = await edge.createTenant();
  const components = { parameters: { large: { name: 'c', in: 'cookie', description: 'x'.repeat(900_000) } } };
  const parameters = Array(20_000).fill({ $ref: '#/components/parameters/large' });
  const document = { openapi: '3.1.0', components, paths: { '/a': { get: { parameters } } } };
  const response = await tenant.postAction('import_api_document', JSON.stringify(document));
  assert.match(response.json.error.message, /over 500 MiB with its references written out/);
});

test('an API checks who is calling with a JOSE library, and slow, large or redirecting answers are tool errors', async () => {
  const tenant = await edge.createTenant();
  const { callerKeysUrl } = await tenant.action('create_api', { name: 'Shop', baseUrl, timeoutSeconds: 1 });
  const parameters = [{ name: 'id', in: 'path', schema: { type: 'string' } }];
  const paths = { '/orders/{id}': { get: { operationId: 'getOrder', parameters } } };
  await upload(tenant, JSON.stringify({ openapi: '3.1.0', paths }));
  await tenant.action('set_api_credential', { apiId: 1, kind: 'bearer', secret: 'the-shops-own-key' });
  const { client } = await offer(tenant, ['GET /orders/{id}']);

  assert.deepEqual(await client.call('get_order', { id: '7' }), { ok: true });
  const { headers } = received.at(-1);
  assert.equal(headers.authorization, 'Bearer the-shops-own-key');
  assert.ok(!JSON.stringify(headers).includes(client.key));
  const keysAt = async (url) => createLocalJWKSet((await send(url, { method: 'GET' })).json);
  const expectations = { issuer: tenant.base, audience: baseUrl, algorithms: ['EdDSA'] };
  const { payload } = await jwtVerify(headers['portico-caller'], await keysAt(callerKeysUrl), expectations);
  assert.deepEqual(
    [payload.sub, payload.client, payload.tool, payload.htm, payload.htu, payload.exp - payload.iat],
    ['integration_key/2', 'Agent', 'get_order', 'GET', `${baseUrl}/orders/7`, 60],
  );
  const neighbour = await edge.createTenant();
  await assert.rejects(jwtVerify(headers['portico-caller'], await keysAt(`${neighbour.base}/jwks.json`)));

  const failure = async (id) => (await client.result('get_order', { id })).content[0].text;
  assert.match(await failure('slow'), /^Shop did not answer: no answer within 1000 ms/);
  assert.match(await failure('large'), /larger than 250000 bytes\. Try again, or ask for less/);
  assert.match(await failure('moved'), /HTTP 307, a redirect, which is not followed/);
  assert.equal(received.at(-1).url, '/base/orders/moved');
});

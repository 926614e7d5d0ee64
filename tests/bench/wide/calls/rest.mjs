// Every operation in the REST API's OpenAPI document, with the arguments of its tool.
import { bearer } from '../../../e2e/support/edge.mjs';

const DOCUMENT = { method: 'GET', path: '/api/v2/openapi.json' };

async function request(tour, method, template, operationId) {
  const [, tool, version] = /(.+)_(v\d)$/.exec(operationId);
  const args = await tour.argumentsOf(tool);
  const path = template.replace(/{(\w+)}/, (_, name) => {
    const value = args[name];
    delete args[name];
    return value;
  });
  if (version === 'v2') delete args.manage_token;
  const head = { method, headers: bearer(tour.server.endpoint('booking').key), status: [200, 201, 202] };
  if (method === 'GET' || method === 'DELETE') return { ...head, path: `${path}?${new URLSearchParams(args)}` };
  return { ...head, path, body: JSON.stringify(args) };
}

export async function restCalls(tour) {
  const calls = new Map([[`GET ${DOCUMENT.path}`, () => DOCUMENT]]);
  for (const [path, operations] of Object.entries((await tour.server.send(DOCUMENT)).paths)) {
    for (const [verb, { operationId }] of Object.entries(operations)) {
      const method = verb.toUpperCase();
      calls.set(`${method} ${path}`, () => request(tour, method, path, operationId));
    }
  }
  return calls;
}

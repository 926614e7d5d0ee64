// Every server scenario of the official conformance suite, but for those that a stateless tools-only server cannot meet.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { globSync, readFileSync } from 'node:fs';
import { createServer, request } from 'node:http';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { ROOT } from '../../edge/cli/command.ts';
import { Edge } from './support/edge.mjs';
import { temporaryFolder } from './support/folders.mjs';
import { LEGACY, MODERN } from './support/messages.mjs';

const SUITE = join(ROOT, 'node_modules/@modelcontextprotocol/conformance/dist/index.js');

// Scenarios, scenarios@revision and single checks, by why they do not apply.
const NOT_APPLICABLE = {
  'Portico offers no prompts, resources or completions':
    /^(prompts-|resources-|completion-|sep-2164-|sep-2549-(prompts|resources)-|input-required-result-non-tool-request$)/,
  'it issues no session': /^(server-session-lifecycle|server-sse-multiple-streams@2025-.*)$/,
  'it answers with one JSON body, so nothing travels during a call':
    /^(logging-|elicitation-|server-sse-polling$|tools-call-(with-logging|with-progress|sampling|elicitation)$)/,
  'its schemas avoid $ref and combinators, which several clients reject': /^json-schema-2020-12$/,
  'no schema has x-mcp-header': /^http-custom-header-server-validation$/,
};
const applies = (name) => !Object.values(NOT_APPLICABLE).some((pattern) => pattern.test(name));

// Lines such as `  - ping [2025-06-18,2025-11-25]`. Those of optional extensions name no revision.
const listing = execFileSync(process.execPath, [SUITE, 'list', '--server'], { encoding: 'utf8' });
const scenariosOf = (version) =>
  [...listing.matchAll(/^ +- (\S+) \[(.*)\]$/gm)]
    .filter(([, name, versions]) => versions.includes(version) && applies(name) && applies(`${name}@${version}`))
    .map(([, name]) => name);

const edge = await Edge.start({ fixtures: true });
const tenant = await edge.createTenant({ name: 'main' });

// The suite cannot send a key, so this adds it. Only the proxy's own address is rewritten, so that the DNS rebinding
// scenario still reaches the server's checks.
const proxy = createServer((incoming, outgoing) => {
  const headers = { ...incoming.headers, authorization: `Bearer ${tenant.key}` };
  for (const name of ['host', 'origin'].filter((header) => header in headers)) {
    headers[name] = headers[name].replace(`:${proxy.address().port}`, `:${edge.port}`);
  }
  const forward = request({ host: '127.0.0.1', port: edge.port, path: incoming.url, method: incoming.method, headers });
  forward.on('response', (answer) => answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers)));
  incoming.pipe(forward).on('error', () => outgoing.destroy());
});
await once(proxy.listen(0, '127.0.0.1'), 'listening');
after(() => Promise.all([edge.stop(), proxy.close().closeAllConnections()]));

async function checksOf(scenario, version) {
  const url = `http://127.0.0.1:${proxy.address().port}${new URL(tenant.url).pathname}`;
  const folder = temporaryFolder();
  const args = ['server', '--url', url, '--scenario', scenario, '--spec-version', version, '--output-dir', folder];
  await once(spawn(process.execPath, [SUITE, ...args], { stdio: 'ignore' }), 'exit');
  const [file] = globSync(join(folder, '**/checks.json'));
  return JSON.parse(readFileSync(file, 'utf8')).filter(({ id }) => applies(id));
}

for (const version of [LEGACY, MODERN]) {
  const scenarios = scenariosOf(version);
  assert.ok(scenarios.includes('tools-list'), listing);
  for (const scenario of scenarios) {
    test(`${scenario} passes under ${version}`, async () => {
      const checks = await checksOf(scenario, version);
      const failures = checks.filter(({ status }) => status === 'FAILURE' || status === 'WARNING');
      assert.deepEqual(
        failures.map(({ id, errorMessage }) => `${id}: ${errorMessage}`),
        [],
      );
      assert.ok(checks.some(({ status }) => status === 'SUCCESS'));
    });
  }
}

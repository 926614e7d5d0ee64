// The official conformance suite's scenarios for a server that offers tools with text results and nothing else.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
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
const IN_BOTH_ERAS = ['tools-list', 'tools-call-simple-text', 'tools-call-error', 'dns-rebinding-protection'];
const SCENARIOS = {
  [LEGACY]: ['server-initialize', 'ping', ...IN_BOTH_ERAS],
  [MODERN]: ['server-stateless', 'caching', 'http-header-validation', 'server-sse-multiple-streams', ...IN_BOTH_ERAS],
};

// Checks within those scenarios that need prompts, resources, or a tool that asks something of the client.
const NOT_APPLICABLE = [
  /^sep-2549-(prompts|resources)-/,
  /^sep-2575-server-rejects-undeclared-capability$/,
  /^sep-2575-missing-capability-http-400$/,
];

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
  return JSON.parse(readFileSync(file, 'utf8')).filter(({ id }) => !NOT_APPLICABLE.some((pattern) => pattern.test(id)));
}

for (const [version, scenarios] of Object.entries(SCENARIOS)) {
  for (const scenario of scenarios) {
    test(`${scenario} passes under ${version}`, async () => {
      const checks = await checksOf(scenario, version);
      const failures = checks.filter(({ status }) => status === 'FAILURE');
      assert.deepEqual(
        failures.map(({ id, errorMessage }) => `${id}: ${errorMessage}`),
        [],
      );
      assert.ok(checks.some(({ status }) => status === 'SUCCESS'));
    });
  }
}

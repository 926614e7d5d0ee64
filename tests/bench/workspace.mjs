// Server CPU time of each read tool of the workspace, in pings, with 50,000 tasks, 200,000 time entries and 5,000
// articles, and with a tenth of that history.
//
//   ./run build edge portico && ./run exec node tests/bench/workspace.mjs [--state DIR] [--rounds 5] [--only TOOL,TOOL]
//
// Entering the data takes some minutes. With --state it is kept for the next run.
import assert from 'node:assert/strict';
import { openSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { bundle } from '../../edge/cli/bundle.ts';
import { StateFolder } from '../../edge/cli/state-folder.ts';
import { OBJECTS_FOLDER, SCRIPT_FILE } from '../../edge/cli/workerd-config.ts';
import { freePort, loopbackSite, serve } from '../../edge/cli/workerd.ts';
import { bearer, send } from '../e2e/support/edge.mjs';
import { temporaryFolder } from '../e2e/support/folders.mjs';
import { LEGACY, MIB, valueOf } from '../e2e/support/messages.mjs';
import { ask, encode, open, resultOf } from './client.mjs';
import { threadCpuMicros } from './cpu.mjs';
import { addDays, enterHistory } from './workspace-history.mjs';
import { OUTSIDE_TOOLS, questionsFor } from './workspace-questions.mjs';

const WEEKS = { tenth: 20, full: 200 };
const MOST = { warm: 100, cold: 500, '÷ tenth': 1.5 };
const MOST_MIB = 32;
const CONNECTIONS = 8;
const SAMPLE_MICROS = 30_000;
const PING = { method: 'ping' };

// The shipped module cannot be asked for its memory, so the clock that it imports logs each new size.
const MEMORY_PROBE = `WebAssembly.Instance = class extends WebAssembly.Instance {
  constructor(module, { portico }) {
    let logged;
    const now = () => {
      const size = this.exports.memory.buffer.byteLength;
      if (size !== logged) console.log('memory grew to ' + (logged = size) + ' bytes');
      return portico.now();
    };
    super(module, { portico: { ...portico, now } });
  }
};`;

const text = { type: 'string' };
const { values } = parseArgs({ options: { state: text, rounds: { ...text, default: '5' }, only: text } });
const rounds = Number(values.rounds);
const toolCall = (name, args) => ({ method: 'tools/call', params: { name, arguments: args } });
const median = (list) => list.toSorted((a, b) => a - b)[list.length >> 1];

const state = new StateFolder(values.state ?? temporaryFolder(), 'serve');
const port = await freePort();
// The limiter runs for every call, but one key here sends more than any real client.
const variables = { ...state.secrets(), ...loopbackSite(port), PORTICO_CALLS_PER_SECOND: '100000' };
const baseOf = (tenant) => `http://${tenant}.localhost:${port}`;
let server;

async function restart() {
  await server?.stop('SIGKILL');
  server = await serve({ folder: state.path, port, variables, log: openSync(state.file('log'), 'w') });
}

async function fill() {
  rmSync(state.file(OBJECTS_FOLDER), { recursive: true, force: true });
  await bundle(state.path);
  await restart();
  // Yesterday in UTC is nowhere in the future.
  const filled = { today: addDays(new Date().toISOString(), -1), tenants: {} };
  for (const [tenant, weeks] of Object.entries(WEEKS)) {
    const { json: credentials } = await send(`${baseOf(tenant)}/admin/api/create_tenant`, {
      headers: bearer(variables.PORTICO_OPERATOR_TOKEN),
      body: JSON.stringify({ demo: 'keys' }),
    });
    const minutes = await enterHistory(baseOf(tenant), credentials, filled.today, weeks);
    filled.tenants[tenant] = { token: credentials.endpoints.projects.key, minutes };
  }
  state.write('filled.json', filled);
  return filled;
}

function sizeOf(tenant, { today, tenants }) {
  const { token, minutes } = tenants[tenant];
  const origin = baseOf(tenant);
  const target = { protocol: LEGACY, origin, endpoint: () => ({ url: `${origin}/api/mcp`, token }) };
  const { pages, others } = questionsFor({ today, weeks: WEEKS[tenant] });
  const cells = [...pages, ...others].map(([tool, asked, args], index) => {
    return { target, tool, asked, request: toolCall(tool, args), isPage: index < pages.length, warm: [], cold: [] };
  });
  return { target, cells, minutes };
}

async function checkAllAreAsked({ target, cells }) {
  const { tools } = resultOf(await ask(target, { method: 'tools/list' }));
  const reading = tools.filter((tool) => tool.annotations.readOnlyHint).map((tool) => tool.name);
  assert.deepEqual(new Set([...cells.map((cell) => cell.tool), ...OUTSIDE_TOOLS]), new Set(reading));
}

async function checkTotals({ target, minutes }) {
  for (const [id, billableMinutes] of Object.entries(minutes)) {
    const answer = await ask(target, toolCall('get_project_budget', { projectId: Number(id) }));
    assert.equal(valueOf(resultOf(answer)).billableMinutes, billableMinutes);
  }
}

/** Each answer must be as long as a result that was read in full. */
async function warmMicros({ target, request }, count) {
  const bytes = encode(target, request);
  const sockets = await Promise.all(Array.from({ length: CONNECTIONS }, () => open(target.origin)));
  const known = await sockets[0].send(bytes);
  resultOf(known);
  const before = threadCpuMicros(server.pid);
  let left = count;
  await Promise.all(
    sockets.map(async (socket) => {
      while (left-- > 0) assert.equal((await socket.send(bytes)).body.length, known.body.length);
    }),
  );
  const micros = (threadCpuMicros(server.pid) - before) / count;
  for (const socket of sockets) socket.close();
  return micros;
}

/** A new process has also lost the compiled code, which an evicted object's isolate may keep. */
async function coldMicros({ target, request }) {
  await restart();
  resultOf(await ask(target, PING));
  const before = threadCpuMicros(server.pid);
  resultOf(await ask(target, request));
  return threadCpuMicros(server.pid) - before;
}

/** Round 0 warms the compilers, and says how many calls make a sample. Returns the CPU time of a ping. */
async function measureWarm(cells, ping) {
  const pings = [];
  await warmMicros(ping, 3000);
  for (let round = 0; round <= rounds; round++) {
    for (const [index, cell] of cells.entries()) {
      if (round && index % 10 === 0) pings.push(await warmMicros(ping, 300));
      const micros = await warmMicros(cell, cell.calls ?? 24);
      cell.calls ??= Math.max(CONNECTIONS, Math.round(SAMPLE_MICROS / micros));
      if (round) cell.warm.push(micros);
      else cell.items = valueOf(resultOf(await ask(cell.target, cell.request))).items?.length;
    }
  }
  return median(pings);
}

try {
  await bundle(state.path);
  const filled = state.read('filled.json') ?? (await fill());
  writeFileSync(state.file(SCRIPT_FILE), MEMORY_PROBE + readFileSync(state.file(SCRIPT_FILE), 'utf8'));
  await restart();

  const [full, small] = ['full', 'tenth'].map((tenant) => sizeOf(tenant, filled));
  await checkAllAreAsked(full);
  await checkTotals(full);
  for (const [index, cell] of full.cells.entries()) cell.tenth = cell.isPage ? small.cells[index] : undefined;
  const cells = full.cells.filter(({ tool }) => values.only?.split(',').includes(tool) ?? true);
  const ping = await measureWarm(
    cells.flatMap((cell) => (cell.tenth ? [cell, cell.tenth] : cell)),
    { target: full.target, request: PING },
  );
  const sizes = readFileSync(state.file('log'), 'utf8').matchAll(/grew to (\d+) bytes/g);
  const mib = Math.max(...sizes.map((match) => match[1] / MIB));
  for (let round = 0; round < rounds; round++) {
    for (const cell of cells) cell.cold.push(await coldMicros(cell));
  }

  const rows = cells.map(({ tool, asked, items, warm, cold, tenth }) => ({
    tool,
    asked,
    ...(items !== undefined && { items: tenth ? `${items} and ${tenth.items}` : items }),
    warm: Number((median(warm) / ping).toFixed(1)),
    cold: Math.round(median(cold) / ping),
    ...(tenth && { '÷ tenth': Number(median(warm.map((micros, round) => micros / tenth.warm[round])).toFixed(2)) }),
  }));
  console.table(rows, ['tool', 'asked', 'items', ...Object.keys(MOST)]);
  console.log(`A ping takes ${Math.round(ping)} µs of CPU. The module's memory grew to ${mib.toFixed(1)} MiB.`);
  const misses = rows.flatMap((row) =>
    Object.entries(MOST)
      .filter(([figure, most]) => row[figure] > most)
      .map(([figure, most]) => `${row.tool} ${row.asked}: ${figure} is ${row[figure]}, above ${most}`),
  );
  if (mib > MOST_MIB) misses.push(`the memory is above ${MOST_MIB} MiB`);
  for (const miss of misses) console.error(miss);
  process.exitCode = misses.length === 0 ? 0 : 1;
} finally {
  await server?.stop('SIGKILL');
}

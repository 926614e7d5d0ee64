// Measures server CPU time per request, in interleaved rounds. docs/performance.md describes the method.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { ROOT } from '../../edge/cli/command.ts';
import { MODERN } from '../e2e/support/messages.mjs';
import { transactions } from '../e2e/support/transactions.mjs';
import { ask, encode, open, resultOf } from './client.mjs';
import { cpuMicros, threadCpuMicros } from './cpu.mjs';
import { installPeers, startPeer } from './peers.mjs';
import { startPortico } from './portico.mjs';
import { storedTasks, TASKS, workloads } from './workloads.mjs';

const LITE_PROTOCOL = '2025-06-18';
const WAKE_SECONDS = 0.1;

const option = (fallback) => ({ type: 'string', default: fallback });
const { values: options } = parseArgs({
  options: { rounds: option('7'), seconds: option('1'), connections: option('8'), seed: option('1'), only: option() },
});
const [rounds, seconds, connections] = [options.rounds, options.seconds, options.connections].map(Number);

const median = (list) => list.toSorted((a, b) => a - b)[list.length >> 1];
const rounded = (value, digits = 0) => Number(value.toFixed(digits));

async function startTargets(rows) {
  installPeers();
  console.error(`Importing ${rows.length} transactions and ${TASKS} tasks into each server`);
  const portico = await startPortico(LITE_PROTOCOL, rows);
  const floor = await startPeer('floor', LITE_PROTOCOL, portico);
  const lite = await startPeer('lite', LITE_PROTOCOL, portico);
  const official = await startPeer('official', MODERN, portico);
  for (const target of [floor, lite, official, portico]) {
    for (const task of storedTasks(rows)) task.check(resultOf(await ask(target, task)));
    const { status } = await ask(target, { method: 'ping', token: 'demo.wrong' });
    assert.equal(status, target === floor ? 200 : 401, `${target.name} took a wrong token`);
  }
  // mcp-lite answers the Accept header that clients send with an event stream. This shows what plain JSON would save.
  const liteJson = { ...lite, name: 'lite-json', accept: 'application/json', start: undefined };
  return [floor, lite, liteJson, official, portico];
}

/** Sends a cell's requests for a while. An answer counts if it passes its check, or equals one that did. */
async function load(cell, duration) {
  const { target, workload, requests } = cell;
  const sockets = await Promise.all(Array.from({ length: connections }, () => open(target.origin)));
  const [cpuBefore, end] = [cpuMicros(target.server.pid), performance.now() + duration * 1000];
  let count = 0;
  const sendUntilEnd = async (socket) => {
    for (; performance.now() < end; count++) {
      const request = requests[cell.turn++ % requests.length];
      const response = await socket.send(request.bytes);
      if (response.status === 200 && request.known?.equals(response.body)) continue;
      try {
        request.check(resultOf(response));
      } catch (cause) {
        throw new Error(`${target.name} gave a wrong answer for ${workload}`, { cause });
      }
      request.known = Buffer.from(response.body);
    }
    socket.close();
  };
  await Promise.all(sockets.map(sendUntilEnd));
  return (cpuMicros(target.server.pid) - cpuBefore) / count;
}

async function measureWarm(targets, names) {
  const cells = names.flatMap((workload) =>
    targets.map((target) => {
      const requests = questions[workload].map((request) => ({ ...request, bytes: encode(target, request) }));
      return { workload, target, requests, turn: 0, samples: [] };
    }),
  );
  // Round 0 warms the compilers and is dropped. The short run before each sample wakes an evicted object.
  for (let round = 0; round <= rounds; round++) {
    console.error(round ? `Round ${round} of ${rounds}` : 'Warming up');
    for (const cell of round % 2 ? cells.toReversed() : cells) {
      await load(cell, WAKE_SECONDS);
      const sample = await load(cell, seconds);
      if (round) cell.samples.push(sample);
    }
  }
  return cells.map(({ workload, target, samples, requests }) => {
    const lite = cells.find((cell) => cell.workload === workload && cell.target.name === 'lite');
    return {
      workload,
      target: target.name,
      cpuMicros: rounded(median(samples)),
      min: rounded(Math.min(...samples)),
      max: rounded(Math.max(...samples)),
      liteOverThis: rounded(median(samples.map((sample, round) => lite.samples[round] / sample)), 2),
      responseBytes: requests[0].known.length,
    };
  });
}

/** The CPU time of a new process on the stored data: up to its first answer, and for the first match after that. */
async function coldStart(target) {
  const server = await target.start();
  const cpuAfter = async ([request]) => {
    request.check(resultOf(await ask(target, request)));
    return threadCpuMicros(server.pid);
  };
  const started = await cpuAfter(questions['tools/list']);
  const sample = { 'cold start': started, 'first match': (await cpuAfter(questions['search fuzzy'])) - started };
  await server.stop('SIGKILL');
  return sample;
}

async function measureCold(targets) {
  console.error('Cold starts');
  const samples = new Map(targets.map((target) => [target.name, []]));
  for (let round = 0; round < rounds; round++) {
    for (const target of targets) samples.get(target.name).push(await coldStart(target));
  }
  const total = (name, workload) => median(samples.get(name).map((sample) => sample[workload]));
  // Starting workerd itself is no server's doing.
  const cost = (name, workload) => total(name, workload) - (workload === 'cold start' ? total('floor', workload) : 0);
  return ['cold start', 'first match'].flatMap((workload) =>
    targets.map(({ name }) => ({
      workload,
      target: name,
      cpuMicros: rounded(cost(name, workload)),
      liteOverThis: rounded(cost('lite', workload) / cost(name, workload), 2),
    })),
  );
}

/** As docs/performance.md shows it. */
function markdownTable(results) {
  const columns = [...new Set(results.map((result) => result.target))];
  const rows = [...Map.groupBy(results, (result) => result.workload)].map(([workload, cells]) => {
    const of = (target) => cells.find((cell) => cell.target === target);
    const costs = columns.map((target) => of(target)?.cpuMicros.toLocaleString('en') ?? '');
    return [workload, ...costs, of('portico').liteOverThis.toFixed(2)];
  });
  const heading = ['µs of CPU', ...columns, 'lite ÷ portico'];
  const alignment = heading.map((_, column) => (column ? '--:' : '---'));
  return [heading, alignment, ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

// Exiting, unlike dying of the signal, also stops the servers.
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(1));

const rows = transactions(100_000, Number(options.seed));
const targets = await startTargets(rows);
const questions = workloads(rows, targets.at(-1), Number(options.seed));
const known = Object.keys(questions);
const names = options.only?.split(',') ?? known;
for (const name of names) assert.ok(known.includes(name), `--only takes some of: ${known.join(',')}`);

const results = await measureWarm(targets, names);
await Promise.all(targets.map((target) => target.server.stop('SIGKILL')));
if (!options.only) results.push(...(await measureCold(targets.filter((target) => target.start))));

console.log(markdownTable(results));
const machine = { cpu: cpus()[0].model, cores: availableParallelism() };
const report = { machine, rounds, seconds, connections, seed: Number(options.seed), results };
writeFileSync(join(ROOT, 'build/bench.json'), `${JSON.stringify(report, null, 2)}\n`);

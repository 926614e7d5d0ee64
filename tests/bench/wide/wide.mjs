// Times every call on a small and on a large tenant, warm and just after eviction. See docs/scaling.md.
import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { ROOT } from '../../../edge/cli/command.ts';
import { OBJECTS_FOLDER } from '../../../edge/cli/workerd-config.ts';
import { temporaryFolder } from '../../e2e/support/folders.mjs';
import { threadCpuMicros } from '../cpu.mjs';
import { startOutside } from './outside.mjs';
import { report } from './report.mjs';
import { Server } from './server.mjs';
import { filledStore } from './stores.mjs';
import { Tour } from './tour.mjs';
import { underWasi } from './wasi.mjs';

const option = (fallback) => ({ type: 'string', default: fallback });
const { values } = parseArgs({
  options: {
    state: option(),
    only: option(''),
    seed: option('1'),
    scales: option('0.1,10'),
    rounds: option('2'),
    hosts: option('edge,wasi'),
  },
});
const [seed, rounds, only] = [Number(values.seed), Number(values.rounds), new RegExp(values.only)];
const state = values.state ?? temporaryFolder();

async function sample(server, request) {
  const before = threadCpuMicros(server.process.pid);
  const answer = await server.exchange(request);
  const cpuMicros = Math.round(threadCpuMicros(server.process.pid) - before);
  Server.check(request, answer);
  return { cpuMicros, ...JSON.parse(answer.headers['x-probe']) };
}

/** Noise only adds CPU time, so the least of the rounds counts. */
const best = (samples) => samples.toSorted((a, b) => a.cpuMicros - b.cpuMicros)[0];

async function coldSample(server, makeRequest) {
  const request = await makeRequest();
  await server.evict();
  return sample(server, request);
}

async function measure(server, makeRequest) {
  const [cold, warm] = [[], []];
  for (let round = 0; round < rounds; round++) {
    cold.push(await coldSample(server, makeRequest));
    warm.push(await sample(server, await makeRequest()));
  }
  return { cold: best(cold), warm: best(warm) };
}

/** Yields each call's name, and what measures it. */
async function* atEdge(folder, kept, outside) {
  const copy = temporaryFolder();
  cpSync(join(folder, OBJECTS_FOLDER), join(copy, OBJECTS_FOLDER), { recursive: true });
  await using server = await Server.start(copy, kept, outside);
  const tour = await Tour.plan(server, seed);
  for (const [call, make] of tour.calls) yield [call, () => measure(server, make)];
  for (const [call, make] of tour.lastCalls) yield [call, async () => ({ cold: await coldSample(server, make) })];
}

async function tourAt(scale, outside) {
  const folder = join(state, `seed-${seed}-scale-${scale}`);
  const kept = await filledStore(folder, scale, seed, outside);
  const rows = [];
  for (const host of values.hosts.split(',')) {
    for await (const [call, run] of { edge: atEdge, wasi: underWasi }[host](folder, structuredClone(kept), outside)) {
      if (!only.test(call)) continue;
      rows.push({ host, call, scale, ...(await run().catch(({ message }) => ({ notTimed: message }))) });
    }
  }
  return rows;
}

using outside = await startOutside();
const results = [];
for (const scale of values.scales.split(',').map(Number)) results.push(...(await tourAt(scale, outside)));
writeFileSync(join(ROOT, 'build/wide.json'), JSON.stringify({ seed, rounds, results }, null, 1));
report(results);
process.exitCode = results.some(({ notTimed }) => notTimed) ? 1 : 0;

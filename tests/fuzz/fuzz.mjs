// ./run fuzz [--seconds N] [--seed N] [TARGET...]: runs the fuzzers in turn. docs/testing.md describes them.
import { spawnSync } from 'node:child_process';
import { closeSync, mkdirSync, openSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { CommandError, ROOT, runCommand } from '../../edge/cli/command.ts';
import { NATIVE_PROGRAM } from '../e2e/support/native.mjs';
import { TARGETS } from './seeds.mjs';

const escaped = (word) => Buffer.from(word).toString('hex').replace(/../g, '\\x$&');

function emptyFolder(path) {
  rmSync(path, { recursive: true, force: true });
  mkdirSync(path, { recursive: true });
  return path;
}

/** Returns whether it ran without a finding. */
async function fuzz(name, { seconds, seed }) {
  const { bytes, seeds, words } = TARGETS[name];
  const folder = join(ROOT, 'build/fuzz', name);
  const [tenant, seedFolder] = ['tenant', 'seeds'].map((part) => emptyFolder(join(folder, part)));
  for (const [index, input] of (await seeds(tenant)).entries()) writeFileSync(join(seedFolder, `${index}`), input);
  const dictionary = [...new Set(words())].filter(Boolean).map((word) => `"${escaped(word)}"\n`);
  writeFileSync(join(folder, 'dictionary'), dictionary.join(''));
  // A seeded run starts from the seeds alone. Any other goes on from what earlier ones found.
  const corpus = seed ? emptyFolder(join(folder, 'seeded')) : join(folder, 'corpus');
  mkdirSync(corpus, { recursive: true });

  const limits = [`-max_total_time=${seconds}`, `-max_len=${bytes}`, '-timeout=30', '-malloc_limit_mb=64'];
  const options = [`-seed=${seed ?? 0}`, '-dict=dictionary', '-print_final_stats=1', '-len_control=0'];
  const log = openSync(join(folder, 'log'), 'w');
  const { status } = spawnSync(NATIVE_PROGRAM, [name, ...limits, ...options, corpus, seedFolder], {
    cwd: folder,
    env: { ...process.env, PORTICO_FUZZ_TENANT: tenant },
    stdio: ['ignore', log, log],
  });
  closeSync(log);

  const output = readFileSync(join(folder, 'log'), 'utf8');
  const [, runs, edges] = /#(\d+)\s+DONE\s+cov: (\d+)/.exec(output) ?? [];
  if (status === 0) console.log(`${name}: ${runs} inputs reached ${edges} edges, without a finding`);
  else console.error(`${output.slice(-8000)}\n${name}: the input and the log are in ${folder}`);
  return status === 0;
}

await runCommand(async () => {
  const { values, positionals } = parseArgs({
    options: { seconds: { type: 'string', default: '600' }, seed: { type: 'string' } },
    allowPositionals: true,
  });
  const names = Object.keys(TARGETS);
  const unknown = positionals.find((name) => !names.includes(name));
  if (unknown) throw new CommandError(`there is no target ${unknown}. Choose from: ${names.join(', ')}.`);
  if (!(Number(values.seconds) >= 1)) throw new CommandError('--seconds takes a number from 1 up.');

  let findings = 0;
  for (const name of positionals.length > 0 ? positionals : names) if (!(await fuzz(name, values))) findings++;
  return findings > 0 ? 1 : 0;
});

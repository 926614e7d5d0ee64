// ./run wasi. The commands themselves are in wasm/wasi.
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { ROOT, runCommand } from './command.ts';
import { DEFAULT_STATE, StateFolder } from './state-folder.ts';
import { runWasi } from './wasi-module.ts';

await runCommand(() => {
  const args = process.argv.slice(2);
  const { state: path } = parseArgs({ args, options: { state: { type: 'string' } }, strict: false }).values;
  using state = new StateFolder(typeof path === 'string' ? path : join(ROOT, DEFAULT_STATE.wasi), 'wasi');
  return runWasi(state, args);
});

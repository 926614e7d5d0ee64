// Runs the WASI build under node:wasi.
import { readFileSync, realpathSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { setFlagsFromString } from 'node:v8';
import { WASI } from 'node:wasi';
import { porticoVariables, ROOT } from './command.ts';
import type { StateFolder } from './state-folder.ts';

let module: WebAssembly.Module | undefined;

/** Returns the exit code of the module's command. `stdout` is the file descriptor for its result. */
export function runWasi(state: StateFolder, words: string[], stdout = 1): number {
  const args = [...words];
  const valued = { type: 'string' } as const;
  const { tokens } = parseArgs({
    args,
    options: { state: valued, endpoint: valued, account: valued, encoding: valued },
    strict: false,
    tokens: true,
  });

  // The module is given its state folder and, for a command with a file, that file's.
  const preopens = { [state.path]: state.path };
  const [command, file] = tokens.filter((token) => token.kind === 'positional');
  if (['import', 'export', 'restore'].includes(command?.value ?? '') && file && file.value !== '-') {
    const path = command?.value === 'export' ? resolve(file.value) : realpathSync(file.value);
    args[file.index] = path;
    preopens[dirname(path)] = realpathSync(dirname(path));
  }

  // A collection during one of node:wasi's fast calls can crash Node: https://github.com/nodejs/node/issues/53087
  setFlagsFromString('--no-turbo-fast-api-calls');
  const wasi = new WASI({
    version: 'preview1',
    args: ['portico', ...args, '--state', state.path],
    env: { PORTICO_CONFIG_DOOR: 'open', ...porticoVariables(), PORTICO_LOCK_GUARD: 'node' },
    preopens,
    stdout,
  });
  const path = process.env.PORTICO_WASI_MODULE ?? join(ROOT, 'build/wasi/portico-wasi.wasm');
  module ??= new WebAssembly.Module(readFileSync(path));
  return wasi.start(new WebAssembly.Instance(module, wasi.getImportObject() as WebAssembly.Imports));
}

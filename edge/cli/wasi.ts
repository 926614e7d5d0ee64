// Launches the WASI build under node:wasi. The commands themselves are in wasm/wasi.
import { readFileSync, realpathSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { WASI } from 'node:wasi';
import { porticoVariables, ROOT, runCommand } from './command.ts';
import { StateFolder } from './state-folder.ts';

function main(): number {
  const args = process.argv.slice(2);
  const valued = { type: 'string' } as const;
  const { values, tokens } = parseArgs({
    args,
    options: { state: valued, endpoint: valued, account: valued, encoding: valued },
    strict: false,
    tokens: true,
  });
  using state = new StateFolder(typeof values.state === 'string' ? values.state : join(ROOT, '.state/wasi'));

  // The module is given its state folder and, for a command with a file, that file's.
  const preopens = { [state.path]: state.path };
  const [command, file] = tokens.filter((token) => token.kind === 'positional');
  if (['import', 'export', 'restore'].includes(command?.value ?? '') && file && file.value !== '-') {
    const path = command?.value === 'export' ? resolve(file.value) : realpathSync(file.value);
    args[file.index] = path;
    preopens[dirname(path)] = dirname(path);
  }

  const wasi = new WASI({
    version: 'preview1',
    args: ['portico', ...args, '--state', state.path],
    env: { PORTICO_CONFIG_DOOR: 'open', ...porticoVariables(), PORTICO_LOCK_GUARD: 'node' },
    preopens,
  });
  const path = process.env.PORTICO_WASI_MODULE ?? join(ROOT, 'build/wasi/portico-wasi.wasm');
  const module = new WebAssembly.Module(readFileSync(path));
  return wasi.start(new WebAssembly.Instance(module, wasi.getImportObject() as WebAssembly.Imports));
}

await runCommand(main);

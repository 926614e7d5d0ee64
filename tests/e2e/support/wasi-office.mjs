// An Office under WASI, where one process runs at a time: a `stdio` for the door last used, or one command.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { toolCall } from './messages.mjs';
import { Office, outcomeOf } from './office.mjs';

export class WasiOffice extends Office {
  #running;

  constructor(wasi, variables = {}) {
    super(wasi.credentials);
    this.wasi = wasi;
    this.variables = variables;
  }

  #start(commandArgs, door) {
    const { command, args, env } = this.wasi.commandLine(commandArgs, this.credentials.endpoints[door]?.key);
    const child = spawn(command, args, { env: { ...env, ...this.variables } });
    child.stdin.on('error', () => {});
    const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
    this.#running = { door, child, lines, stderr: text(child.stderr), exited: once(child, 'exit') };
  }

  async attempt(door, name, args = {}, file = undefined) {
    if (door !== this.#running?.door) {
      if (this.#running) await this.stop();
      const action = file
        ? ['import', this.wasi.save(file), '--account', args.account]
        : ['call', name, JSON.stringify(args)];
      this.#start(door === 'console' ? action : ['stdio'], door);
    }
    const { child, lines, stderr, exited } = this.#running;
    if (door !== 'console') child.stdin.write(`${toolCall(name, args)}\n`);
    const { value } = await lines.next();
    if (value === undefined) assert.fail(`the process ended with ${(await exited).join('')}: ${await stderr}`);
    if (door !== 'console') return outcomeOf(JSON.parse(value));
    await this.stop();
    return { value: JSON.parse(value) };
  }

  async command(...args) {
    this.#start(args);
    const { exited, stderr } = this.#running;
    assert.equal((await exited)[0], 0, await stderr);
  }

  /** Without a signal, it waits for the process to end by itself. */
  async stop(signal) {
    const { child, exited } = this.#running ?? {};
    if (signal) child?.kill(signal);
    else child?.stdin.end();
    await exited;
    this.#running = undefined;
  }
}

// The WASI build behind its launcher, as a user runs it.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { ROOT } from '../../../edge/cli/command.ts';
import { temporaryFolder } from './folders.mjs';
import { initialize, toolCall, valueOf } from './messages.mjs';

const LAUNCHER = ['--disable-warning=ExperimentalWarning', join(ROOT, 'edge/cli/wasi.ts')];
const FIXTURE_MODULE = join(ROOT, 'build/wasi/portico-wasi-test.wasm');

/** A running `stdio`, spoken to line by line. */
class Session {
  constructor(child) {
    this.child = child;
    this.lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
    this.stderr = text(child.stderr);
    this.exited = once(child, 'exit');
  }

  async ask(line) {
    this.child.stdin.write(line);
    this.child.stdin.write('\n');
    const { value } = await this.lines.next();
    return value === undefined ? assert.fail(`the process ended: ${await this.stderr}`) : JSON.parse(value);
  }

  async result(name, args) {
    return (await this.ask(toolCall(name, args))).result;
  }

  async call(name, args) {
    return valueOf(await this.result(name, args));
  }

  async kill() {
    this.child.kill('SIGKILL');
    await this.exited;
  }

  async [Symbol.asyncDispose]() {
    this.child.stdin.end();
    await this.exited;
  }
}

export class Wasi {
  /** `fixtures` picks the test build. */
  constructor({ fixtures = false } = {}) {
    this.fixtures = fixtures;
    this.folder = temporaryFolder();
  }

  static async init({ fixtures, empty = true } = {}) {
    const wasi = new Wasi({ fixtures });
    await wasi.output(empty ? ['init', '--empty'] : ['init']);
    return wasi;
  }

  copy() {
    const copy = new Wasi(this);
    cpSync(this.folder, copy.folder, { recursive: true });
    return copy;
  }

  get credentials() {
    return JSON.parse(readFileSync(join(this.folder, 'credentials.json'), 'utf8'));
  }

  /** In the shape that the MCP clients' stdio transports take. */
  commandLine(args, key) {
    const env = { ...(this.fixtures && { PORTICO_WASI_MODULE: FIXTURE_MODULE }), ...(key && { PORTICO_KEY: key }) };
    return { command: process.execPath, args: [...LAUNCHER, '--state', this.folder, ...args], env };
  }

  #spawn(commandArgs, key, variables) {
    const { command, args, env } = this.commandLine(commandArgs, key);
    return spawn(command, args, { env: { ...env, ...variables } });
  }

  async run(args, { key, input, variables } = {}) {
    const child = this.#spawn(args, key, variables);
    child.stdin.end(input);
    const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'exit')]);
    return { code, stdout, stderr };
  }

  async output(args, options) {
    const { code, stdout, stderr } = await this.run(args, options);
    assert.equal(code, 0, stderr);
    return stdout;
  }

  async call(name, args = {}) {
    return JSON.parse(await this.output(['call', name, JSON.stringify(args)]));
  }

  save(bytes) {
    const file = join(temporaryFolder(), 'statement');
    writeFileSync(file, bytes);
    return file;
  }

  async importStatement(bytes) {
    return JSON.parse(await this.output(['import', this.save(bytes), '--account', 'Checking']));
  }

  async session(key = this.credentials.endpoints.banking.key) {
    const session = new Session(this.#spawn(['stdio'], key));
    await session.ask(initialize());
    return session;
  }
}

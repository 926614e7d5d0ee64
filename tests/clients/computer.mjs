// A user's computer: an empty home folder, a shell with the clients on PATH, and a browser.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { stripVTControlCharacters } from 'node:util';
import { temporaryFolder } from '../e2e/support/folders.mjs';

const INSTALLED = join(import.meta.dirname, 'node_modules/.bin');
const PATIENCE_MS = 300_000;

// There is no registry here, so `npx -y PACKAGE` runs the installed version.
const NPX = `#!/bin/sh
case "$1 $2" in
  '-y mcp-remote@latest') shift 2 && exec mcp-remote "$@" ;;
  '-y @modelcontextprotocol/inspector') shift 2 && exec mcp-inspector "$@" ;;
  *) echo "npx: $2 is not installed" >&2 && exit 1 ;;
esac
`;

class Program {
  #output = '';
  #hasEnded = false;

  constructor(child) {
    this.child = child;
    for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (this.#output += text));
    this.closed = once(child, 'close').finally(() => (this.#hasEnded = true));
  }

  get output() {
    return stripVTControlCharacters(this.#output);
  }

  /** Returns the first truthy value of `look`. */
  async until(look) {
    for (const start = Date.now(); Date.now() - start < PATIENCE_MS; await sleep(100)) {
      const hadEnded = this.#hasEnded;
      const found = look();
      if (found) return found;
      if (hadEnded) break;
    }
    return assert.fail(`waited in vain for ${look}, after:\n${this.output.slice(-4000)}`);
  }

  /** Returns all that it printed. */
  async succeeded() {
    await this.until(() => this.#hasEnded);
    assert.equal(this.child.exitCode, 0, this.output);
    return this.output;
  }

  /** For a program that speaks JSON-RPC, one message a line. */
  conversation() {
    const answers = new Map();
    createInterface({ input: this.child.stdout }).on('line', (line) => {
      const message = JSON.parse(line);
      if (!message.method) answers.set(message.id, message);
    });
    const say = (message) => this.child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
    let lastId = 0;
    const ask = async (method, params) => {
      const id = ++lastId;
      say({ id, method, params });
      const { result, error } = await this.until(() => answers.get(id));
      return result ?? assert.fail(`${method}: ${JSON.stringify(error)}`);
    };
    return { ask, tell: (method) => say({ method }) };
  }

  async stop() {
    if (!this.#hasEnded) process.kill(-this.child.pid, 'SIGKILL');
    await this.closed;
  }
}

export class Computer {
  home = temporaryFolder();
  #programs = [];

  constructor() {
    const browser = this.write('~/bin/xdg-open', '#!/bin/sh\necho "$1" >~/opened.new && mv ~/opened.new ~/opened\n');
    const path = [dirname(browser), INSTALLED, dirname(process.execPath), '/usr/bin', '/bin'].join(':');
    this.env = { HOME: this.home, PATH: path, BROWSER: browser, DISPLAY: ':0', TERM: 'xterm-256color' };
    this.write('~/bin/npx', NPX);
    this.write('~/.profile', '');
    mkdirSync(this.pathOf('.'));
  }

  /** Relative names are in the folder that the user works in. */
  pathOf(name) {
    return name.startsWith('~/') ? join(this.home, name.slice(2)) : join(this.home, 'work', name);
  }

  write(name, content) {
    const path = this.pathOf(name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content, { mode: 0o700 });
    return path;
  }

  start(command, env) {
    const options = { cwd: this.pathOf('.'), env: { ...this.env, ...env }, detached: true };
    const program = new Program(spawn('bash', ['-c', `. ~/.profile; ${command}`], options));
    this.#programs.push(program);
    return program;
  }

  /** For a program that insists on a terminal. */
  startInTerminal(command, env) {
    return this.start('script --quiet --return --command "$TYPED" /dev/null', {
      ...env,
      TYPED: `stty cols 500 rows 50; ${command}`,
    });
  }

  run(command, env) {
    const program = this.start(command, env);
    program.child.stdin.end();
    return program.succeeded();
  }

  /** The address that the program opens in the browser, or asks the user to open. */
  async authorizationUrl(program) {
    const file = this.pathOf('~/opened');
    const shown = () => (existsSync(file) ? readFileSync(file, 'utf8') : program.output);
    const url = await program.until(() => /http:\S+\/authorize\?\S+(?=\s)/.exec(shown())?.[0]);
    rmSync(file, { force: true });
    return url;
  }

  async [Symbol.asyncDispose]() {
    await Promise.all(this.#programs.map((program) => program.stop()));
  }
}

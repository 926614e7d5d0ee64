// The npm package, installed outside the checkout, and used by someone who has nothing but Node.
import assert from 'node:assert/strict';
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { Tenant } from '../support/edge.mjs';
import { temporaryFolder } from '../support/folders.mjs';
import { QUIET_WRANGLER } from '../support/wrangler.mjs';

export const PASSPHRASE = { PORTICO_PASSPHRASE: 'a passphrase of some length' };

export const isPrivate = (file) => (statSync(file).mode & 0o077) === 0;

export async function npm(cwd, ...args) {
  return (await promisify(execFile)('npm', args, { cwd, maxBuffer: Infinity })).stdout;
}

/** Returns the folder of the installed package. */
export async function install(source) {
  const project = temporaryFolder();
  writeFileSync(join(project, 'package.json'), '{}');
  await npm(project, 'install', '--prefer-offline', '--no-audit', '--no-fund', source);
  return join(project, 'node_modules/portico');
}

/** Works in an empty folder of their own. */
export class User {
  folder = temporaryFolder();

  constructor(installed) {
    const home = temporaryFolder();
    symlinkSync(process.env.PORTICO_TEST_NODE ?? process.execPath, join(home, 'node'));
    this.command = join(installed, '../.bin/portico');
    this.env = { ...QUIET_WRANGLER, PATH: home, HOME: home };
  }

  path(name) {
    return join(this.folder, name);
  }

  json(name) {
    return JSON.parse(readFileSync(this.path(name), 'utf8'));
  }

  #spawn(args, env) {
    return spawn(this.command, args, { cwd: this.folder, env: { ...this.env, ...env } });
  }

  async run(args, env, input) {
    const child = this.#spawn(args, env);
    // The command may well end before it has read everything.
    child.stdin.on('error', () => undefined).end(input);
    const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'exit')]);
    return { code, stdout, stderr };
  }

  async output(args, env, input) {
    const { code, stdout, stderr } = await this.run(args, env, input);
    assert.equal(code, 0, stderr);
    return stdout;
  }

  async failure(args, env, expectedCode = 1) {
    const { code, stdout, stderr } = await this.run(args, env);
    assert.deepEqual([code, stdout], [expectedCode, ''], stderr);
    assert.doesNotMatch(stderr, /^\s+at /m);
    return stderr;
  }

  /** Runs a server until the result is disposed of. */
  async start(args) {
    const child = this.#spawn(args);
    const [stderr, exited] = [text(child.stderr), once(child, 'exit')];
    const { value } = await createInterface({ input: child.stdout })[Symbol.asyncIterator]().next();
    if (value === undefined) assert.fail(await stderr);
    return {
      async [Symbol.asyncDispose]() {
        child.kill();
        assert.deepEqual(await exited, [0, null]);
      },
    };
  }

  /** Runs `portico dev` until the result is disposed of. */
  async startDev() {
    const server = await this.start(['dev', '--empty', '--port', '0']);
    return { ...server, tenant: new Tenant(this.json('.state/dev/credentials.json')) };
  }
}

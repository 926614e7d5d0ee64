// The native build, where the sanitizers see what wasm lets pass. Its clock stands still at NOW.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { ROOT } from '../../../edge/cli/command.ts';
import { temporaryFolder } from './folders.mjs';
import { Office } from './office.mjs';

export const NATIVE_PROGRAM = process.env.PORTICO_FUZZ_PROGRAM ?? join(ROOT, 'build/native/portico-fuzz');
export const NATIVE_ORIGIN = 'https://portico.example';
export const NOW = Date.parse('2027-01-04T09:30:00Z');
const OPERATOR_TOKEN = 'operator-token-of-32-characters!';

export class NativeOffice extends Office {
  /** Every request so far. */
  requests = [];
  /** The bodies with which the next request's outside calls are answered. After them, `{}`. */
  answers = [];

  /** The folder has the files `rows` and `credentials.json`. An empty one gets a demo tenant. */
  static async open(folder = temporaryFolder()) {
    const office = new NativeOffice(folder);
    const file = join(folder, 'credentials.json');
    if (existsSync(file)) {
      office.credentials = JSON.parse(readFileSync(file, 'utf8'));
    } else {
      const headers = { authorization: `Bearer ${OPERATOR_TOKEN}` };
      const creation = { method: 'POST', target: '/admin/api/create_tenant', headers, body: '{"demo":"data"}' };
      office.credentials = JSON.parse((await office.exchange(creation)).body);
    }
    return office;
  }

  constructor(folder) {
    super({}, (request) => this.#exchange(request));
    this.folder = folder;
    this.revive();
  }

  /** Starts the program, with the tenant as it was last closed. */
  revive() {
    this.child?.kill();
    this.child = spawn(NATIVE_PROGRAM, ['serve'], { env: { ...process.env, PORTICO_FUZZ_TENANT: this.folder } });
    this.lines = createInterface({ input: this.child.stdout })[Symbol.asyncIterator]();
    this.stderr = text(this.child.stderr);
    this.exited = once(this.child, 'exit');
  }

  async #exchange({ target, body = '', ...head }) {
    const answers = this.answers.splice(0);
    this.requests.push({ ...head, target, body, answers });
    const [, path, query] = /^([^?]*)\??(.*)$/s.exec(target);
    const line = JSON.stringify({ ...head, path, query, answers, body: Buffer.from(body).toString('base64') });
    this.child.stdin.write(`${line}\n`);
    const { value } = await this.lines.next();
    if (value === undefined) assert.fail(`${target} ended the program: ${await this.stderr}`);
    const response = JSON.parse(value);
    return { ...response, body: Buffer.from(response.body, 'base64') };
  }

  /** Leaves the tenant in the folder. */
  async close() {
    this.child.stdin.end();
    const [code] = await this.exited;
    assert.equal(code, 0, await this.stderr);
    writeFileSync(join(this.folder, 'credentials.json'), JSON.stringify(this.credentials));
  }
}

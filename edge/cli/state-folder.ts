import { randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { CommandError } from './command.ts';

const SQLITE_BUSY = 5;

export type Secrets = Record<'PORTICO_SECRET' | 'PORTICO_OPERATOR_TOKEN', string>;

export function freshSecrets(): Secrets {
  const secret = () => randomBytes(32).toString('base64url');
  return { PORTICO_SECRET: secret(), PORTICO_OPERATOR_TOKEN: secret() };
}

/** A local server's data and secrets, which one process at a time may use and only its user may read. */
export class StateFolder implements Disposable {
  readonly path: string;
  readonly #guard: DatabaseSync;

  constructor(path: string) {
    this.path = resolve(path);
    // Also covers the files that workerd and the WASI module make.
    process.umask(0o077);
    mkdirSync(this.path, { recursive: true });

    // SQLite is Node's only way to a lock that the kernel releases however the process ends.
    this.#guard = new DatabaseSync(this.file('guard'));
    try {
      this.#guard.exec('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE');
    } catch (error) {
      if ((error as { errcode?: number }).errcode !== SQLITE_BUSY) throw error;
      throw new CommandError(`another process is using ${this.path}. Stop it, or choose another folder with --state.`);
    }
  }

  [Symbol.dispose](): void {
    this.#guard.close();
  }

  file(name: string): string {
    return join(this.path, name);
  }

  read(name: string): unknown {
    return existsSync(this.file(name)) ? JSON.parse(readFileSync(this.file(name), 'utf8')) : undefined;
  }

  /** A reader sees the old file or the new one, never a part. */
  write(name: string, value: object): void {
    const draft = this.file(`${name}.new`);
    writeFileSync(draft, `${JSON.stringify(value, null, 2)}\n`, { mode: 0o600, flush: true });
    renameSync(draft, this.file(name));
  }

  secrets(): Secrets {
    if (!existsSync(this.file('secrets.json'))) this.write('secrets.json', freshSecrets());
    return this.read('secrets.json') as Secrets;
  }
}

import { randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { CommandError, UsageError } from './command.ts';
import { ASSETS_FOLDER, SCRIPT_FILE } from './workerd-config.ts';

const SQLITE_BUSY = 5;

export type Secrets = Record<'PORTICO_SECRET' | 'PORTICO_OPERATOR_TOKEN', string>;

export function freshSecrets(): Secrets {
  const secret = () => randomBytes(32).toString('base64url');
  return { PORTICO_SECRET: secret(), PORTICO_OPERATOR_TOKEN: secret() };
}

// The hosts store data in different ways, and each would overwrite another's credentials.json.
const HOSTS = {
  dev: { marker: 'workerd', name: 'the command dev' },
  serve: { marker: 'objects', name: 'the command serve' },
  wasi: { marker: 'portico.sqlite', name: 'the WASI build' },
};

// What a host writes over without looking.
const REPLACED = ['credentials.json', ASSETS_FOLDER, SCRIPT_FILE];

export type Host = keyof typeof HOSTS;

export const DEFAULT_STATE = { dev: '.state/dev', wasi: '.state/wasi' };

/** The host whose data is in the folder, if there is any. */
export function hostOf(path: string): Host | undefined {
  return (Object.keys(HOSTS) as Host[]).find((host) => existsSync(join(path, HOSTS[host].marker)));
}

export function readJson(file: string): unknown {
  if (!existsSync(file)) return undefined;
  const text = readFileSync(file, 'utf8');
  try {
    return JSON.parse(text);
  } catch {
    // The parser's own message would quote the secrets around the fault.
    throw new CommandError(`${file} is not valid JSON.`);
  }
}

export class FolderInUse extends CommandError {}

/** A local server's data and secrets, which one process at a time may use and only its user may read. */
export class StateFolder implements Disposable {
  readonly path: string;
  readonly #guard: DatabaseSync;

  constructor(path: string, host: Host) {
    if (!path) throw new UsageError('--state needs a folder.');
    this.path = resolve(path);
    const owner = hostOf(this.path) ?? host;
    if (owner !== host) {
      throw new CommandError(
        `${this.path} holds the data of ${HOSTS[owner].name}, which ${HOSTS[host].name} cannot open. ` +
          'Choose another folder with --state; export and restore copy a tenant between the two.',
      );
    }
    const isAdopted = hostOf(this.path) === undefined && !existsSync(this.file('guard'));
    const foreign = isAdopted && REPLACED.map((name) => this.file(name)).find(existsSync);
    if (foreign) throw new CommandError(`${foreign} is not Portico's, and would be replaced. Choose another folder.`);
    // Also covers the files that workerd and the WASI module make.
    process.umask(0o077);
    const isNew = mkdirSync(this.path, { recursive: true }) !== undefined;
    if (isNew) writeFileSync(this.file('.gitignore'), '*\n');

    // SQLite is Node's only way to a lock that the kernel releases however the process ends.
    this.#guard = new DatabaseSync(this.file('guard'));
    try {
      this.#guard.exec('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE');
    } catch (error) {
      if ((error as { errcode?: number }).errcode !== SQLITE_BUSY) throw error;
      this.#guard.close();
      throw new FolderInUse(`another process is using ${this.path}. Stop it, or choose another folder.`);
    }
  }

  [Symbol.dispose](): void {
    this.#guard.close();
  }

  file(name: string): string {
    return join(this.path, name);
  }

  read(name: string): unknown {
    return readJson(this.file(name));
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

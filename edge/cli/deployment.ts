// The folder that `portico init` makes, and that `deploy` and `serve` use.
import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parse, TomlError } from 'smol-toml';
import { CommandError } from './command.ts';
import { freshSecrets, readJson } from './state-folder.ts';
import { SCRIPT_FILE, type WranglerSettings } from './workerd-config.ts';

export const SETTINGS_FILE = 'wrangler.toml';
export const SECRETS_FILE = 'secrets.json';
export const WORKER_FOLDER = '.portico';
export const DATA_FOLDER = 'data';
export const MAIN_FILE = `${WORKER_FOLDER}/${SCRIPT_FILE}`;
export const SECRET_NAMES = Object.keys(freshSecrets());

const SHORTEST_SECRET = 32;

function readSettings(file: string): Partial<WranglerSettings> {
  if (!existsSync(file)) throw new CommandError(`there is no ${file}. Make a deployment folder with portico init.`);
  try {
    return parse(readFileSync(file, 'utf8'));
  } catch (error) {
    throw error instanceof TomlError ? new CommandError(`${file}: ${error.message}`) : error;
  }
}

function readSecrets(file: string): Record<string, string> | undefined {
  const secrets = readJson(file) as Record<string, unknown> | null | undefined;
  if (secrets === undefined) return undefined;
  for (const name of SECRET_NAMES) {
    const value = secrets?.[name];
    if (typeof value !== 'string' || value.trim().length < SHORTEST_SECRET) {
      throw new CommandError(`${file}: ${name} must be at least ${SHORTEST_SECRET} random characters.`);
    }
  }
  return secrets as Record<string, string>;
}

/** `secrets` is missing in a clone, since git ignores their file. */
export function readDeployment(folder: string) {
  const path = resolve(folder);
  const file = join(path, SETTINGS_FILE);
  const { main, vars = {} } = readSettings(file);
  if (main !== MAIN_FILE) throw new CommandError(`${file} was not made by portico init: its main is not ${MAIN_FILE}.`);
  return { path, variables: vars, secrets: readSecrets(join(path, SECRETS_FILE)) };
}

import { spawnSync, type SpawnSyncOptions } from 'node:child_process';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { parseArgs } from 'node:util';
import { parseOrigin } from '../admin-api.ts';
import { type Command, CommandError, operands } from '../command.ts';
import { readDeployment, SECRETS_FILE, SETTINGS_FILE, WORKER_FOLDER } from '../deployment.ts';
import { copyWorker } from '../packaged.ts';

function wrangler(cwd: string, args: string[], options: SpawnSyncOptions) {
  const home = dirname(createRequire(import.meta.url).resolve('wrangler/package.json'));
  // Left to search, wrangler would prefer a wrangler.json in any folder above.
  const command = [join(home, 'bin/wrangler.js'), ...args, '--config', SETTINGS_FILE];
  return spawnSync(process.execPath, command, { ...options, cwd, encoding: 'utf8' });
}

/** Replacing a Worker's PORTICO_SECRET by mistake, as from a second folder, would lock its tenants' sealed data. */
function hasSecretAlready(folder: string): boolean {
  console.error('Asking Cloudflare whether the Worker has its secrets …');
  // At a quieter level, wrangler would print no list at all.
  const env = { ...process.env, WRANGLER_LOG: 'log' };
  const { status, stdout, stderr } = wrangler(folder, ['secret', 'list', '--format', 'json'], { env });
  if (status === 0) return stdout.includes('"PORTICO_SECRET"');
  if (/Worker ".*" not found/.test(stderr)) return false;
  throw new CommandError(
    `nothing was deployed. Sign in with "npx wrangler login", or set CLOUDFLARE_API_TOKEN. Wrangler says:\n${stderr.trim()}`,
  );
}

export const deployCommand: Command = {
  synopsis: 'deploy [DIR] [--dry-run] [--update-secrets]',
  summary: 'Deploy a folder from init to Cloudflare, through wrangler',
  details: `DIR is the current folder unless given. ${SECRETS_FILE} is uploaded if the Worker has no secrets yet.

  --dry-run         Build and check everything, but upload nothing
  --update-secrets  Replace the Worker's secrets with those in ${SECRETS_FILE}`,

  run(args) {
    const options = { 'dry-run': { type: 'boolean' }, 'update-secrets': { type: 'boolean' } } as const;
    const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
    const { path, variables, secrets } = readDeployment(operands(positionals, 0, 1)[0] ?? '.');
    const origin = variables.PORTICO_ORIGIN && parseOrigin(variables.PORTICO_ORIGIN, 'PORTICO_ORIGIN').origin;

    const isDry = values['dry-run'] ?? false;
    const uploadsSecrets = values['update-secrets'] ?? (isDry ? secrets !== undefined : !hasSecretAlready(path));
    if (uploadsSecrets && !secrets) throw new CommandError(`${join(path, SECRETS_FILE)} is missing.`);
    copyWorker(join(path, WORKER_FOLDER));
    const flags = [...(isDry ? ['--dry-run'] : []), ...(uploadsSecrets ? ['--secrets-file', SECRETS_FILE] : [])];
    if (wrangler(path, ['deploy', ...flags], { stdio: 'inherit' }).status !== 0)
      throw new CommandError('wrangler failed.');
    if (isDry) return 0;

    console.log(uploadsSecrets ? `\nUploaded ${SECRETS_FILE}.` : '\nThe Worker keeps the secrets that it had.');
    console.log(
      origin
        ? `The console is at ${origin}/console/. Its first run asks for PORTICO_OPERATOR_TOKEN, from ${SECRETS_FILE}.`
        : `It does not serve yet: set PORTICO_ORIGIN in ${SETTINGS_FILE} to the address above, and deploy again.`,
    );
    return 0;
  },
};

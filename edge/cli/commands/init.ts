import { appendFileSync, existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { stringify } from 'smol-toml';
import { isLoopback, parseOrigin } from '../admin-api.ts';
import { type Command, CommandError, operands, UsageError } from '../command.ts';
import { DATA_FOLDER, MAIN_FILE, SECRET_NAMES, SECRETS_FILE, SETTINGS_FILE, WORKER_FOLDER } from '../deployment.ts';
import { copyWorker } from '../packaged.ts';
import { freshSecrets } from '../state-folder.ts';
import { ASSETS_FOLDER, wrangler } from '../workerd-config.ts';

const WORKER_NAME = /^(?!-)[a-z0-9-]{1,63}(?<!-)$/;
const ON_WORKERS_DEV = /^([^.]+)\.[^.]+\.workers\.dev$/;
const IGNORED = [SECRETS_FILE, `${WORKER_FOLDER}/`, `${DATA_FOLDER}/`, '.state/', '.wrangler/', 'node_modules/'];

const HEADING = `# A Portico deployment, for \`portico deploy\` and \`portico serve\`. Both renew ${WORKER_FOLDER}/.
#
# PORTICO_ORIGIN is the base URL of the tenant \`main\`, as in "https://portico.example.com".
# Other tenants live at <tenant>.<PORTICO_DOMAIN>. If that is empty, there are none.
`;

/** Portico's own wrangler.toml, pointed at the Worker as it is packaged. */
function settingsFor(origin: URL | undefined, givenName: string | undefined): string {
  const hostedName = ON_WORKERS_DEV.exec(origin?.hostname ?? '')?.[1];
  const isCustom = origin && !hostedName && !isLoopback(origin);
  // With one name for all, deploying a second folder would take over the first one's Worker and data.
  const name = givenName ?? hostedName ?? (isCustom ? origin.hostname.replaceAll('.', '-') : wrangler.name);
  if (!WORKER_NAME.test(name)) throw new UsageError('--name takes up to 63 small letters, digits and inner hyphens.');
  if (hostedName && hostedName !== name) throw new UsageError(`at that --origin, the name must be ${hostedName}.`);
  const settings = {
    ...wrangler,
    name,
    main: MAIN_FILE,
    build: undefined,
    ...(isCustom && { workers_dev: false, routes: [{ pattern: origin.hostname, custom_domain: true }] }),
    vars: { ...wrangler.vars, PORTICO_ORIGIN: origin?.origin ?? '' },
    assets: { ...wrangler.assets, directory: `${WORKER_FOLDER}/${ASSETS_FOLDER}` },
    secrets: { required: SECRET_NAMES },
  };
  return `${HEADING}\n${stringify(settings)}`;
}

export const initCommand: Command = {
  synopsis: 'init [DIR] [--origin URL] [--name NAME]',
  summary: `Make a deployment folder, with ${SETTINGS_FILE} and fresh secrets`,
  details: `DIR is the current folder unless given.

  --origin URL  The address that Portico will have, as in https://portico.example.com
  --name NAME   The Worker's name on Cloudflare. Unless given it follows from the origin, or is ${wrangler.name}`,

  run(args) {
    const options = { origin: { type: 'string' }, name: { type: 'string' } } as const;
    const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
    const folder = resolve(operands(positionals, 0, 1)[0] ?? '.');
    const origin = values.origin === undefined ? undefined : parseOrigin(values.origin, '--origin');
    const settings = settingsFor(origin, values.name);
    const taken = [SETTINGS_FILE, SECRETS_FILE, DATA_FOLDER].map((name) => join(folder, name)).find(existsSync);
    if (taken) throw new CommandError(`${taken} exists already, and is left as it is.`);

    mkdirSync(folder, { recursive: true });
    const ignoreFile = join(folder, '.gitignore');
    appendFileSync(ignoreFile, (existsSync(ignoreFile) ? '\n' : '') + IGNORED.map((name) => `/${name}\n`).join(''));
    copyWorker(join(folder, WORKER_FOLDER));
    const secrets = `${JSON.stringify(freshSecrets(), null, 2)}\n`;
    writeFileSync(join(folder, SECRETS_FILE), secrets, { mode: 0o600, flag: 'wx', flush: true });
    writeFileSync(join(folder, SETTINGS_FILE), settings, { flag: 'wx' });
    console.log(`Made a deployment in ${folder}

Keep a copy of ${SECRETS_FILE} somewhere safe: git ignores it, and stored credentials cannot be read without it.
Then, in that folder:
  portico deploy  to run it on Cloudflare
  portico serve   to run it on this machine`);
    return 0;
  },
};

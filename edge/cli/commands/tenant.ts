// The commands that work on one tenant's data.
import { accessSync, constants, readFileSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { parseArgs, type ParseArgsOptionsConfig } from 'node:util';
import { type Command, CommandError, operands } from '../command.ts';
import { DEFAULT_STATE } from '../state-folder.ts';
import { requiredVariable, TENANT_HELP, TENANT_OPTIONS, workOnTenant, workUnderWasi } from '../tenant-choice.ts';
import { exportTenant, importStatement, restoreTenant } from '../transfers.ts';

const STANDARD_INPUT = 0;
const CREATES = `If neither does, an empty one is made in ${DEFAULT_STATE.wasi}.`;
const PASSPHRASE = 'The passphrase, of at least 12 characters, goes in PORTICO_PASSPHRASE.';

const passphraseVariable = () => requiredVariable('PORTICO_PASSPHRASE', "the backup's passphrase");
const flagsOf = (values: Record<string, string>) => Object.entries(values).map(([name, value]) => `--${name}=${value}`);

function parse<Options extends ParseArgsOptionsConfig>(args: string[], options: Options, mostOperands = 1) {
  const { values, positionals } = parseArgs({
    args,
    options: { ...TENANT_OPTIONS, ...options },
    allowPositionals: true,
  });
  const [first = '', second] = operands(positionals, 1, mostOperands);
  return { values, first, second };
}

/** Checked first, so that a mistyped name leaves no new tenant behind. */
function readable(file: string): string {
  accessSync(file, constants.R_OK);
  if (statSync(file).isDirectory()) throw new CommandError(`${file} is a folder, not a file.`);
  return resolve(file);
}

export const importCommand: Command = {
  synopsis: 'import FILE [--account NAME] [--encoding NAME] [--url URL | --state DIR]',
  summary: 'Import a bank statement: CAMT, MT940, CSV, OFX or zip',
  details: `FILE may be - for standard input.

  --account NAME      The account to import into, if the file names none
  --encoding NAME     The file's encoding, such as windows-1250, if it is misjudged
${TENANT_HELP}
${CREATES}`,

  run(args) {
    const { values, first } = parse(args, { account: { type: 'string' }, encoding: { type: 'string' } });
    const { url, state, ...query } = values;
    const file = first === '-' ? first : readable(first);
    return workOnTenant(
      { url, state },
      {
        wasi: ['import', file, ...flagsOf(query)],
        mayCreate: true,
        activity: 'Importing into',
        overHttp: (api) => importStatement(api, file, query),
      },
    );
  },
};

export const exportCommand: Command = {
  synopsis: 'export FILE [--url URL | --state DIR]',
  summary: 'Write an encrypted backup of a tenant',
  details: `${PASSPHRASE}\n\n${TENANT_HELP}`,

  run(args) {
    const { values, first: file } = parse(args, {});
    const passphrase = passphraseVariable();
    return workOnTenant(values, {
      wasi: ['export', resolve(file)],
      activity: 'Exporting',
      overHttp: (api) => exportTenant(api, file, passphrase),
    });
  },
};

export const restoreCommand: Command = {
  synopsis: 'restore FILE [--keep-credentials] [--url URL | --state DIR]',
  summary: "Replace a tenant's data with a backup",
  details: `${PASSPHRASE} Nothing changes unless the whole file is sound.

  --keep-credentials  For another tenant's backup: its keys work here, also any that were revoked since
${TENANT_HELP}
${CREATES}`,

  run(args) {
    const { values, first } = parse(args, { 'keep-credentials': { type: 'boolean' } });
    const file = readable(first);
    const settings = { passphrase: passphraseVariable(), keepCredentials: values['keep-credentials'] ?? false };
    return workOnTenant(values, {
      wasi: ['restore', file, ...(settings.keepCredentials ? ['--keep-credentials'] : [])],
      mayCreate: true,
      activity: 'Restoring into',
      overHttp: (api) => restoreTenant(api, file, settings),
    });
  },
};

export const callCommand: Command = {
  synopsis: 'call TOOL [JSON] [--url URL | --state DIR]',
  summary: 'Call a console action or an MCP tool, and print its result',
  details: `JSON may be - for standard input, which keeps a secret off the command line.\n\n${TENANT_HELP}`,

  run(args) {
    const { values, first: tool, second = '{}' } = parse(args, {}, 2);
    const json = second === '-' ? readFileSync(STANDARD_INPUT, 'utf8') : second;
    return workOnTenant(values, {
      wasi: ['call', tool, json],
      overHttp: async (api) => String(await api.post(encodeURIComponent(tool), json)),
    });
  },
};

export const stdioCommand: Command = {
  synopsis: 'stdio [--state DIR] [--endpoint PATH]',
  summary: 'Serve MCP on standard input and output, without a network',
  details: `The key, one of those in DIR/credentials.json, goes in PORTICO_KEY. Without it, a new folder gets an empty tenant.

  --state DIR      Where data and secrets are kept: ${DEFAULT_STATE.wasi} unless given
  --endpoint PATH  The endpoint to use the key on, if not the one that it was made for`,

  run(args) {
    const options = { state: { type: 'string', default: DEFAULT_STATE.wasi }, endpoint: { type: 'string' } } as const;
    const { state, ...settings } = parseArgs({ args, options }).values;
    // No key that exists already could open a new tenant.
    return workUnderWasi(state, { wasi: ['stdio', ...flagsOf(settings)], mayCreate: !process.env.PORTICO_KEY });
  },
};

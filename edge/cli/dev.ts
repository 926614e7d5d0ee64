import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { CommandError, porticoVariables, ROOT, runCommand } from './command.ts';
import { StateFolder } from './state-folder.ts';
import { bundle, freePort, loopbackSite, serve } from './workerd.ts';

const USAGE = `Usage: ./run dev [--port N] [--state DIR] [--empty]

Serves Portico on 127.0.0.1 with a demo tenant, until it is interrupted.

  --port N     The port: 8787 unless given, any free one for 0
  --state DIR  Where data and secrets are kept: .state/dev unless given
  --empty      On the first start, make the demo's users and keys but no business data`;

// The server stores only hashes of its keys, so this is the one record from which credentials.json can be renewed.
const ISSUED_FILE = 'issued-credentials.json';

interface Credentials {
  adminKey: string;
  endpoints: { banking: { url: string; key: string } } & Record<string, { url: string }>;
}

async function ensureDemoTenant(state: StateFolder, origin: string, token: string, empty: boolean) {
  const response = await fetch(`${origin}/admin/api/create_tenant`, {
    method: 'POST',
    headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json' },
    body: JSON.stringify({ demo: empty ? 'keys' : 'data' }),
  });
  const answer = await response.text();
  if (response.ok) state.write(ISSUED_FILE, JSON.parse(answer) as object);
  else if (response.status !== 409) throw new CommandError(`the demo tenant could not be made: ${answer}`);

  const credentials = state.read(ISSUED_FILE) as Credentials | undefined;
  if (!credentials) throw new CommandError(`${state.path} holds a tenant but not its keys. Remove it to start anew.`);
  for (const endpoint of Object.values(credentials.endpoints)) endpoint.url = origin + new URL(endpoint.url).pathname;
  return credentials;
}

function instructions(origin: string, { adminKey, endpoints }: Credentials, file: string): string {
  const { url, key } = endpoints.banking;
  return `Portico is serving at ${origin}. Stop it with Ctrl-C.

Connect an MCP client with the URL and the bearer key, for example:
  claude mcp add --transport http banking ${url} \\
    --header "Authorization: Bearer ${key}"

Import a bank statement (CAMT, MT940, CSV, OFX or zip):
  curl --data-binary @FILE "${origin}/admin/api/import_statement?account=Checking" \\
    --header "Authorization: Bearer ${adminKey}"

The owner's password, and each endpoint's URL and key, are in ${file}`;
}

async function main(): Promise<number> {
  const { values: options } = parseArgs({
    options: {
      port: { type: 'string', default: '8787' },
      state: { type: 'string', default: join(ROOT, '.state/dev') },
      empty: { type: 'boolean', default: false },
      help: { type: 'boolean', short: 'h' },
    },
  });
  if (options.help) {
    console.log(USAGE);
    return 0;
  }
  if (!/^\d+$/.test(options.port) || Number(options.port) > 65535) {
    throw new CommandError('--port must be a number from 0 to 65535.');
  }

  const interrupted = new Promise<true>((resolve) => {
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => resolve(true));
  });
  const port = await freePort(Number(options.port));
  using state = new StateFolder(options.state);
  const variables = { PORTICO_CONFIG_DOOR: 'open', ...state.secrets(), ...porticoVariables(), ...loopbackSite(port) };
  const folder = state.file('workerd');
  await bundle(folder);
  const server = await serve({ folder, port, variables });
  try {
    const credentials = await ensureDemoTenant(state, server.origin, variables.PORTICO_OPERATOR_TOKEN, options.empty);
    state.write('credentials.json', credentials);
    console.log(instructions(server.origin, credentials, state.file('credentials.json')));

    // Ctrl-C reaches workerd too, whose end may be noticed first.
    const crashed = server.exited.then(() => sleep(100, false));
    if (!(await Promise.race([interrupted, crashed]))) throw new CommandError('workerd stopped unexpectedly.');
    return 0;
  } finally {
    await server.stop();
  }
}

await runCommand(main);

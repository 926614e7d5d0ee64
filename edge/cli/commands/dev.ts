import { join } from 'node:path';
import { parseArgs } from 'node:util';
import type { Command } from '../command.ts';
import { type Credentials, type PlaceWorker, startDemo } from '../demo-server.ts';
import { DEFAULT_STATE, StateFolder } from '../state-folder.ts';
import { freePort, interruption, parsePort, serveUntil } from '../workerd.ts';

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

/** The default state folder is under `home`. */
export function devCommand(home: string, placeWorker: PlaceWorker): Command {
  return {
    synopsis: 'dev [--port N] [--state DIR] [--empty]',
    summary: 'Serve a demo tenant on 127.0.0.1, until interrupted',
    details: `  --port N     The port: 8787 unless given, any free one for 0
  --state DIR  Where data and secrets are kept: ${DEFAULT_STATE.dev} unless given
  --empty      On the first start, make the demo's users and keys but no business data`,

    async run(args) {
      const { values: options } = parseArgs({
        args,
        options: {
          port: { type: 'string', default: '8787' },
          state: { type: 'string', default: join(home, DEFAULT_STATE.dev) },
          empty: { type: 'boolean', default: false },
        },
      });
      const interrupted = interruption();
      const port = await freePort(parsePort(options.port));
      using state = new StateFolder(options.state, 'dev');
      await using demo = await startDemo(state, placeWorker, port, options.empty);
      state.write('credentials.json', demo.credentials);
      console.log(instructions(demo.server.origin, demo.credentials, state.file('credentials.json')));
      await serveUntil(interrupted, demo.server);
      return 0;
    },
  };
}

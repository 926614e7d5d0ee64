import { isIP } from 'node:net';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { parseOrigin } from '../admin-api.ts';
import { type Command, CommandError, operands, porticoVariables, UsageError } from '../command.ts';
import { DATA_FOLDER, readDeployment, SECRET_NAMES, SECRETS_FILE, SETTINGS_FILE } from '../deployment.ts';
import { copyWorker } from '../packaged.ts';
import { StateFolder } from '../state-folder.ts';
import { freePort, interruption, parsePort, serve, serveUntil } from '../workerd.ts';

export const serveCommand: Command = {
  synopsis: 'serve [DIR] [--port N] [--host ADDRESS]',
  summary: 'Run a folder from init on this machine, in plain workerd',
  details: `DIR is the current folder unless given. The data is kept in DIR/${DATA_FOLDER}. It speaks plain HTTP, so put a proxy
with TLS in front, which passes on the Host header. PORTICO_ variables in the environment override the folder's.

  --port N        The port: 8787 unless given
  --host ADDRESS  The IP address to listen on: 127.0.0.1 unless given`,

  async run(args) {
    const options = { port: { type: 'string', default: '8787' }, host: { type: 'string' } } as const;
    const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
    const { host } = values;
    if (host !== undefined && !isIP(host)) throw new UsageError('--host must be an IP address.');
    const deployment = readDeployment(operands(positionals, 0, 1)[0] ?? '.');
    const variables = { ...deployment.variables, ...deployment.secrets, ...porticoVariables() };
    const { origin } = parseOrigin(variables.PORTICO_ORIGIN ?? '', `PORTICO_ORIGIN in ${SETTINGS_FILE}`);
    const missing = SECRET_NAMES.find((name) => !variables[name]);
    if (missing) throw new CommandError(`${missing} is neither in ${SECRETS_FILE} nor in the environment.`);

    const interrupted = interruption();
    const port = await freePort(parsePort(values.port), host);
    using state = new StateFolder(join(deployment.path, DATA_FOLDER), 'serve');
    copyWorker(state.path);
    const server = await serve({ folder: state.path, host, port, variables });
    try {
      console.log(`Portico is serving ${origin} at ${server.origin}`);
      await serveUntil(interrupted, server);
      return 0;
    } finally {
      await server.stop();
    }
  },
};

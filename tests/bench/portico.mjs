// The shipped build, with real keys and with its data imported as bank files.
import { SCRIPT_FILE } from '../../edge/cli/workerd-config.ts';
import { camtFiles } from '../e2e/support/camt.mjs';
import { Edge } from '../e2e/support/edge.mjs';
import { ask, resultOf } from './client.mjs';
import { serveBundle } from './server.mjs';

const ROWS_PER_FILE = 25_000;
const PAGE = 250;

class BenchEdge extends Edge {
  async resume() {
    this.server = await serveBundle(this.folder, this.port, SCRIPT_FILE, { vars: this.variables });
  }
}

export async function startPortico(protocol, rows) {
  // The limiter runs for every call, but one key here sends more than any real client.
  const edge = await BenchEdge.start({ variables: { PORTICO_CALLS_PER_SECOND: '100000' } });
  const tenant = await edge.createTenant({ name: 'main' });
  const endpoint = ({ door = 'projects' }) => {
    const { url, key } = tenant.credentials.endpoints[door];
    return { url, token: key };
  };
  const start = () => edge.resume().then(() => edge.server);
  const target = { name: 'portico', protocol, start, server: edge.server, origin: edge.server.origin, endpoint };

  for (const file of camtFiles(rows, ROWS_PER_FILE)) await tenant.importStatement(file);
  const params = { name: 'create_project', arguments: { name: 'Belege' } };
  resultOf(await ask(target, { method: 'tools/call', params }));

  const listed = [];
  while (listed.length < rows.length) {
    listed.push(...(await tenant.call('get_transactions', { order: 'asc', limit: PAGE, offset: listed.length })));
  }
  const toolsAt = async (door) => resultOf(await ask(target, { door, method: 'tools/list' })).tools;
  return { ...target, listed, catalogue: { banking: await toolsAt('banking'), projects: await toolsAt('projects') } };
}

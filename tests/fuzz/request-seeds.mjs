// Seeds in the form that requests.cpp describes, and the tenant that they are for.
import { Guesser, toolsOf } from '../e2e/support/arguments.mjs';
import { connect, furnish } from '../e2e/support/furnish.mjs';
import { transaction } from '../e2e/support/kontoflux.mjs';
import { initialize, message, MODERN, toolCall } from '../e2e/support/messages.mjs';
import { NATIVE_ORIGIN, NativeOffice, NOW } from '../e2e/support/native.mjs';

const seed = (head, body = '', ...answers) =>
  [`${head}\n\n${body}`, ...answers.map((answer) => `200 ${JSON.stringify(answer)}`)].join('\n~~\n');

// Without the headers that the target fills in.
const fromRequest = ({ method, target, headers, body, answers = [] }) =>
  seed(`${method} ${target}\ncontent-type: ${headers['content-type']}`, body, ...answers);

function protocolSeeds({ client_id, key, refresh_token }) {
  const _meta = { 'io.modelcontextprotocol/protocolVersion': MODERN, 'io.modelcontextprotocol/clientCapabilities': {} };
  const modern = `mcp-protocol-version: ${MODERN}\nmcp-method: tools/call\nmcp-name: get_accounts`;
  const form = (path, fields) => seed(`POST ${path}\ncontent-type: application/x-www-form-urlencoded`, fields);
  const document = 'https://app.example.com/client.json';
  return [
    seed('POST /mcp/visitor', initialize()),
    seed('POST /mcpconfig/lean', message('tools/list')),
    seed('POST /api/mcp/lean', toolCall('search_tools', { query: 'overdue invoices' })),
    seed('POST /i/banking/mcp', `[${message('ping')},${toolCall('get_accounts')}]`),
    seed(`POST /i/banking/mcp\n${modern}`, message('tools/call', { name: 'get_accounts', _meta })),
    seed(`POST /i/banking/mcp\nauthorization: Bearer ${key}`, toolCall('get_accounts')),
    seed('POST /admin/api/try_endpoint?path=/mcp', toolCall('venue_info')),
    seed('OPTIONS /mcp\norigin: https://claude.ai'),
    ...['/signin?next=/console/&lang=de', '/password?token=x', '/device?user_code=BCDF-GHJK', '/support'].map((page) =>
      seed(`GET ${page}\naccept-language: de-DE,en;q=0.5\ncookie: a=b; __Host-portico=x`),
    ),
    seed('GET /.well-known/oauth-protected-resource/api/mcp'),
    seed('GET /api/v2/availability?date=2027-01-09&number=2'),
    seed('PATCH /api/v2/bookings/ABC123\nmanage-token: x\nidempotency-key: k', '{"number":3}'),
    form('/token', `grant_type=refresh_token&client_id=${client_id}&refresh_token=${refresh_token}`),
    form('/revoke', `client_id=${client_id}&token=${key}`),
    form('/device_authorization\nauthorization: Basic YTpi', `client_id=${client_id}&scope=read`),
    seed(`GET /authorize?response_type=code&client_id=${document}&redirect_uri=http://localhost/`, '', {
      client_id: document,
      client_name: 'App',
      redirect_uris: ['http://localhost/'],
    }),
  ];
}

function outsideSeeds() {
  const at = (hour) => ({ dateTime: `2027-01-05T${hour}:00:00+01:00` });
  const call = { id: 'c', type: 'function', function: { name: 'venue_info', arguments: '{}' } };
  const says = (said) => ({ choices: [{ message: said }], usage: { total_tokens: 9 } });
  const account = { id: transaction(1).accountId, name: 'Giro', currency: 'EUR', balance: 17.42 };
  const row = { ...transaction(1), importDate: new Date(NOW).toISOString() };
  const busy = [{ start: at(10).dateTime, end: at(11).dateTime }];
  return [
    seed('POST /admin/api/sync_kontoflux', '{"full":true}', [account], [row.category], [row], []),
    seed(
      'POST /mcp/visitor',
      message('portico/chat', { message: 'Hi' }),
      says({ tool_calls: [call] }),
      says({ content: 'Hi' }),
    ),
    seed(
      'POST /api/mcp',
      toolCall('create_crm_email_draft', { leadId: 1, instructions: 'Ask' }),
      says({ content: '{}' }),
    ),
    seed('POST /api/mcp', toolCall('get_analytics'), { results: [['2027-01-03', 4, 1]] }),
    seed('POST /api/mcp', toolCall('list_calendar_events'), { items: [{ id: 'e', start: at(10), end: at(11) }] }),
    seed('POST /api/mcp', toolCall('find_free_slots', { memberIds: [1] }), { calendars: { primary: { busy } } }),
  ];
}

/** Leaves the tenant in `folder`. */
export async function requestSeeds(folder) {
  const office = await NativeOffice.open(folder);
  await furnish(office, NOW);
  await connect(office, NATIVE_ORIGIN);
  const guesser = new Guesser(NOW);
  guesser.learn(await office.call('booking', 'booking_search'));
  const calls = (await toolsOf(office)).map(({ door, name, schema, file }) =>
    office.requestFor(door, name, guesser.usual(schema), file),
  );
  await office.close();
  const requests = [...office.requests, ...calls].map(fromRequest);
  return [...requests, ...protocolSeeds(office.credentials.endpoints.app), ...outsideSeeds()];
}

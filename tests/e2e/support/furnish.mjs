// Adds to the demo's data until a tenant has records of every kind.
import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { camt } from './camt.mjs';
import { transactions } from './transactions.mjs';

export const SHOP_API = JSON.stringify({
  openapi: '3.0.3',
  info: { title: 'Shop', version: '1' },
  servers: [{ url: 'https://shop.example/v1' }],
  paths: {
    '/orders/{id}': {
      parameters: [{ name: 'id', in: 'path', required: true, schema: { type: 'string' } }],
      get: { operationId: 'getOrder' },
      delete: { operationId: 'deleteOrder' },
    },
  },
});

const dayAfter = (now, days) => new Date(now + days * 86_400_000).toISOString().slice(0, 10);
export const saturdayAfter = (now, weeks) => dayAfter(now, 7 * weeks + 6 - new Date(now).getUTCDay());
const contact = (name) => ({ name, email: `${name.toLowerCase()}@example.com` });

async function addBanking(office) {
  await office.call('console', 'import_statement', {}, camt(transactions(30)));
  await office.call('console', 'create_csv_mapping', { name: 'Till', bookingDate: 'Day', amount: 'Sum' });
  const { id } = await office.call('console', 'create_category', { name: 'Flour' });
  await office.call('console', 'create_category_rule', { categoryId: id, purposeWords: ['Mehl'] });
  const [newest] = await office.call('banking', 'get_transactions', { limit: 1 });
  await office.call('console', 'set_transaction_category', { transactionIds: [newest.id], category: String(id) });
}

async function addBookings(office, now) {
  const day = saturdayAfter(now, 3);
  const dinner = { date_from: `${day}T19:30`, number: 2 };
  await office.call('booking', 'booking_create', { ...dinner, contact: contact('Ada'), idempotency_key: 'ada' });
  await office.call('booking', 'hold_create', dinner);
  await office.call('operations', 'block_create', { date_from: `${day}T17:00`, date_till: `${day}T18:00` });
  await office.configure('exception_create', { date_from: saturdayAfter(now, 9), closed: true });

  await office.call('console', 'update_door_settings', { agentMode: 'events' });
  const evening = { date_from: `${day}T20:00`, date_till: `${day}T23:00` };
  const { id: event_id } = await office.configure('event_create', { name: 'Jazz', capacity: 2, ...evening });
  await office.call('booking', 'event_book', { event_id, tickets: [{ quantity: 2 }], contact: contact('Ben') });
  await office.call('booking', 'waitlist_join', { event_id, number: 1, contact: contact('Cleo') });
  await office.configure('event_create', { name: 'Ball', capacity: 5000, ...evening });
  await office.call('console', 'update_door_settings', { agentMode: 'reservations' });
}

export const invoiceFor = (projectId) => ({
  projectId,
  servicePeriod: { from: '2026-12-01' },
  lines: [{ description: 'Work', unitPriceCents: 1003 }],
});

async function addProjectWork(office, now) {
  const make = async (name, args) => (await office.call('projects', name, args)).id;
  const today = dayAfter(now, 0);
  const projectId = await make('create_project', { name: 'Shop', client: { name: 'Müller AG', address: 'Hamburg' } });
  const milestoneId = await make('create_milestone', { projectId, title: 'Launch' });
  const taskId = await make('create_task', { projectId, milestoneId, title: 'Kasse prüfen', comment: 'Größe?' });
  await make('create_sprint', { name: 'Later', startDate: dayAfter(now, 70), endDate: dayAfter(now, 80) });
  await make('set_week_plan', { items: [{ taskId, date: today, minutes: 60 }] });
  await make('set_hourly_rate', { projectId, billCents: 9000 });
  await make('create_time_entry', { projectId, taskId, minutes: 45 });
  await make('set_project_budget', { projectId, type: 'money', amount: 500_000 });
  const terms = { includedMinutes: 600, feeCents: 80_000, overageRateCents: 9000 };
  await make('set_retainer', { projectId, startDate: '2026-11-01', ...terms });
  await make('create_expense', { projectId, description: 'Train', netCents: 4200 });
  const invoiceId = await make('finalize_invoice', { id: await make('create_invoice', invoiceFor(projectId)) });
  await office.call('console', 'record_payment', { invoiceId, amountCents: 500 });
  await office.call('console', 'upload_receipt', { fileName: 'train.pdf' }, Buffer.from('%PDF-1.4 a ticket'));
  const leadId = await make('create_crm_lead', { company: 'Krüger KG', email: 'krueger@example.com' });
  await make('create_crm_activity', { leadId, text: 'Called' });
  await make('create_crm_email_draft', { leadId, subject: 'Offer', body: 'Hello' });
  await make('create_network_contact', contact('Dana'));
  await make('create_kb_item', { title: 'Backups', body: 'Every night' });
  await make('create_note', { title: 'Idea', private: true });
  await make('create_meeting_note', { title: 'Kick-off', projectId });
  const { id: folderId } = await office.call('console', 'create_file_folder', { name: 'Briefs' });
  await office.call('console', 'upload_file', { name: 'brief.txt', folderId }, Buffer.from('A shop by May'));
  const kpiId = await make('create_kpi', { name: 'Orders' });
  await make('record_kpi_value', { kpiId, value: 12.5 });
  await make('create_goal', { title: 'Sell more', kpiId, targetValue: 20 });
  await make('save_weekly_review', { wins: 'A client', rating: 4 });
}

async function addOwnApi(office) {
  await office.call('console', 'import_api_document', {}, SHOP_API);
  await office.call('console', 'set_api_credential', { apiId: 1, kind: 'bearer', secret: 'for-tests-only' });
}

async function addPeople(office) {
  const act = (name, args) => office.call('console', name, args);
  const group = await act('create_group', { name: 'Accounts', rights: ['transactions:read'] });
  const { user } = await act('invite_user', { ...contact('Mina'), groupIds: [group.id] });
  await act('create_membership', { userId: user.id, organizationId: 1 });
  await act('create_user_key', { name: 'Agent', userId: user.id, door: 'projects', scopes: ['read'] });
  const { id } = await act('create_integration', { name: 'Shop', slug: 'shop', allTools: false, tools: ['get_order'] });
  await act('create_integration_key', { integrationId: id });
}

/** Makes no outside call. */
export async function furnish(office, now = Date.now()) {
  for (const add of [addBanking, addBookings, addProjectWork, addOwnApi, addPeople]) await add(office, now);
}

/** For a NativeOffice, whose outside calls go nowhere: the owner signs in, lets an app in, and connects all services. */
export async function connect(office, origin) {
  const { credentials } = office;
  const browse = (target, body, type = 'application/json') => {
    const headers = { origin, 'content-type': type, 'x-organization': '1', cookie: credentials.cookie ?? '' };
    return office.exchange({ method: body ? 'POST' : 'GET', target, headers, body });
  };
  const post = async (target, json) => JSON.parse((await browse(target, JSON.stringify(json))).body);
  const submit = (target, form) => browse(target, `${new URLSearchParams(form)}`, 'application/x-www-form-urlencoded');
  const signedIn = await browse('/admin/api/sign_in', JSON.stringify(credentials.owner));
  credentials.cookie = signedIn.headers['set-cookie'].split(';')[0];

  const [redirect_uri, code_verifier] = ['https://app.example/callback', 'v'.repeat(43)];
  const app = { client_name: 'Assistant', token_endpoint_auth_method: 'none', redirect_uris: [redirect_uri] };
  const { client_id } = await post('/register', app);
  const authorize = `/authorize?${new URLSearchParams({
    response_type: 'code',
    client_id,
    redirect_uri,
    code_challenge: createHash('sha256').update(code_verifier).digest('base64url'),
    code_challenge_method: 'S256',
    resource: credentials.endpoints.banking.url,
  })}`;
  await browse(authorize);
  const code = new URL((await submit(authorize, { intent: 'allow' })).headers.location).searchParams.get('code');
  const grant = { grant_type: 'authorization_code', client_id, code, code_verifier, redirect_uri };
  const { access_token, refresh_token } = JSON.parse((await submit('/token', grant)).body);
  credentials.endpoints.app = { url: credentials.endpoints.banking.url, key: access_token, client_id, refresh_token };

  const act = (name, args, ...answers) => {
    office.answers = answers;
    return office.call('console', name, args);
  };
  const apiKey = 'for-tests-only';
  await act('update_mail_settings', { channel: 'webhook', url: 'https://mail.example/hook' });
  await act('send_test_message', { to: 'owner@example.com' });
  await act('update_model_settings', { baseUrl: 'https://model.example/v1', chatModel: 'small', apiKey });
  await act('connect_posthog', { host: 'https://posthog.example', project: 7, apiKey }, { results: [] });
  await act('connect_kontoflux', { baseUrl: 'https://bank.example/v1', workspaceId: 'w', apiKey }, [], [], [], []);
  await act('set_google_client', { clientId: 'portico.apps', clientSecret: apiKey });
  const consent = new URL((await post('/admin/api/start_google_connection', { calendar: true })).url).searchParams;
  office.answers = [{ access_token: apiKey, refresh_token: apiKey, expires_in: 3599, scope: consent.get('scope') }];
  const back = await browse(`/google/callback?${new URLSearchParams({ code: 'c', state: consent.get('state') })}`);
  assert.match(back.headers.location, /connected/);
}

// Fills a tenant through its public doors. Each part returns what the tour needs to know of it.
import { setTimeout as sleep } from 'node:timers/promises';
import { dayFromNow, guest } from '../../e2e/support/booking.mjs';
import { camtFiles } from '../../e2e/support/camt.mjs';
import { random } from '../../e2e/support/transactions.mjs';
import { enterHistory } from '../workspace-history.mjs';
import { exportedParts } from './backup.mjs';
import { apiDocument, PASSPHRASE, recentTransactions, seating, times, UPCOMING_DAYS } from './data.mjs';
import { connect, REDIRECT_URI } from './oauth.mjs';
import { DUE_JOBS } from './server.mjs';

const USUAL = {
  transactions: 100_000,
  bookings: 10_000,
  // Each brings 250 tasks and 1,000 time entries.
  weeks: 20,
  events: 20,
  ticketOrders: 100,
  users: 20,
  userKeys: 50,
  integrations: 10,
  apps: 50,
  connections: 100,
  refusals: 500,
  apiResources: 50,
};
// It runs throughout the history, and is billed by the hour.
const STANDING_PROJECT = 7;
const ROWS_A_FILE = 10_000;
const MOST_BOOKINGS_A_DAY = 100;
const WEEKDAYS = ['monday', 'tuesday', 'wednesday', 'thursday', 'friday', 'saturday', 'sunday'];

export const sizesAt = (scale) => Object.fromEntries(Object.entries(USUAL).map(([k, n]) => [k, Math.ceil(n * scale)]));

async function inTurn(count, make) {
  const made = [];
  for (let n = 0; n < count; n++) made.push(await make(n));
  return made;
}

async function banking(server, size, seed) {
  const rows = recentTransactions(size.transactions, seed);
  // Lets the news arrive of connections that the server closed while this process was busy.
  await sleep(250);
  for (const upload of camtFiles(rows, ROWS_A_FILE)) await server.admin('import_statement', { upload });
  const lastQuarter = rows.filter((row) => row.amount_cents > 0 && row.booking_date > dayFromNow(-90));
  return { receipts: times(200, (n) => lastQuarter[Math.floor((n * lastQuarter.length) / 200)]) };
}

async function booking(server, size, seed) {
  const next = random(seed);
  const change = async (name, args) => {
    const { plan_id } = await server.call('config', `${name}_plan`, args);
    return server.call('config', `${name}_apply`, { plan_id, confirm: true });
  };
  await change('object_delete', { id: 1 });
  const { id: objectId } = await change('object_create', { name: 'Room' });
  await change('shift_create', { weekdays: WEEKDAYS, first_seating: '17:30', last_seating: '22:00' });
  await inTurn(60, (n) => change('table_create', { name: `T${n + 1}`, max_seats: n < 48 ? 4 : 8 }));
  await change('settings_update', { visitor_bookings_per_address: 1000 });

  const aDay = Math.min(MOST_BOOKINGS_A_DAY, Math.ceil(size.bookings / (2 * UPCOMING_DAYS)));
  const firstDay = UPCOMING_DAYS - Math.floor((size.bookings - 1) / aDay);
  const someGuest = () => guest(next(size.bookings / 5));
  const order = (n) => {
    const date_from = seating(dayFromNow(firstDay + Math.floor(n / aDay)), n % aDay);
    return { date_from, number: 2 + next(3), contact: someGuest(), override: true };
  };
  // Messages are kept for 30 days, so only the latest bookings have any.
  const early = size.bookings - aDay * UPCOMING_DAYS;
  await server.callMany('booking', 'booking_create', early, order);
  await server.admin('update_mail_settings', server.outside.mail);
  await server.callMany('booking', 'booking_create', size.bookings - early, (n) => order(early + n));

  const [{ id: eventId }] = await inTurn(size.events, (n) => {
    const date = dayFromNow(7 + n);
    return change('event_create', {
      name: `Concert ${n}`,
      date_from: `${date}T19:00`,
      date_till: `${date}T22:00`,
      capacity: 5000,
    });
  });
  await server.admin('update_door_settings', { agentMode: 'events' });
  const tickets = () => ({ event_id: eventId, tickets: [{ quantity: 2 }], contact: someGuest() });
  await server.callMany('booking', 'event_book', size.ticketOrders, tickets);
  await server.admin('update_door_settings', { agentMode: 'reservations' });
  await server.send(DUE_JOBS);
  return { objectId, eventId };
}

async function workspace(server, size) {
  await enterHistory(server.origin, server.kept.credentials, dayFromNow(-1), size.weeks);
  return { projectId: STANDING_PROJECT };
}

async function access(server, size) {
  const { id: group } = await server.admin('create_group', { name: 'Finance', rights: ['transactions:read'] });
  const users = await inTurn(size.users, (n) =>
    server.admin('invite_user', { email: `user${n}@example.com`, name: `User ${n}`, groupIds: [group] }),
  );
  await inTurn(size.userKeys, (n) =>
    server.admin('create_user_key', { name: `Key ${n}`, userId: users[n % size.users].user.id }),
  );
  await inTurn(size.integrations, async (n) => {
    const settings = { name: `Team ${n}`, slug: `team-${n}`, allTools: true, allAccounts: true, oauth: true };
    const { id } = await server.admin('create_integration', { ...settings, registration: true });
    await inTurn(3, () => server.admin('create_integration_key', { integrationId: id }));
  });
  const path = '/i/team-0/mcp';
  const apps = await inTurn(size.apps, (n) =>
    server.admin('register_oauth_app', { name: `App ${n}`, redirectUris: [REDIRECT_URI], endpoint: path }),
  );
  const cookies = await inTurn(Math.ceil(size.users / 10), (n) => {
    const { token } = users[n];
    return server.send(server.entering('set_password', { token, password: PASSPHRASE }));
  });
  await inTurn(size.connections, (n) =>
    connect(server, apps[n % apps.length].clientId, path, cookies[n % cookies.length]),
  );
  const refused = server.action('list_users', {}, server.browser(cookies[0]));
  await inTurn(size.refusals, () => server.send({ ...refused, status: 403 }));
  return { oauthPath: path };
}

async function ownApi(server, size) {
  const upload = apiDocument('shop', size.apiResources, server.outside.url);
  const { api } = await server.admin('import_api_document', { upload });
  await server.admin('pick_api_operations', { apiId: api.id, operations: ['PUT /things0/{id}'] });
  const tools = ['put_shop_0', ...times(Math.min(size.apiResources, 100), (n) => `get_shop_${n}`)];
  const { id } = await server.admin('create_integration', { name: 'Shop', slug: 'shop', tools });
  const { key } = await server.admin('create_integration_key', { integrationId: id });
  return { apiId: api.id, shop: { path: '/i/shop/mcp', key } };
}

async function emptyBackup(server) {
  return { emptyBackup: await Array.fromAsync(exportedParts(server), (part) => part.toString('base64')) };
}

// The workspace counts on its members being the first users.
export const PARTS = { emptyBackup, workspace, access, ownApi, booking, banking };

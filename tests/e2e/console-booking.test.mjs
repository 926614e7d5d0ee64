// A restaurant's way through the console, from an empty deployment. The tests build on each other.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { launchChromium } from './support/browser.mjs';
import { call, Console, toolsOf } from './support/console.mjs';
import { Edge } from './support/edge.mjs';
import { connectByKey } from './support/sdk-client.mjs';
import { answers, says, Services } from './support/services.mjs';
import { dinnerFor, SATURDAY } from './support/venue.mjs';
import { startWebsite } from './support/website.mjs';

const [services, website, browser] = await Promise.all([Services.start(), startWebsite(), launchChromium()]);
const edge = await Edge.start({ outbound: services.address, variables: { PORTICO_CONFIG_DOOR: 'open' } });
const base = edge.baseOf('main');
after(() => Promise.all([browser.close(), edge.stop(), services.stop(), website.stop()]));

const owner = await Console.open(browser, base, { timezoneId: 'America/New_York' });
const { page } = owner;
let host;

async function makeKey(Name, Door) {
  await owner.visit('API keys');
  await owner.press('New key');
  await owner.submit({ Name, Door }, 'Create key');
}

test('with the agent on and the lock open, a config key sets the restaurant up, and opens no other door', async () => {
  await owner.setUp(edge.variables.PORTICO_OPERATOR_TOKEN);
  await owner.visit('Agent settings');
  await owner.submit({ 'Agent active': true, 'Agent mode': 'Reservations' }, 'Save agent settings');
  await owner.submit({ 'Open the licensee’s lock': true }, 'Save lock');
  await makeKey('Set-up', 'Config');
  const key = await owner.copyable('Key');
  const config = await owner.takeKey();
  const changes = {
    object_create: { name: 'Terrace' },
    table_create: { name: 'T7', max_seats: 4 },
    shift_create: { weekdays: ['saturday'], first_seating: '17:30', last_seating: '22:00' },
  };
  for (const [change, args] of Object.entries(changes)) {
    const { plan_id } = await call(config, `${change}_plan`, args);
    await call(config, `${change}_apply`, { plan_id });
  }

  const refusal = await connectByKey(`${base}/mcp`, key).catch((error) => error.message);
  await owner.visit('Security log');
  await owner.submit({ Reference: refusal }, 'Find');
  assert.match(await owner.scope.locator('dl').innerText(), /wrong_door.*Booking/s);

  await owner.visit('API keys');
  await owner.confirm('Set-up', 'Revoke');
  await assert.rejects(toolsOf(config));
});

test('a webhook, a mail API and a model are connected and tested, and no key stays on the screen', async () => {
  const url = `http://${services.address}`;
  const tryMail = async () => {
    await owner.press('Test the connection');
    await owner.submit({ To: 'me@example.com' }, 'Send a test message');
  };
  await owner.visit('Outside services');
  await owner.submit({ Channel: 'A webhook', URL: `${url}/hook` }, 'Save');
  assert.match(await owner.copyable('Secret'), /^whsec_/);
  await owner.press('Done');
  await tryMail();
  assert.equal(services.requests.at(-1).path, '/hook');

  const settings = { URL: url, Key: 're_wrong', Sender: 'tables@example.com', 'Reply to': 'chef@example.com' };
  await owner.submit({ Channel: 'A mail API, such as Resend', ...settings }, 'Save');
  services.scripts['/emails'] = [answers(401)];
  await tryMail();
  await owner.sees('401');
  await owner.press('Cancel');
  await owner.submit({ 'Reply to': '' }, 'Save');
  await owner.submit({ Key: 're_right' }, 'Save');
  assert.equal(await owner.field('Key').inputValue(), '');
  assert.equal(await owner.field('Key').getAttribute('autocomplete'), 'new-password');
  await tryMail();
  const { headers, json } = services.requests.at(-1);
  assert.deepEqual([headers.authorization, json.reply_to], ['Bearer re_right', undefined]);

  await owner.press('Language model');
  await owner.submit({ 'Base URL': url, 'API key': 'sk-test', 'Chat model': 'small' }, 'Save');
  services.scripts['/chat/completions'] = [says('All is well')];
  await owner.press('Test the connection');
  await owner.sees('All is well');
  await owner.press('Done');
  await owner.sees('100 of 1,000,000 tokens');
});

test('a client signs in at the booking door and books; the outbox sends a refused confirmation again', async () => {
  await owner.visit('Connect a client');
  await owner.fill({ Door: 'Booking (/mcp)' });
  host = await owner.connect(await owner.copyable('MCP URL'), 'Host');
  services.scripts['/emails'] = [answers(422)];
  await call(host, 'booking_create', { ...dinnerFor('ada@example.com'), remarks: 'One high chair' });
  const isToAda = ({ body }) => body.includes('ada@example.com');
  await services.received(isToAda);

  await owner.visit('Outbox');
  await owner.submit({ State: 'Failed' }, 'Filter');
  await owner.confirm('ada@example.com', 'Send now');
  await services.received(isToAda, 2);
  await owner.submit({ State: 'All' }, 'Filter');
  await owner.press('Erase messages');
  await owner.submit({ Recipient: 'ada@example.com' }, 'Erase messages');
  await owner.sees('No messages match');
});

test('the day sheet has the venue’s times, and prints as a table without the console around it', async () => {
  await owner.visit('Day sheet');
  await owner.fill({ Day: SATURDAY });
  assert.match(await owner.row('Ada Lindqvist').innerText(), /^19:30.*\t2\tT7\tConfirmed\tOne high chair/s);

  const screen = page.viewportSize();
  await page.setViewportSize({ width: 718, height: 1047 });
  await page.emulateMedia({ media: 'print' });
  assert.equal(await page.getByRole('columnheader').count(), 6);
  assert.equal(await page.getByRole('button').or(page.getByRole('link')).count(), 0);
  await page.emulateMedia({ media: 'screen' });
  await page.setViewportSize(screen);
});

test('the widget’s snippet works on a site once that is allowed', async () => {
  await owner.visit('Widget');
  await owner.submit({ Addresses: 'www.example.com/booking' }, 'Save');
  assert.equal(await owner.field('Addresses').getAttribute('aria-invalid'), 'true');
  await owner.submit({ Addresses: website.origin }, 'Save');
  await owner.fill({ Language: 'German' });
  assert.equal(await owner.copyable('HTML'), `<script src="${base}/widget.js" data-lang="de" async></script>`);

  await using guest = await browser.newPage();
  await guest.goto(`${website.origin}/?${new URLSearchParams({ base, language: 'en', lang: 'de' })}`);
  await guest.getByText('Personen').first().waitFor();
});

test('the tool console runs the same tool, and the client is disconnected', async () => {
  await owner.visit('Tool console');
  await owner.fill({ Door: 'Booking (/mcp)', Tool: 'booking_search' });
  await owner.submit({ Query: 'Lindqvist' }, 'Run');
  assert.deepEqual(
    JSON.parse(await owner.copyable('What the model reads')),
    await call(host, 'booking_search', { query: 'Lindqvist' }),
  );

  await owner.visit('My connections');
  await owner.confirm('Host', 'Disconnect');
  await assert.rejects(toolsOf(host));
  assert.deepEqual(owner.faults, []);
});

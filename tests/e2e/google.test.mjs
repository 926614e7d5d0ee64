import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { launchChromium } from './support/browser.mjs';
import { Edge } from './support/edge.mjs';
import { complaintOf, toolCall, valueOf } from './support/messages.mjs';
import { Providers } from './support/providers.mjs';

const providers = await Providers.start();
const edge = await Edge.start({ outbound: providers.address });
const tenant = await edge.createTenant({ name: 'main' });
const browser = await launchChromium();
const page = await browser.newPage({ locale: 'en' });
after(() => Promise.all([browser.close(), edge.stop(), providers.stop()]));

async function result(name, args) {
  const { url, key } = tenant.credentials.endpoints.projects;
  return (await tenant.post(toolCall(name, args), { url, headers: { authorization: `Bearer ${key}` } })).json.result;
}
const call = async (name, args) => valueOf(await result(name, args));

async function asOwner(action, args) {
  // The server's own pages may not fetch, as the console does.
  await page.goto(`${tenant.base}/healthz`);
  const post = async ([path, body]) => (await fetch(path, { method: 'POST', body })).json();
  return page.evaluate(post, [`/admin/api/${action}`, JSON.stringify(args)]);
}

test('the owner connects Google in a browser, and books meetings through lost answers and expired tokens', async () => {
  await tenant.action('set_google_client', providers.google);
  await page.goto(`${tenant.base}/signin`);
  await page.getByLabel('Email address').fill(tenant.credentials.owner.email);
  await page.getByLabel('Password').fill(tenant.credentials.owner.password);
  await page.getByRole('button', { name: 'Sign in' }).click();
  await page.getByRole('heading', { name: 'Signed in' }).waitFor();
  const { url } = await asOwner('start_google_connection', { analytics: true });
  await page.goto(url);
  assert.equal(await page.getByRole('heading').textContent(), 'Google is connected');
  assert.equal(new URL(page.url()).search, '?result=connected');
  await page.goto(url);
  assert.match(await page.getByRole('alert').textContent(), /used up/);

  const bookNext = async (title) => {
    const [{ start, end, confirmed }] = (await call('find_free_slots', { memberIds: [1], minutes: 60 })).slots;
    assert.ok(confirmed);
    return { title, start, end, idempotencyKey: title };
  };
  await call('create_calendar_event', await bookNext('Kick-off'));

  const review = await bookNext('Review');
  providers.faults = [(response) => response.destroy()];
  assert.match(complaintOf(await result('create_calendar_event', review)), /^unknown: /);
  await edge.restart();
  assert.match((await call('create_calendar_event', review)).warnings[0], /already created/);

  providers.accessTokens.clear();
  await call('create_calendar_event', await bookNext('Retro'));
  const { items } = await call('list_calendar_events');
  assert.deepEqual(
    items.map(({ title }) => title),
    ['Kick-off', 'Review', 'Retro'],
  );
  assert.ok(items.slice(1).every(({ start }, before) => Date.parse(start) >= Date.parse(items[before].end)));

  providers.faults = [(response) => response.writeHead(429, { 'retry-after': '30' }).end()];
  const unsure = await call('find_free_slots', { memberIds: [1] });
  assert.match(unsure.unknown[0].reason, /try again in 30 seconds/);
  assert.equal(unsure.slots[0].confirmed, false);
});

test('GA4 is read under that consent, through an expired token, and a failure gives no figures', async () => {
  assert.equal((await asOwner('connect_ga4', { property: 123 })).provider, 'ga4');
  providers.accessTokens.clear();
  const { totals, change } = await call('get_analytics', { days: 7 });
  assert.deepEqual([totals, change.activeUsers.percent], [{ pageViews: 90, activeUsers: 30, sessions: 40 }, 50]);

  providers.faults = Array(2).fill((response) => response.writeHead(503).end());
  assert.equal(complaintOf(await result('get_analytics')), 'Google Analytics answered HTTP 503');
});

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { after, test } from 'node:test';
import { chromium } from 'playwright-core';
import { Edge } from './support/edge.mjs';
import { complaintOf, toolCall, valueOf } from './support/messages.mjs';
import { Providers } from './support/providers.mjs';

const providers = await Providers.start();
const edge = await Edge.start({ outbound: providers.address });
const tenant = await edge.createTenant({ name: 'main' });
const executablePath = execFileSync('sh', ['-c', 'command -v chromium'], { encoding: 'utf8' }).trim();
const browser = await chromium.launch({ executablePath });
after(() => Promise.all([browser.close(), edge.stop(), providers.stop()]));

async function result(name, args) {
  const { url, key } = tenant.credentials.endpoints.projects;
  return (await tenant.post(toolCall(name, args), { url, headers: { authorization: `Bearer ${key}` } })).json.result;
}
const call = async (name, args) => valueOf(await result(name, args));

test('the owner connects Google in a browser, and books meetings through lost answers and expired tokens', async () => {
  await tenant.action('set_google_client', providers.google);
  const page = await browser.newPage({ locale: 'en' });
  await page.goto(`${tenant.base}/signin`);
  await page.getByLabel('Email address').fill(tenant.credentials.owner.email);
  await page.getByLabel('Password').fill(tenant.credentials.owner.password);
  await page.getByRole('button', { name: 'Sign in' }).click();
  await page.getByRole('heading', { name: 'Signed in' }).waitFor();
  // The server's own pages may not fetch, as the console does.
  await page.goto(`${tenant.base}/healthz`);
  const { url } = await page.evaluate(async () =>
    (await fetch('/admin/api/start_google_connection', { method: 'POST', body: '{}' })).json(),
  );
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

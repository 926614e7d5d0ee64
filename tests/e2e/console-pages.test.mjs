// Every page of the console, filled with hostile texts.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { CLIENTS } from '../../edge/console/pages/connect/clients.ts';
import { launchChromium } from './support/browser.mjs';
import { Console } from './support/console.mjs';
import { Edge, send } from './support/edge.mjs';

const MARKUP = '<img src=x id=injected>';

const edge = await Edge.start({ fixtures: true });
const tenant = await edge.createTenant({ name: 'main', demo: 'data' });
const browser = await launchChromium();
after(() => Promise.all([browser.close(), edge.stop()]));

const name = MARKUP;
for (const action of ['update_integration', 'update_integration_key', 'update_account', 'update_category']) {
  await tenant.action(action, { id: 1, name });
}
await tenant.action('update_user', { id: 1, name });
await tenant.action('update_organization', { id: 1, name });
await tenant.action('create_group', { name });
await tenant.action('create_user_key', { name, userId: 1 });
await tenant.importStatement(`Date,Amount,Name,Purpose\n2099-01-21,-1.00,${MARKUP},${MARKUP}\n`);
await tenant.call('get_accounts');
await send(tenant.url, { headers: { origin: MARKUP } });

const owner = await Console.open(browser, tenant.base);
const { page } = owner;
const addressesIn = (navigation) =>
  page
    .getByRole('navigation', { name: navigation })
    .getByRole('link')
    .evaluateAll((links) => links.map(({ hash }) => hash));

async function show(address) {
  await page.evaluate(`location.hash = '${address}'`);
  await owner.settle();
}

test('each page and tab loads, shows markup as text, fits a phone and passes axe in both themes', async () => {
  await owner.sees('Forgot your password?');
  assert.deepEqual(await owner.barriers(), []);
  await owner.signIn(tenant.credentials.owner);
  await owner.sees('Calls and refusals');

  const addresses = new Set([...(await addressesIn('Pages')), '#/integrations/1', '#/organizations/1']);
  const withMarkup = [];
  for (const address of addresses) {
    await page.setViewportSize({ width: 1280, height: 800 });
    await page.emulateMedia({ colorScheme: 'light' });
    await show(address);
    for (const tab of (await addressesIn('Sections')).slice(1)) addresses.add(tab);
    assert.deepEqual(await owner.scope.getByRole('alert').allInnerTexts(), [], address);
    assert.equal(await page.locator('#injected').count(), 0, address);
    if ((await owner.scope.textContent()).includes(MARKUP)) withMarkup.push(address.slice(2));
    assert.deepEqual(await owner.barriers(), [], address);

    await page.setViewportSize({ width: 360, height: 740 });
    await page.emulateMedia({ colorScheme: 'dark' });
    assert.deepEqual(await owner.barriers(), [], address);
    assert.equal(await page.evaluate('document.documentElement.scrollWidth'), 360, address);
  }
  for (const address of ['integrations', 'transactions', 'users', 'keys', 'audit', 'security']) {
    assert.ok(withMarkup.includes(address), address);
  }
  assert.deepEqual(owner.faults, []);
});

test('lists are paged, by offset and by cursor', async () => {
  await page.setViewportSize({ width: 1280, height: 800 });
  for (let number = 1; number <= 30; number++) await tenant.action('create_group', { name: `Team ${number}` });
  for (const address of ['#/transactions', '#/groups']) {
    await show(address);
    const rows = () => page.locator('tbody tr').allInnerTexts();
    const first = await rows();
    assert.equal(first.length, 25);
    await owner.press('Next');
    const second = await rows();
    assert.ok(second.length > 0 && second.every((row) => !first.includes(row)), address);
    await owner.press('Previous');
    assert.deepEqual(await rows(), first);
  }
});

test('each client has steps with the URL, and no link carries a key', async () => {
  await show('#/connect');
  await owner.scope.getByRole('button', { name: /^Cursor / }).focus();
  await page.keyboard.press('Enter');
  await owner.settle();
  assert.deepEqual(await owner.barriers(), []);
  assert.equal(CLIENTS.length, 12);
  for (const client of CLIENTS) {
    const steps = (withKey) => client.steps({ name: 'banking', url: tenant.url, withKey });
    await owner.fill({ 'AI client': client.name });
    for (const { text } of steps(false)) await owner.sees(text);
    assert.equal(JSON.stringify(steps(true)).includes('YOUR_KEY'), !client.hosted, client.name);
    for (const { link } of steps(true)) assert.doesNotMatch(String(link), /YOUR_KEY|Bearer/, client.name);
  }
  await page.keyboard.press('Escape');
  assert.match(await page.evaluate('document.activeElement.textContent'), /^Cursor/);
});

test('a client that takes fewer tools than the door offers is shown the lean address', async () => {
  await owner.fill({ Door: 'Projects (/api/mcp)' });
  await owner.press(/^Cursor /);
  await owner.sees('Cursor takes about 40');
  await owner.fill({ 'Use /api/mcp/lean': true });
  const link = new URL(await owner.scope.getByRole('link', { name: 'Install in Cursor' }).getAttribute('href'));
  assert.deepEqual(JSON.parse(atob(link.searchParams.get('config'))), { url: `${tenant.base}/api/mcp/lean` });
});

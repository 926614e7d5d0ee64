// Every page of the console, filled with hostile texts.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { CLIENTS } from '../../edge/console/pages/connect/clients.ts';
import { launchChromium } from './support/browser.mjs';
import { Console } from './support/console.mjs';
import { Edge } from './support/edge.mjs';
import { Services } from './support/services.mjs';
import { fillEveryPage } from './support/showcase.mjs';

const MARKUP = '<img src=x id=injected>';

const [services, browser] = await Promise.all([Services.start(), launchChromium()]);
const edge = await Edge.start({ outbound: services.address });
after(() => Promise.all([browser.close(), edge.stop(), services.stop()]));

const tenant = await edge.createTenant({ name: 'main', demo: 'data' });
const recordPages = await fillEveryPage(tenant, services, MARKUP);
const owner = await Console.open(browser, tenant.base);
const { page } = owner;

test('each page and tab loads, shows markup as text, fits a phone and passes axe in both themes', async (t) => {
  await owner.sees('Forgot your password?');
  assert.deepEqual(await owner.barriers(), []);
  await owner.signIn(tenant.credentials.owner);
  await owner.sees('Calls and refusals');

  const seen = [];
  const withMarkup = [];
  for await (const address of owner.everyPage(recordPages)) {
    seen.push(address);
    assert.deepEqual(await owner.scope.getByRole('alert').allInnerTexts(), [], address);
    assert.equal(await page.locator('#injected').count(), 0, address);
    if ((await owner.scope.textContent()).includes(MARKUP)) withMarkup.push(address.slice(2));
    assert.deepEqual(await owner.barriers(), [], address);

    await page.setViewportSize({ width: 360, height: 740 });
    await page.emulateMedia({ colorScheme: 'dark' });
    assert.deepEqual(await owner.barriers(), [], address);
    assert.equal(await page.evaluate('document.documentElement.scrollWidth'), 360, address);
    await page.setViewportSize({ width: 1280, height: 800 });
    await page.emulateMedia({ colorScheme: 'light' });
  }
  t.diagnostic(`${seen.length} pages and tabs, ${withMarkup.length} with the markup`);
  const expected = 'integrations transactions users keys audit security apis apis/1 day/overrides time invoices';
  for (const address of `${expected} invoices/payments invoices/matches receipts drafts files`.split(' ')) {
    assert.ok(withMarkup.includes(address), address);
  }
  assert.deepEqual(owner.faults, []);
});

test('the browser refuses to turn a text into markup', async () => {
  await assert.rejects(page.evaluate(`document.createElement('div').innerHTML = '${MARKUP}'`), /TrustedHTML/);
});

test('lists are paged, by offset and by cursor', async () => {
  await page.setViewportSize({ width: 1280, height: 800 });
  for (let number = 1; number <= 30; number++) await tenant.action('create_group', { name: `Team ${number}` });
  for (const address of ['#/transactions', '#/groups']) {
    await owner.show(address);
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
  await owner.show('#/connect');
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

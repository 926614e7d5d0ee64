// An owner's way through the console, from an empty deployment. The tests build on each other.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { after, test } from 'node:test';
import { launchChromium } from './support/browser.mjs';
import { call, Console, OWNER, toolsOf } from './support/console.mjs';
import { bearer, Edge, send } from './support/edge.mjs';
import { Kontoflux, transaction } from './support/kontoflux.mjs';

// Another site on the same host: the source of forged requests.
const otherSite = createServer((request, response) => response.setHeader('content-type', 'text/html').end('Other'));
await once(otherSite.listen(0, '127.0.0.1'), 'listening');
const otherOrigin = `http://127.0.0.1:${otherSite.address().port}`;

const kontoflux = await Kontoflux.start();
const edge = await Edge.start({
  fixtures: true,
  outbound: kontoflux.address,
  variables: { PORTICO_CONFIG_DOOR: 'open' },
});
const base = edge.baseOf('main');
const browser = await launchChromium();
after(() => Promise.all([browser.close(), edge.stop(), kontoflux.stop(), otherSite.close().closeAllConnections()]));

const owner = await Console.open(browser, base, { permissions: ['clipboard-read', 'clipboard-write'] });
const { page } = owner;
const tile = (name) => owner.press(new RegExp(`^${name} `));

test('the first run leads from the operator token to a connected client', async () => {
  const answers = { 'Operator token': 'wrong', 'Your email address': OWNER.email, 'Choose a password': 'short' };
  await owner.submit(answers, 'Create tenant');
  await owner.sees('This needs the operator token');
  await owner.submit({ 'Operator token': edge.variables.PORTICO_OPERATOR_TOKEN }, 'Create tenant');
  assert.equal(await owner.field('Choose a password').getAttribute('aria-invalid'), 'true');
  assert.deepEqual(await owner.barriers(), []);
  await owner.submit({ 'Choose a password': OWNER.password }, 'Create tenant');
  assert.match(await owner.copyable('Admin key'), /^admin-/);
  await owner.press('Continue');
  await owner.press('Add it and connect a client');

  await tile('Claude Code');
  await owner.press('Copy Command');
  const url = `${base}/i/banking/mcp`;
  const command = await page.evaluate('navigator.clipboard.readText()');
  assert.equal(command, `claude mcp add --transport http --scope user banking ${url}`);
  const client = await owner.connect(url, 'First client');
  assert.deepEqual(await call(client, 'get_accounts'), []);

  await page.keyboard.press('Escape');
  await owner.visit('My connections');
  await owner.confirm('First client', 'Disconnect');
  await assert.rejects(call(client, 'get_accounts'));
});

test('statements are previewed, mapped by hand, imported, categorised, exported and undone', async () => {
  await owner.visit('Import');
  await owner.upload('hausbank.csv', 'Tag;Summe;Anlass\n21.02.2026;-3,50;Kaffee\n22.02.2026;120,00;Honorar für Mai\n');
  await owner.press('Map the columns');
  await owner.submit({ 'Booking date': 'Tag', Amount: 'Summe', Purpose: 'Anlass' }, 'Save and preview');
  await owner.submit({ Account: 'Business' }, 'Preview');
  await owner.sees('Business (new)');
  await owner.scope.getByText('Are some letters wrong?').click();
  await owner.fill({ Encoding: 'windows-1252' });
  await owner.sees('fÃ¼r Mai');
  await owner.fill({ Encoding: 'Detect it' });
  await owner.sees('für Mai');
  assert.deepEqual(await owner.barriers(), []);
  await owner.press('Import 2 transactions');

  for (const account of ['Private', 'Mistake']) {
    const dataTransfer = await page.evaluateHandle(`{
      const transfer = new DataTransfer();
      transfer.items.add(new File(['Date,Amount,Purpose\\n2026-03-21,-9.00,${account}\\n'], 'card.csv'));
      transfer;
    }`);
    await page.getByText('Drop a statement here').dispatchEvent('drop', { dataTransfer });
    await owner.submit({ Account: account }, 'Preview');
    await owner.press('Import 1 transaction');
  }
  await owner.confirm('Mistake', 'Undo');

  await owner.visit('Categories and rules');
  await owner.press('Rules');
  await owner.press('Add rule');
  await owner.submit({ Category: 'Sales', 'Purpose words': 'Honorar\nGage' }, 'Add');
  await owner.press('Apply to stored transactions');
  await owner.press('Change 1 transaction');

  await owner.visit('Transactions');
  await owner.press('Categorise', owner.row('Kaffee'));
  await owner.submit({ Category: 'Training' }, 'Save');
  await owner.press('Export as CSV');
  const csv = String((await owner.download('Download')).bytes);
  assert.equal(csv.trim().split('\n').length, 4);
  for (const line of [/^\ufeff/, /Kaffee.*Training/, /Honorar.*Sales/]) assert.match(csv, line);
});

test('an integration offers the chosen tools and accounts, by OAuth and by key, until each is revoked', async () => {
  await owner.visit('Integrations');
  await owner.press('Add MCP server');
  await owner.submit({ Name: 'Auswertung Geschäft' }, 'Add MCP server');
  await owner.press('MCP settings');
  await owner.scope.getByRole('checkbox', { name: /^get_accounts / }).check();
  await owner.press('Save');
  await owner.press('Bank accounts');
  await owner.submit({ Business: true }, 'Save');

  await owner.press('Overview');
  await tile('Cursor');
  await owner.sees('OAuth is switched off here');
  await owner.press('Open OAuth settings');
  await owner.submit({ 'Enable the OAuth authorization server': true }, 'Save OAuth settings');
  await owner.submit({ 'Allow dynamic client registration': true }, 'Save OAuth settings');
  await owner.press('Overview');
  await tile('Cursor');
  const link = new URL(await owner.scope.getByRole('link', { name: 'Install in Cursor' }).getAttribute('href'));
  const { url } = JSON.parse(atob(link.searchParams.get('config')));
  assert.equal(url, `${base}/i/auswertung-geschaft/mcp`);
  await owner.press('Close');

  const signedIn = await owner.connect(url, 'Cursor');
  assert.deepEqual(await toolsOf(signedIn), ['get_accounts']);
  const [account, ...others] = await call(signedIn, 'get_accounts');
  assert.deepEqual([account.name, others], ['Business', []]);
  await owner.press('Registered apps');
  await owner.confirm('Cursor', 'Revoke');
  await assert.rejects(call(signedIn, 'get_accounts'));

  await owner.press('API keys');
  await owner.press('New MCP key');
  await owner.submit({ Name: 'Laptop' }, 'Create key');
  const keyed = await owner.takeKey();
  assert.equal((await call(keyed, 'get_accounts')).length, 1);
  await owner.confirm('Laptop', 'Deactivate');
  const refusal = await call(keyed, 'get_accounts').catch((error) => error.message);

  await owner.visit('Security log');
  await owner.submit({ Reference: refusal }, 'Find');
  assert.match(await owner.scope.locator('dl').innerText(), /the key is switched off.*Laptop/s);
});

test('the config door opens to a key once the agent is on and the lock is open', async () => {
  await owner.visit('API keys');
  await owner.press('New key');
  await owner.submit({ Name: 'Set-up assistant', Door: 'Config' }, 'Create key');
  const client = await owner.takeKey();
  await owner.visit('Agent settings');
  await owner.submit({ 'Agent active': true, 'Agent mode': 'Reservations' }, 'Save agent settings');
  assert.deepEqual(await toolsOf(client), []);

  await owner.visit('Why is this tool missing?');
  await owner.fill({ Door: 'Configuration (/mcpconfig)' });
  await owner.sees('locked by the licensee');
  await owner.press('Change', owner.row('test_table_plan'));
  await owner.submit({ 'Open the licensee’s lock': true }, 'Save lock');
  assert.deepEqual(await call(client, 'test_table_plan'), { userId: 1 });

  await owner.visit('Tool console');
  await owner.fill({ Door: 'Configuration (/mcpconfig)', Tool: 'test_table_apply' });
  await owner.sees('This tool writes');
  await owner.press('Run');
  assert.deepEqual(JSON.parse(await owner.copyable('What the model reads')), { userId: 1 });
  assert.match(await owner.scope.locator('dl').innerText(), /owner@example.com.*tool console.*test_table_apply.*OK/s);

  await owner.fill({ Door: 'Banking (/i/banking/mcp)', Tool: 'match_invoices' });
  await owner.press('Add an item');
  await owner.submit({ Number: 'RE-1', Gross: '120.00001', Date: '2026-02-01' }, 'Run');
  assert.equal(await owner.field('Gross').getAttribute('aria-invalid'), 'true');
  await owner.submit({ Gross: '120' }, 'Run');
  assert.match(await owner.copyable('What the model reads'), /RE-1/);

  await owner.visit('API keys');
  await owner.confirm('Set-up assistant', 'Revoke');
  await assert.rejects(call(client, 'test_table_plan'));
});

test('an invited member sees only her pages, and her client only her role’s tools', async () => {
  await owner.visit('Groups and rights');
  await owner.press('Add group');
  await owner.submit({ Name: 'Auditors', 'logs:read': true }, 'Add group');
  await owner.visit('Users');
  await owner.press('Invite a user');
  await owner.submit({ 'Email address': 'mina@example.com', Auditors: true }, 'Create invitation');
  const invitation = await owner.copyable('Link');
  await owner.press('Done');
  for (const name of ['Studio', 'Workshop']) {
    await owner.visit('Organisations');
    await owner.press('Add organisation');
    await owner.submit({ Name: name }, 'Add organisation');
    await owner.press('Add member');
    await owner.submit({ User: 'mina@example.com', Role: name === 'Studio' ? 'Viewer' : 'Member' }, 'Add');
  }

  const mina = await Console.open(browser, invitation);
  await mina.scope.getByLabel('New password').fill(OWNER.password);
  await mina.press('Save and sign in');
  await mina.press('Open the console');
  const pages = await mina.page.getByRole('navigation', { name: 'Pages' }).textContent();
  assert.match(pages, /Audit trail/);
  assert.doesNotMatch(pages, /Users|Integrations|Accounts|API keys|Invoices|Backup/);

  await mina.page.getByLabel('Organisation').selectOption('Workshop');
  await mina.settle();
  await mina.visit('Tool console');
  await mina.submit({ Door: 'Projects (/api/mcp)', Tool: 'test_write_task' }, 'Run');
  assert.equal(JSON.parse(await mina.copyable('What the model reads')).organizationId, 2);

  await owner.visit('Organisations');
  await owner.press('Workshop');
  await owner.confirm('mina', 'Delete');
  await mina.page.reload();
  await mina.visit('Connect a client');
  await mina.fill({ Door: 'Projects (/api/mcp)' });
  const client = await mina.connect(await mina.copyable('MCP URL'), 'Planner');
  assert.ok(!(await toolsOf(client)).includes('test_write_task'));
  assert.equal((await call(client, 'test_read_task')).organizationId, 1);
  await mina.visit('My connections');
  await mina.confirm('Planner', 'Disconnect');
  await assert.rejects(call(client, 'test_read_task'));

  await owner.visit('Users');
  await owner.press('Edit', owner.row('mina'));
  await owner.submit({ Active: false }, 'Save');
  await mina.visit('Audit trail');
  await mina.sees('Forgot your password?');
  assert.deepEqual(mina.faults, []);
  await mina.page.context().close();
});

test('Kontoflux is connected, and its sync is watched to the end', async () => {
  kontoflux.transactions = [transaction(1)];
  const { workspaceId, apiKey, baseUrl } = kontoflux.settings;
  await owner.visit('Kontoflux');
  await owner.submit(
    { 'Workspace id': workspaceId, 'API key': apiKey, 'Base URL': baseUrl },
    'Test the key and connect',
  );
  await owner.sees('Last complete sync');
  await owner.scope.getByText('None yet').waitFor({ state: 'detached' });
  await owner.press('Disconnect');
  await owner.press('Disconnect');
  await owner.sees('Connect a workspace');
});

test('another site can neither act on the owner’s cookie nor frame the console', async () => {
  await using tab = await page.context().newPage();
  await tab.goto(otherOrigin);
  for (const action of ['create_group', 'try_endpoint?path=/mcp', 'sign_out']) {
    const options = { method: 'POST', mode: 'no-cors', credentials: 'include', body: '{"name":"Forged"}' };
    await tab.evaluate(([url, init]) => fetch(url, init), [`${base}/admin/api/${action}`, options]);
  }
  await tab.setContent(`<iframe src="${base}/console/"></iframe>`);
  assert.notEqual(tab.frames()[1].url(), `${base}/console/`);

  await owner.visit('Groups and rights');
  assert.equal(await owner.row('Forged').count(), 0);
  await owner.visit('Security log');
  assert.match(await owner.row('this must come from a page of').innerText(), /× 3/);
});

test('after the owner signs out, a support account switches to a user', async () => {
  await owner.press('Sign out', page);
  await owner.sees('Forgot your password?');
  const ticket = await send(`${base}/admin/api/create_support_ticket`, {
    headers: bearer(edge.variables.PORTICO_OPERATOR_TOKEN),
    body: '{"email":"help@example.net"}',
  });
  await page.goto(ticket.json.link);
  await owner.press('Enter');
  await page.goto(`${base}/console/`);
  await owner.submit({ 'Email address': OWNER.email }, 'Act as this user');
  await owner.sees(`help@example.net is acting as ${OWNER.email}`);
  assert.deepEqual(owner.faults, []);
});

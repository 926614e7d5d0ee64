// An agency's way through the console, from an empty deployment to a paid invoice. The tests build on each other.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { launchChromium } from './support/browser.mjs';
import { call, Console, OWNER, toolsOf } from './support/console.mjs';
import { Edge } from './support/edge.mjs';
import { Providers } from './support/providers.mjs';

const [providers, browser] = await Promise.all([Providers.start(), launchChromium()]);
const edge = await Edge.start({ outbound: providers.address });
const base = edge.baseOf('main');
after(() => Promise.all([browser.close(), edge.stop(), providers.stop()]));

const owner = await Console.open(browser, base);
const { page } = owner;
let client, adminKey, projectId, invoice;

test('an organisation is set up, and a client that signs in gets all 114 tools', async () => {
  adminKey = await owner.setUp(edge.variables.PORTICO_OPERATOR_TOKEN);
  await owner.visit('Organisations');
  await owner.press('Add organisation');
  await owner.submit({ Name: 'Studio' }, 'Add organisation');
  await owner.press('Add member');
  await owner.submit({ User: OWNER.email, Role: 'Admin' }, 'Add');

  await owner.visit('Organisation profile');
  const seller = { 'Legal name': 'Studio GmbH', Address: 'Weg 1\n10115 Berlin', 'VAT id': 'DE123456789' };
  await owner.submit({ ...seller, 'Tax number': 'a mistake' }, 'Save seller');
  await owner.submit({ 'Tax number': '' }, 'Save seller');
  await owner.submit({ Holidays: '2099-12-24\n2099-12-31' }, 'Save calendar');
  await owner.visit('Hours and calendars');
  await owner.press('Edit');
  await owner.press('Add an absence');
  await owner.submit({ Fri: false, To: '15:00', 'First day': '2099-08-01', 'Last day': '2099-08-14' }, 'Save');
  await owner.sees('24:00 h a week');

  await owner.visit('Connect a client');
  await owner.fill({ Door: 'Projects (/api/mcp)' });
  client = await owner.connect(await owner.copyable('MCP URL'), 'Assistant');
  assert.equal((await toolsOf(client)).length, 114);
  const { address, taxNumber, holidays } = await call(client, 'get_organization');
  assert.deepEqual([address, taxNumber, holidays.length], [seller.Address, '', 2]);
  assert.deepEqual((await call(client, 'list_members')).items[0].absences, [{ from: '2099-08-01', to: '2099-08-14' }]);
});

test('time that the client logs is approved or rejected, and a missing rate is pointed out', async () => {
  const buyer = { name: 'Müller AG', address: 'Hafen 2\nHamburg', email: 'pay@example.com' };
  ({ id: projectId } = await call(client, 'create_project', { name: 'Relaunch', client: buyer }));
  for (const [description, minutes] of Object.entries({ Design: 50, Review: 30, Testing: 20, Lunch: 45 })) {
    await call(client, 'create_time_entry', { projectId, description, minutes });
  }
  await owner.visit('Time approval');
  await owner.press('Reject', owner.row('Lunch'));
  await owner.submit({ Reason: 'Not work' }, 'Reject');
  await owner.press('Approve', owner.row('Design'));
  await owner.sees(/rate/);
  await owner.press('Done');

  await owner.visit('Rates and budgets');
  await owner.press('Add rate');
  await owner.submit({ 'Billed for an hour': '80.10' }, 'Add');
  await owner.visit('Time approval');
  await owner.press('Approve these 2 entries');
  await owner.sees('No time entries match');
  const { items } = await call(client, 'list_time_entries');
  assert.deepEqual(
    items.map(({ status }) => status),
    ['rejected', 'approved', 'approved', 'approved'],
  );
  assert.equal(items[1].billCents, 8010);
});

test('the client’s draft gets another line, is issued, printed, mailed and marked as sent', async () => {
  const { id } = await call(client, 'create_invoice', { fromProject: { projectId } });
  await owner.visit('Invoices');
  await owner.press('Draft invoice');
  await owner.press('Edit lines');
  await owner.press('Add a line');
  const line = owner.scope.getByRole('group', { name: 'Item 2' });
  for (const [label, text] of Object.entries({ Description: '<b>Book</b>', 'Unit price': '19.99', 'VAT in %': '7' })) {
    await line.getByLabel(label).fill(text);
  }
  assert.deepEqual(await owner.barriers(), []);
  await owner.press('Save');
  await owner.press('Edit details');
  await owner.submit({ Note: 'Thank you' }, 'Save');
  await owner.press('Issue');
  await owner.press('Issue');

  const printable = await owner.download('Download to print');
  const mail = await owner.download('Download .eml');
  await owner.press('Mark as sent');
  invoice = await call(client, 'get_invoice', { id });
  // 100 minutes at 80.10 are 133.50, with 25.37 of VAT; the book has 1.40.
  assert.deepEqual([invoice.status, invoice.grossCents], ['sent', 13350 + 2537 + 1999 + 140]);
  assert.deepEqual([printable.name, mail.name], [`${invoice.number}.html`, `${invoice.number}.eml`]);
  assert.match(String(printable.bytes), /Hafen 2\nHamburg.*&#60;b&#62;Book.*Thank you/s);
  assert.match(String(mail.bytes), /^To: pay@example.com/m);

  await owner.visit('Audit trail');
  await owner.submit({ Record: `invoice ${id}` }, 'Filter');
  assert.match(await owner.row('create_invoice').innerText(), /Assistant.*drafted/s);
});

test('a payment whose answer was lost is recorded once, and a bank match pays the rest', async () => {
  await owner.visit('Invoices');
  await owner.press(invoice.number);
  await owner.press('Record payment');
  const loseAnswer = async (route) => {
    await route.fetch({ headers: await route.request().allHeaders() });
    await route.abort();
  };
  await page.route('**/record_payment', loseAnswer, { times: 1 });
  await owner.submit({ Amount: '80.26' }, 'Record payment');
  await owner.sees('The server did not answer');
  assert.equal((await call(client, 'get_invoice', { id: invoice.id })).paidCents, 8026);
  await owner.press('Record payment');
  await owner.sees('€100.00 is open');

  await owner.visit('Import');
  await owner.upload(
    'bank.csv',
    `Date,Amount,Currency,Name,Purpose\n${invoice.issueDate},100.00,EUR,Müller AG,${invoice.number}\n`,
  );
  await owner.submit({ Account: 'Business' }, 'Preview');
  await owner.press('Import 1 transaction');
  await owner.visit('Invoices');
  await owner.press('Bank matches');
  assert.deepEqual(await owner.barriers(), []);
  await owner.confirm('In full', 'Confirm');
  const { status, payments } = await call(client, 'get_invoice', { id: invoice.id });
  assert.deepEqual([status, payments.map(({ amountCents }) => amountCents)], ['paid', [8026, 10000]]);

  await owner.visit('Exports');
  await owner.press('Download', owner.row('Payments'));
  assert.match(String((await owner.download('Download')).bytes), /;80,26;.*;100,00;/s);
});

test('an invoice is written by hand, issued and cancelled', async () => {
  await owner.visit('Invoices');
  await owner.press('New invoice');
  const line = { Description: 'Workshop', 'Unit price': '500' };
  await owner.submit({ Project: 'Relaunch', From: invoice.issueDate, ...line }, 'Create draft');
  await owner.press('Issue');
  await owner.press('Issue');
  await owner.press('Correct');
  await owner.submit({ Reason: 'Called off' }, 'Draft the correction');
  await owner.sees('-€595.00');
  await owner.press('Issue');
  await owner.press('Issue');
  await owner.press('The original');
  await owner.sees('Cancelled');
});

test('receipts and files come back byte for byte, and an uploaded page never runs in the console’s origin', async () => {
  const scan = Buffer.from([37, 80, 68, 70, 0, 255, 128]);
  await owner.visit('Receipts');
  await owner.upload('Hôtel.pdf', scan);
  await owner.submit({ Vendor: 'Hotel', Gross: '107', VAT: '17' }, 'Add receipt');
  await owner.press('Edit');
  await owner.submit({ VAT: '7' }, 'Save');
  const [{ netCents, grossCents }] = (await call(client, 'list_receipts')).items;
  assert.deepEqual([netCents, grossCents], [10000, 10700]);
  assert.deepEqual(await owner.download('Download'), { name: 'Hôtel.pdf', bytes: scan });

  const hostile = '<script>localStorage.ran = true</script>';
  await owner.visit('Files');
  await owner.press('Add folder');
  await owner.submit({ Name: 'Briefs' }, 'Add');
  await owner.press('Briefs');
  await owner.upload('page.html', hostile);
  const [saved] = await Promise.all([page.waitForEvent('download'), owner.press('Download')]);
  // As "open in a new tab" would.
  await using tab = await page.context().newPage();
  await Promise.all([tab.waitForEvent('download'), assert.rejects(tab.goto(saved.url()), /Download is starting/)]);
  assert.equal(await page.evaluate('localStorage.ran'), undefined);

  await owner.press('Edit');
  await owner.submit({ Name: 'brief.html', Folder: 'Top level' }, 'Save');
  await owner.press('‹ Files');
  assert.equal(String((await owner.download('Download', owner.row('brief.html'))).bytes), hostile);
  await owner.confirm('brief.html', 'Delete');
  await owner.confirm('Briefs', 'Delete');
  assert.equal((await call(client, 'list_files')).total, 1);
});

test('the client’s email draft is labelled, edited and downloaded', async () => {
  const lead = await call(client, 'create_crm_lead', { company: 'Probe AG', email: 'tim@example.com' });
  await call(client, 'create_crm_email_draft', { leadId: lead.id });
  await owner.visit('CRM drafts');
  await owner.sees('KI-generiert');
  await owner.press('Edit');
  await owner.submit({ Subject: 'Our offer' }, 'Save');
  assert.match(String((await owner.download('Download .eml')).bytes), /^Subject: Our offer/m);
});

test('Google and PostHog are connected and tested', async () => {
  // The console has no field for Google's addresses, which only tests change.
  await fetch(`${base}/admin/api/set_google_client`, {
    method: 'POST',
    headers: { authorization: `Bearer ${adminKey}` },
    body: JSON.stringify({ ...providers.google, clientSecret: 'outdated' }),
  });
  await owner.visit('Outside services');
  await owner.press('Google');
  assert.equal(await owner.copyable('Redirect URI'), `${base}/google/callback`);
  await owner.submit({ 'Client secret': providers.google.clientSecret }, 'Save');
  await owner.press('Hours and calendars');
  await owner.press('Connect Google');
  await owner.press('Continue to Google');
  await owner.press('Back to the console');
  await owner.visit('Hours and calendars');
  await owner.press('Google');
  await owner.press('Test the connection');
  await owner.toast('Your calendar can be read');

  const { host, project, apiKey } = providers.posthog;
  await owner.visit('Outside services');
  await owner.press('Web analytics');
  await owner.press('Connect Google Analytics');
  await owner.submit({ Property: '42' }, 'Save');
  await owner.sees(/reconnect|not_connected/i);
  await owner.press('Cancel');
  await owner.press('Connect PostHog');
  await owner.submit({ Host: host, Project: String(project), 'API key': apiKey }, 'Save');
  providers.traffic = [[new Date(Date.now() - 3 * 86_400_000).toISOString().slice(0, 10), 1234, 0]];
  await owner.press('Test the connection');
  await owner.sees('1,234');
  await owner.press('Done');
});

test('a module that is switched off leaves the console and the client; then the client is disconnected', async () => {
  await owner.visit('Organisations');
  await owner.press('Studio');
  await owner.submit({ CRM: true }, 'Save');
  assert.doesNotMatch(await page.getByRole('navigation', { name: 'Pages' }).textContent(), /CRM drafts/);
  await assert.rejects(call(client, 'list_crm_leads'), /module crm/);

  await owner.visit('My connections');
  await owner.confirm('Assistant', 'Disconnect');
  await assert.rejects(toolsOf(client));
  assert.deepEqual(owner.faults, []);
});

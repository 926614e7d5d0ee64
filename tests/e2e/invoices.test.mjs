import assert from 'node:assert/strict';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { launchChromium } from './support/browser.mjs';
import { camt } from './support/camt.mjs';
import { bearer, Edge } from './support/edge.mjs';
import { toolCall, valueOf } from './support/messages.mjs';
import { connectByKey } from './support/sdk-client.mjs';
import { transactions } from './support/transactions.mjs';

const edge = await Edge.start({ variables: { PORTICO_CALLS_PER_SECOND: '100000' } });
after(() => edge.stop());

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

async function agency(options) {
  const tenant = await edge.createTenant(options);
  const { url, key } = tenant.credentials.endpoints.projects;
  const attempt = async (name, args) => {
    const response = await tenant.post(toolCall(name, args), { url, headers: bearer(key) });
    assert.ok(response.json?.result, `HTTP ${response.status}: ${response.text}`);
    return response.json.result;
  };
  const call = async (name, args) => valueOf(await attempt(name, args));
  const action = async (name, args = {}) => {
    const headers = { ...bearer(tenant.credentials.adminKey), 'x-organization': '1' };
    const response = await tenant.postAction(name, JSON.stringify(args), { headers });
    assert.equal(response.status, 200, response.text);
    return response.json ?? response.text;
  };
  const project = await call('create_project', { name: 'Shop', client: { name: 'Müller AG', address: 'Hamburg' } });
  return { tenant, attempt, call, action, projectId: project.id };
}

test('a lead becomes a project, hours, an invoice and money in the bank, to the cent and beyond 32 bits', async (t) => {
  const { tenant, action } = await agency({ name: 'main' });
  const { url, key } = tenant.credentials.endpoints.projects;
  const client = await connectByKey(url, key);
  t.after(() => client.close());
  const call = async (name, args) => valueOf(await client.callTool({ name, arguments: args }));

  const lead = await call('create_crm_lead', { company: 'Müller AG', stage: 'won' });
  const buyer = { name: lead.company, address: 'Weg 2, Hamburg' };
  const { id: projectId } = await call('create_project', { name: 'Relaunch', leadId: lead.id, client: buyer });
  await call('set_hourly_rate', { billCents: 11_250 });
  for (const [title, start, end] of [
    ['Design', '09:00', '11:07'],
    ['Build', '12:00', '15:31'],
  ]) {
    const task = await call('create_task', { projectId, title });
    await call('create_time_entry', { taskId: task.id, startedAt: `2025-12-01T${start}` });
    await call('stop_timer', { endedAt: `2025-12-01T${end}` });
  }
  await call('create_expense', { projectId, description: 'Data centre', netCents: 5_000_000_001, date: '2025-12-02' });
  assert.equal((await action('approve_time_entries', { projectId })).minutes, 338);

  // 127 and 211 minutes at 112.50 are 238.125 and 395.625. 19% of 50,000,633.77 is 9,500,120.4163.
  const expected = { netCents: 5_000_063_377, vatCents: 950_012_042, grossCents: 5_950_075_419 };
  const amounts = ({ netCents, vatCents, grossCents }) => ({ netCents, vatCents, grossCents });
  const { id } = await call('create_invoice', { fromProject: { projectId }, issueDate: '2025-12-15' });
  const invoice = await call('finalize_invoice', { id });
  assert.deepEqual(amounts(invoice), expected);

  const credit = { booking_date: '2026-01-08', amount_cents: expected.grossCents, counterparty: buyer.name };
  await tenant.importStatement(camt([{ ...transactions(1)[0], ...credit, purpose: `Rechnung ${invoice.number}` }]));
  const { bankTransactionId } = (await action('suggest_payments')).items[0].payments[0];
  await action('record_payment', { invoiceId: id, bankTransactionId });
  const { status, openCents } = await call('get_invoice', { id });
  assert.deepEqual([status, openCents], ['paid', 0]);

  for (const [basis, month] of Object.entries({ issue_date: '2025-12', payment_date: '2026-01' })) {
    const [{ months }] = (await call('get_income_overview', { from: '2025-01-01', basis })).currencies;
    assert.deepEqual(
      months.map((each) => [each.month, amounts(each)]),
      [[month, expected]],
    );
  }
});

test('a browser prints an invoice on one page, with markup in a line as its text', async (t) => {
  const { call, action, projectId } = await agency();
  const description = '</td><img src="x"><script>document.title = "run"</script>';
  const lines = [
    { description, quantity: 12.5, unit: 'h', unitPriceCents: 11_000 },
    { description: 'Handbuch', unitPriceCents: 4900, vatRate: 7 },
  ];
  const { id } = await call('create_invoice', { projectId, lines, servicePeriod: { from: '2025-12-01' } });
  const { number } = await call('finalize_invoice', { id });

  const browser = await launchChromium();
  t.after(() => browser.close());
  const page = await browser.newPage();
  await page.setContent(await action('download_invoice', { id }));
  if (process.env.SCREENSHOTS) {
    await page.screenshot({ path: join(process.env.SCREENSHOTS, 'invoice.png'), fullPage: true });
  }
  assert.equal(await page.title(), `Rechnung ${number}`);
  assert.equal(await page.locator('.lines td').nth(1).innerText(), description);
  assert.equal(await page.locator('.sums td').last().innerText(), '1.688,68 €');
  const pdf = await page.pdf({ preferCSSPageSize: true });
  assert.equal(pdf.toString('latin1').match(/\/Type \/Page\b/g).length, 1);
});

test('100 concurrent finalisations give 100 consecutive numbers, among retries and failures', async () => {
  const { attempt, call, projectId } = await agency();
  const lines = [{ description: 'Work', unitPriceCents: 1003 }];
  const draft = (more) => call('create_invoice', { projectId, lines, ...more });
  const drafts = await Promise.all(times(100, () => draft({ servicePeriod: { from: '2026-12-01' } })));
  const incomplete = await draft();

  const finalize = ({ id }) => attempt('finalize_invoice', { id });
  const results = await Promise.all(
    drafts.map((each, index) => Promise.all([each, index % 2 ? each : incomplete].map(finalize))),
  );
  const numbers = results.map(([first]) => valueOf(first).number);
  for (const [index, [, second]] of results.entries()) {
    if (index % 2) assert.equal(valueOf(second).number, numbers[index]);
    else assert.equal(second.isError, true);
  }
  const year = valueOf(results[0][0]).issueDate.slice(0, 4);
  const expected = times(100, (index) => `RE-${year}-${String(index + 1).padStart(4, '0')}`);
  assert.deepEqual(numbers.toSorted(), expected);

  await edge.restart();
  const next = await draft({ servicePeriod: { from: '2026-12-01' } });
  assert.equal(valueOf(await finalize(next)).number, `RE-${year}-0101`);
});

test('of ten concurrent drafts, one gets all 2,000 time entries', async () => {
  const { attempt, call, action, projectId } = await agency();
  await call('set_hourly_rate', { billCents: 6000 });
  for (let round = 0; round < 40; round++) {
    await Promise.all(times(50, () => call('create_time_entry', { projectId, minutes: 7 })));
  }
  assert.equal((await action('approve_time_entries', { projectId })).changed, 2000);

  const results = await Promise.all(times(10, () => attempt('create_invoice', { fromProject: { projectId } })));
  const drafts = results.filter((result) => !result.isError).map(valueOf);
  assert.deepEqual(
    drafts.map((each) => each.netCents),
    [2000 * 700],
  );
  await call('update_invoice', { id: drafts[0].id, status: 'discarded' });
  assert.equal((await call('list_time_entries', { status: 'invoiced' })).total, 0);
});

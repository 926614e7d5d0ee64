// Eight everyday requests, as an assistant carries them out through the official client. Each goes on from the last.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { bearer, Edge, send } from './support/edge.mjs';
import { complaintOf, initialize, toolCall, valueOf } from './support/messages.mjs';
import { Providers } from './support/providers.mjs';

const OLDEST = '2024-11-05';
const DAY = 24 * 60 * 60 * 1000;

const providers = await Providers.start();
const edge = await Edge.start({ outbound: providers.address });
const tenant = await edge.createTenant({ name: 'main' });
const { url, key } = tenant.credentials.endpoints.projects;
const client = new Client({ name: 'assistant', version: '1.0.0' });
after(() => Promise.all([client.close(), edge.stop(), providers.stop()]));
await client.connect(new StreamableHTTPClientTransport(new URL(url), { requestInit: { headers: bearer(key) } }));

const result = (name, args = {}) => client.callTool({ name, arguments: args });
const call = async (name, args) => valueOf(await result(name, args));
const each = (items, field) => items.map((item) => item[field]);

async function only(tool, args) {
  const { items } = await call(tool, args);
  assert.equal(items.length, 1);
  return items[0];
}

const { today, memberId: me } = await call('get_organization');
const inDays = (days) => new Date(Date.parse(today) + days * DAY).toISOString().slice(0, 10);
const { user: anna } = await tenant.action('invite_user', { email: 'anna@example.com', name: 'Anna Berger' });
await tenant.action('create_membership', { userId: anna.id, organizationId: 1 });
const buyer = { name: 'Beispiel Handel GmbH', address: 'Musterweg 2\n20095 Hamburg' };
const { id: projectId } = await call('create_project', { name: 'Relaunch', client: buyer, startDate: inDays(-60) });
await call('create_project', { name: 'Intranet' });
await call('set_hourly_rate', { billCents: 10_000 });

test('the server names itself, indents results, and tells each client of a failure in its own way', async () => {
  const { name, version } = client.getServerVersion();
  assert.deepEqual([name, version], ['project-manager', '1.0.0']);
  assert.equal((await client.listTools()).tools.length, 114);
  const [{ text }] = (await result('list_projects')).content;
  assert.equal(text, JSON.stringify(JSON.parse(text), null, 2));
  assert.equal(complaintOf(await result('get_task', { id: 404 })), 'id: there is no task 404');

  // Such a client sends no version header.
  const post = async (body) => (await send(url, { headers: bearer(key), body })).json;
  assert.equal((await post(initialize(OLDEST))).result.protocolVersion, OLDEST);
  const failed = await post(toolCall('get_task', { id: 404 }));
  assert.deepEqual([failed.result, failed.error.message], [undefined, 'id: there is no task 404']);
});

test('create a task of high priority in the project Relaunch, and give it to Anna', async () => {
  const project = await only('list_projects', { query: 'Relaunch' });
  const member = await only('list_members', { query: 'Anna' });
  const task = { projectId: project.id, title: 'Angebot prüfen', priority: 'high', assigneeId: member.id };
  await call('create_task', { ...task, estimateMinutes: 120 });

  const hers = await only('list_tasks', { assigneeId: anna.id });
  assert.deepEqual([hers.title, hers.priority, hers.projectId], ['Angebot prüfen', 'high', projectId]);
});

test('start a timer for a task, and stop it', async () => {
  const task = await only('list_tasks', { query: 'Angebot' });
  const timer = await call('create_time_entry', { taskId: task.id, billable: false });
  assert.deepEqual([timer.status, timer.memberId, timer.projectId], ['running', me, projectId]);

  const stopped = await call('stop_timer');
  assert.deepEqual([stopped.id, stopped.status], [timer.id, 'open']);
  assert.equal((await call('get_running_timer')).running, false);
});

test('put a sprint together from the backlog, and adopt the proposal', async () => {
  const design = await call('create_task', { projectId, title: 'Design', priority: 'low', estimateMinutes: 600 });
  await call('create_task', { title: 'Shop', priority: 'urgent', estimateMinutes: 900, blockedBy: [design.id] });
  await call('create_task', { title: 'Rewrite everything', estimateMinutes: 60_000 });

  const { id: sprintId } = await call('create_sprint', { name: 'Sprint 1', startDate: today, endDate: inDays(13) });
  const proposal = await call('suggest_sprint_plan', { sprintId });
  assert.deepEqual(each(proposal.tasks, 'title'), ['Design', 'Shop', 'Angebot prüfen']);
  assert.deepEqual([proposal.aiGenerated, each(proposal.omitted, 'reason')], [true, ['no_capacity']]);
  assert.equal((await call('list_tasks', { sprintId })).total, 0);
  for (const { taskId, assigneeId } of proposal.tasks)
    await call('add_task_to_sprint', { sprintId, taskId, assigneeId });

  const sprint = await call('get_sprint', { id: sprintId });
  assert.deepEqual([sprint.plannedMinutes, sprint.members], [1620, proposal.members]);
});

test('find the overdue leads, and draft an email to the three most important', async () => {
  const leads = { Klein: [1000, -9], Gross: [9000, -2], Mittel: [5000, -5], Wichtig: [7000, -3], Spaeter: [99_000, 5] };
  for (const [company, [euros, days]] of Object.entries(leads)) {
    const email = `${company.toLowerCase()}@example.com`;
    await call('create_crm_lead', { company, email, valueCents: 100 * euros, nextFollowUpAt: inDays(days) });
  }

  const { items: overdue } = await call('list_crm_leads', { overdue: true });
  assert.equal(overdue.length, 4);
  for (const { id } of overdue.toSorted((a, b) => b.valueCents - a.valueCents).slice(0, 3)) {
    const lead = await call('get_crm_lead', { id });
    await call('create_crm_email_draft', { leadId: lead.id, subject: 'Unser Angebot', body: `Hallo ${lead.company}` });
  }

  const { items: drafts } = await call('list_crm_email_drafts');
  assert.deepEqual(each(drafts, 'to'), ['mittel@example.com', 'wichtig@example.com', 'gross@example.com']);
  assert.deepEqual(each(drafts, 'label'), Array(3).fill('KI-generiert'));
});

test('draft an invoice from the project’s approved time', async () => {
  const log = (days, minutes) => call('create_time_entry', { projectId, startedAt: `${inDays(days)}T08:00`, minutes });
  const approved = [await log(-10, 600), await log(-9, 690)];
  await log(-8, 390);
  await tenant.action('approve_time_entries', { ids: each(approved, 'id') });

  const { items } = await call('list_time_entries', { projectId, status: 'approved' });
  assert.deepEqual(each(items, 'minutes'), [690, 600]);
  const invoice = await call('create_invoice', { fromProject: { projectId, from: inDays(-30), to: today } });
  assert.deepEqual([invoice.status, invoice.buyer.name], ['draft', buyer.name]);
  assert.deepEqual([invoice.netCents, invoice.vatCents, invoice.grossCents], [215_000, 40_850, 255_850]);
  assert.equal((await call('list_time_entries', { projectId, status: 'approved' })).total, 0);
});

test('show every project’s budget, and when one will be used up', async () => {
  await call('set_project_budget', { projectId, type: 'money', amount: 880_000 });

  const budget = (await call('list_budget_overview')).items.find((item) => item.projectId === projectId);
  assert.deepEqual([budget.used, budget.remaining], [280_000, 600_000]);
  assert.equal((await call('get_budget_forecast', { projectId })).exhaustionDate, inDays(60));
});

test('look up the onboarding process in the knowledge base', async () => {
  const body = '1. Laptop und Zugänge vorbereiten.\n2. Einarbeitung mit einem Paten.';
  await call('create_kb_item', { title: 'Onboarding-Prozess', body });
  await call('create_kb_item', { title: 'Release-Prozess', body: 'Erst testen, dann ausliefern.' });

  const found = await call('search_kb', { query: 'unser Onboarding-Prozess' });
  assert.equal(found.method, 'lexical');
  assert.equal((await call('get_kb_item', { id: found.items[0].id })).body, body);
});

test('show how page views and sign-ups have developed over the last 30 days', async () => {
  assert.match(complaintOf(await result('get_analytics')), /^not_configured/);
  await tenant.action('connect_posthog', providers.posthog);
  providers.traffic = [
    [inDays(-31), 400, 8],
    [inDays(-30), 350, 1],
    [inDays(-1), 150, 5],
  ];

  const { daily, totals, change } = await call('get_analytics', { days: 30 });
  assert.deepEqual(each(daily, 'pageViews'), [350, ...Array(28).fill(0), 150]);
  assert.deepEqual(totals, { pageViews: 500, signups: 6 });
  assert.deepEqual([change.pageViews.percent, change.signups.percent], [25, -25]);
});

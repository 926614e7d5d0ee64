import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { bearer, Edge } from './support/edge.mjs';
import { toolCall, valueOf } from './support/messages.mjs';

const edge = await Edge.start();
after(() => edge.stop());

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

async function agency() {
  const tenant = await edge.createTenant();
  const { url, key } = tenant.credentials.endpoints.projects;
  const attempt = async (name, args) => {
    const response = await tenant.post(toolCall(name, args), { url, headers: bearer(key) });
    assert.ok(response.json?.result, `HTTP ${response.status}: ${response.text}`);
    return response.json.result;
  };
  const call = async (name, args) => valueOf(await attempt(name, args));
  const action = async (name, args) => {
    const headers = { ...bearer(tenant.credentials.adminKey), 'x-organization': '1' };
    return (await tenant.postAction(name, JSON.stringify(args), { headers })).json;
  };
  const project = await call('create_project', { name: 'Shop', client: { name: 'Müller AG', address: 'Hamburg' } });
  return { attempt, call, action, projectId: project.id };
}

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

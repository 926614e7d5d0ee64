import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { change, dayFromNow, doorOf, furnish, guest } from './support/booking.mjs';
import { Edge } from './support/edge.mjs';
import { complaintOf, valueOf } from './support/messages.mjs';

// Every attempt must reach the tools, and none be turned away by the rate limit.
const edge = await Edge.start({ variables: { PORTICO_CONFIG_DOOR: 'open', PORTICO_CALLS_PER_SECOND: '10000' } });
after(() => edge.stop());

const date = dayFromNow(10);

/** 200 attempts at once, half by visitors and half by staff. Returns the values of those that succeed. */
async function race(tenant, refusal, attempt) {
  const doors = [doorOf(tenant, 'visitor'), doorOf(tenant, 'booking')];
  const results = await Promise.all(Array.from({ length: 200 }, (_, n) => attempt(doors[n % 2], n)));
  for (const result of results.filter(({ isError }) => isError)) assert.match(complaintOf(result), refusal);
  return results.filter(({ isError }) => !isError).map(valueOf);
}

test('200 concurrent attempts at the last table give one booking, which survives a killed server', async () => {
  const tenant = await edge.createTenant();
  await furnish(tenant, [{ max_seats: 4 }, { max_seats: 4 }]);
  const slot = { date_from: `${date}T19:30`, number: 4 };
  await doorOf(tenant, 'booking').call('booking_create', { ...slot, contact: guest(1000) });

  const won = await race(tenant, /\[full\]/, async (door, n) => {
    if (n % 4 < 2) return door.result('booking_create', { ...slot, contact: guest(n) });
    const hold = await door.result('hold_create', slot);
    if (hold.isError) return hold;
    return door.result('booking_create', { hold_token: valueOf(hold).hold_token, contact: guest(n) });
  });
  assert.equal(won.length, 1);

  await edge.restart();
  const { items } = await doorOf(tenant, 'operations').call('booking_list', { date });
  assert.deepEqual(
    items.map(({ tables }) => tables),
    [['T1'], ['T2']],
  );
  assert.equal(items[1].reference, won[0].reference);
});

test('200 concurrent attempts at the last ten tickets sell ten', async () => {
  const tenant = await edge.createTenant();
  await tenant.action('update_door_settings', { agentMode: 'events' });
  const times = { date_from: `${date}T20:00`, date_till: `${date}T23:00` };
  const { id: event_id } = await change(tenant, 'event_create', { name: 'Jazz', capacity: 20, ...times });
  await doorOf(tenant, 'booking').call('event_book', { event_id, tickets: [{ quantity: 10 }], contact: guest(1000) });

  const won = await race(tenant, /\[sold_out\]/, (door, n) =>
    door.result('event_book', { event_id, tickets: [{ quantity: 1 }], contact: guest(n) }),
  );
  assert.equal(won.length, 10);
  const { sold, items } = await doorOf(tenant, 'operations').call('attendee_list', { event_id });
  assert.equal(sold, 20);
  assert.equal(new Set(items.map(({ code }) => code)).size, 20);
});

test('200 concurrent retries of one call make one booking', async () => {
  const tenant = await edge.createTenant();
  await furnish(tenant, [{ max_seats: 2 }, { max_seats: 2 }]);
  const order = { date_from: `${date}T19:30`, number: 2, contact: guest(1), idempotency_key: 'call-1' };
  const staff = doorOf(tenant, 'booking');
  const answers = await Promise.all(Array.from({ length: 200 }, () => staff.call('booking_create', order)));
  assert.equal(new Set(answers.map(({ reference }) => reference)).size, 1);
  assert.equal((await doorOf(tenant, 'operations').call('day_overview', { date })).covers, 2);
});

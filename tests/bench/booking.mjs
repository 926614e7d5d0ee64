// Server CPU time of availability_check for a day, against ping, with 60 tables and with and without a long history.
//
//   ./run build edge portico && ./run exec node tests/bench/booking.mjs [--past 100000] [--rounds 7] [--calls 3000]
import assert from 'node:assert/strict';
import { parseArgs } from 'node:util';
import { dayFromNow, doorOf, furnish, guest } from '../e2e/support/booking.mjs';
import { Edge } from '../e2e/support/edge.mjs';
import { LEGACY } from '../e2e/support/messages.mjs';
import { encode, open, resultOf } from './client.mjs';
import { threadCpuMicros } from './cpu.mjs';

const CONNECTIONS = 8;
const BOOKINGS_A_DAY = 100;
const MOST_PINGS = 3;

const option = (fallback) => ({ type: 'string', default: fallback });
const { values } = parseArgs({ options: { past: option('100000'), rounds: option('7'), calls: option('3000') } });
const [past, rounds, calls] = [values.past, values.rounds, values.calls].map(Number);

const tables = (count, min_seats, max_seats) =>
  Array.from({ length: count }, (_, n) => ({ min_seats, max_seats, joined: n % 4 === 1 ? 2 * max_seats : 0 }));
const TABLES = [...tables(24, 1, 2), ...tables(24, 2, 4), ...tables(8, 4, 6), ...tables(4, 5, 8)];
const PARTIES = [2, 4, 2, 3, 2, 6, 4, 2, 5, 4, 8];
// How many parties ask for a table on each of the measured days. The last turns most of them away.
const DAYS = { empty: 0, busy: 100, full: 1000 };

const median = (list) => list.toSorted((a, b) => a - b)[list.length >> 1];
const toolCall = (name, args) => ({ method: 'tools/call', params: { name, arguments: args } });

/** The nth party of a day, at one of the 19 seating times. */
function party(date, n) {
  const minutes = 17 * 60 + 30 + ((n * 7) % 19) * 15;
  const time = `${Math.floor(minutes / 60)}:${String(minutes % 60).padStart(2, '0')}`;
  return { date_from: `${date}T${time}`, number: PARTIES[n % PARTIES.length] };
}

async function inParallel(target, count, work) {
  const sockets = await Promise.all(Array.from({ length: CONNECTIONS }, () => open(target.origin)));
  let next = 0;
  await Promise.all(
    sockets.map(async (socket) => {
      while (next < count) await work(socket, next++);
      socket.close();
    }),
  );
}

async function makeVenue(edge, history) {
  const tenant = await edge.createTenant();
  await furnish(tenant, TABLES, { reset_minutes: 15, pacing: { online: 60, total: 80 } });
  const staff = doorOf(tenant, 'booking');
  const target = {
    origin: edge.server.origin,
    protocol: LEGACY,
    endpoint: () => ({ url: staff.url, token: staff.key }),
  };
  console.error(`Making ${history} past bookings`);
  await inParallel(target, history, async (socket, n) => {
    const slot = party(dayFromNow(-2 - Math.floor(n / BOOKINGS_A_DAY)), n % BOOKINGS_A_DAY);
    const order = { ...slot, number: Math.min(slot.number, 4), contact: guest(n % 20_000), override: true };
    resultOf(await socket.send(encode(target, toolCall('booking_create', order))));
  });

  const cells = [{ history, day: 'ping', requests: [{ method: 'ping' }] }];
  for (const [index, [day, parties]] of Object.entries(DAYS).entries()) {
    const date = dayFromNow(10 + index);
    let bookings = 0;
    for (let n = 0; n < parties; n++) {
      if (!(await staff.result('booking_create', { ...party(date, n), contact: guest(n) })).isError) bookings++;
    }
    const asked = [2, 4, 6].map((number) => ({ date, number }));
    const answers = await Promise.all(asked.map((args) => staff.call('availability_check', args)));
    const offered = answers.map(({ slots }) => slots.length).join('/');
    cells.push({
      history,
      day,
      bookings,
      offered,
      requests: asked.map((args) => toolCall('availability_check', args)),
    });
  }
  return cells.map((cell) => ({ ...cell, target, samples: [] }));
}

/** Each answer must be a result, and the same as the first to that request. */
async function cpuPerCall(edge, { target, requests }, count) {
  const encoded = requests.map((request) => ({ bytes: encode(target, request) }));
  const before = threadCpuMicros(edge.server.pid);
  await inParallel(target, count, async (socket, n) => {
    const request = encoded[n % encoded.length];
    const response = await socket.send(request.bytes);
    request.known ??= resultOf(response) && Buffer.from(response.body);
    assert.ok(request.known.equals(response.body));
  });
  return (threadCpuMicros(edge.server.pid) - before) / count;
}

const edge = await Edge.start({ variables: { PORTICO_CONFIG_DOOR: 'open', PORTICO_CALLS_PER_SECOND: '100000' } });
try {
  const cells = [...(await makeVenue(edge, 0)), ...(await makeVenue(edge, past))];
  // Round 0 warms the compilers and is dropped. The short run before each sample wakes an evicted object.
  for (let round = 0; round <= rounds; round++) {
    for (const cell of round % 2 ? cells.toReversed() : cells) {
      await cpuPerCall(edge, cell, 200);
      const sample = await cpuPerCall(edge, cell, calls);
      if (round) cell.samples.push(sample);
    }
  }
  const rows = cells.map(({ history, day, bookings, offered, target, samples }) => {
    const ping = cells.find((cell) => cell.target === target && cell.day === 'ping');
    const pings = Number(median(samples.map((sample, round) => sample / ping.samples[round])).toFixed(2));
    return { history, day, bookings, 'times for 2/4/6': offered, 'CPU µs': Math.round(median(samples)), pings };
  });
  console.table(rows);
  process.exitCode = rows.every(({ pings }) => pings <= MOST_PINGS) ? 0 : 1;
} finally {
  await edge.stop();
}

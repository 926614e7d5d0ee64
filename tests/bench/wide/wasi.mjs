// The main calls of the WASI build, on a restored backup of the edge tenant. Cold is a new process's first call.
import { cpSync, createWriteStream, existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { dayFromNow, guest } from '../../e2e/support/booking.mjs';
import { Wasi } from '../../e2e/support/wasi.mjs';
import { childrenCpuMicros, threadCpuMicros } from '../cpu.mjs';
import { exportedParts } from './backup.mjs';
import { banking, statement } from './calls/banking.mjs';
import { PASSPHRASE, seating } from './data.mjs';
import { Server } from './server.mjs';

const OF_BANKING = ['search_transactions', 'search_transactions (match)', 'match_invoices'];
const CALLS = {
  banking: { get_transactions: () => ({}), ...Object.fromEntries(OF_BANKING.map((name) => [name, banking[name]])) },
  booking: {
    availability_check: () => ({ date: dayFromNow(10), number: 2 }),
    booking_create: () => ({ date_from: seating(dayFromNow(40), 0), number: 2, contact: guest(1) }),
  },
  projects: { list_tasks: () => ({}), create_task: () => ({ title: 'Renew the lease' }) },
};

async function restoredStore(folder, kept, outside) {
  const [store, file] = [join(folder, 'wasi'), join(folder, 'backup')];
  if (existsSync(store)) return store;
  console.error('Restoring a backup under WASI');
  await using server = await Server.start(folder, kept, outside);
  await pipeline(exportedParts(server), createWriteStream(file));
  const wasi = await Wasi.init();
  await wasi.output(['restore', file, '--keep-credentials'], { variables: { PORTICO_PASSPHRASE: PASSPHRASE } });
  cpSync(wasi.folder, store, { recursive: true });
  rmSync(file);
  return store;
}

async function timed(cpuMicros, work) {
  const before = cpuMicros();
  await work();
  return { cpuMicros: Math.round(cpuMicros() - before) };
}

/** Yields each call's name, and what measures it. */
export async function* underWasi(folder, kept, outside) {
  const wasi = new Wasi();
  cpSync(await restoredStore(folder, kept, outside), wasi.folder, { recursive: true });
  let serial = 0;
  const tour = { facts: kept.facts, seed: 0, serial: () => ++serial };
  for (const [door, calls] of Object.entries(CALLS)) {
    for (const [name, argumentsOf] of Object.entries(calls)) {
      const measure = async () => {
        await using session = await wasi.session(kept.credentials.endpoints[door].key);
        const call = () => session.call(name.split(' ')[0], argumentsOf(tour));
        const sample = () => timed(() => threadCpuMicros(session.child.pid), call);
        return { cold: await sample(), warm: await call().then(sample) };
      };
      yield [`wasi stdio ${name}`, measure];
    }
  }
  const { key } = kept.credentials.endpoints.banking;
  const command = (work) => async () => ({ cold: await timed(childrenCpuMicros, work) });
  yield ['wasi call get_accounts', command(() => wasi.output(['call', 'get_accounts'], { key }))];
  yield ['wasi import', command(() => wasi.importStatement(statement(tour).upload))];
}

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { Edge } from './support/edge.mjs';
import { temporaryFolder } from './support/folders.mjs';
import { Office } from './support/office.mjs';
import { assertIndexesAgree, rowsAtEdge, rowsUnderWasi } from './support/stored.mjs';
import { random } from './support/transactions.mjs';
import { Wasi } from './support/wasi.mjs';
import { WasiOffice } from './support/wasi-office.mjs';
import { Writer } from './support/writes.mjs';

const KILLS = Number(process.env.PORTICO_TEST_KILLS ?? 5);
const variables = { PORTICO_CALLS_PER_SECOND: '100000' };

/** Lets `passing` writes through, and kills in a later one: more often near its end, where it commits. */
async function writeUntilKilled(office, writers, passing, kill, dice) {
  const { promise: warm, resolve } = Promise.withResolvers();
  let [killed, left] = [false, passing];
  const writing = writers.map(async (writer) => {
    while (!killed) {
      const start = performance.now();
      await writer.write(office).catch((error) => assert.ok(killed, error));
      if (--left === 0) resolve(performance.now() - start);
    }
  });
  const duration = await Promise.race([warm, ...writing]);
  await sleep(duration * Math.sqrt(dice(1000) / 1000));
  killed = true;
  await kill();
  await Promise.all(writing);
}

async function check(t, office, writers) {
  for (const writer of writers) {
    const [stored, { attempted, acknowledged }] = [await writer.check(office), writer];
    assert.ok(acknowledged.size > 0);
    t.diagnostic(
      `${writer.kind.constructor.name}: ${attempted} begun, ${acknowledged.size} acknowledged, ${stored} stored`,
    );
  }
}

test(`${KILLS} kills of the edge server, under five writers at once, lose nothing`, async (t) => {
  await using edge = await Edge.start({ variables });
  const office = Office.atEdge(await edge.createTenant());
  const [writers, dice] = [Writer.ofEachKind(), random(1)];
  for (let kill = 0; kill < KILLS; kill++) {
    await writeUntilKilled(office, writers, writers.length + 1 + dice(2), () => edge.stop(), dice);
    await edge.resume();
  }
  await check(t, office, writers);

  // With the caches that the check has filled.
  for (const writer of writers) await writer.write(office);
  for (const writer of writers) await writer.check(office);
  await edge.stop();
  assertIndexesAgree(rowsAtEdge(edge));
});

test(`${KILLS} kills of the WASI process, under each kind of write in turn, lose nothing`, async (t) => {
  const wasi = await Wasi.init();
  const office = new WasiOffice(wasi, { ...variables, NODE_COMPILE_CACHE: temporaryFolder() });
  t.after(() => office.stop('SIGKILL'));
  const [writers, dice] = [Writer.ofEachKind(), random(2)];
  for (let kill = 0; kill < KILLS; kill++) {
    const writer = writers[kill % writers.length];
    // Each action is a process of its own, while only a session's first write waits for one to start.
    await writeUntilKilled(
      office,
      [writer],
      writer.kind.isAction ? 1 : 2 + dice(2),
      () => office.stop('SIGKILL'),
      dice,
    );
  }
  await check(t, office, writers);
  await office.stop();
  assertIndexesAgree(rowsUnderWasi(wasi));
});

import { MIB } from '../../e2e/support/messages.mjs';

const WORST = 25;

const millis = (sample) => sample && Number((sample.cpuMicros / 1000).toFixed(1));
const COLUMNS = {
  'warm ms': ({ warm }) => millis(warm),
  'cold ms': ({ cold }) => millis(cold),
  'rows read': ({ cold }) => cold.read,
  'rows written': ({ cold }) => cold.written,
  MiB: ({ cold, warm }) => cold.memory && Math.round(Math.max(cold.memory, warm?.memory ?? 0) / MIB),
};

/** A table's line: `show` gets each column's figures for these rows. */
function line(rows, show) {
  const figures = (of) => rows.map(of).filter((figure) => figure !== undefined);
  return Object.fromEntries(Object.entries(COLUMNS).map(([title, of]) => [title, show(figures(of))]));
}

function spread(figures) {
  const sorted = figures.toSorted((a, b) => a - b);
  return sorted.length ? [0.5, 0.9, 1].map((share) => sorted[Math.floor((sorted.length - 1) * share)]).join(' / ') : '';
}

/** Prints the spread at each scale, the worst calls at the last, and every call that could not be timed. */
export function report(results) {
  const timed = results.filter(({ notTimed }) => !notTimed);
  const tenants = [...Map.groupBy(timed, ({ host, scale }) => `${host}, ${scale} × usual`)];
  console.log('Median / 90th percentile / most. Rows are those of the cold call.');
  console.table(
    Object.fromEntries(tenants.map(([name, rows]) => [name, { calls: rows.length, ...line(rows, spread) }])),
  );

  const cost = ([, rows]) => rows.at(-1).cold.cpuMicros;
  const worst = [...Map.groupBy(timed, ({ call }) => call)].toSorted((a, b) => cost(b) - cost(a)).slice(0, WORST);
  console.table(Object.fromEntries(worst.map(([call, rows]) => [call, line(rows, (each) => each.join(' → '))])));
  for (const { call, scale, notTimed } of results) {
    if (notTimed) console.log(`Not timed at ${scale} × usual: ${call}: ${notTimed}`);
  }
}

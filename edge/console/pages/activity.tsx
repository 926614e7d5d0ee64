import { useState } from 'preact/hooks';
import { post } from '../core/api.ts';
import { counted, number } from '../core/format.ts';
import { useQuery } from '../core/query.ts';
import { Select } from '../form/pickers.tsx';
import { Card } from '../ui/layout.tsx';
import { Loaded } from '../ui/states.tsx';

interface Counts {
  calls: number;
  refusals: number;
}

type Hour = Counts & { start: string };
type Bar = Counts & { label: string };

const HOUR_MS = 3_600_000;
const MOST_LABELS = 7;
const SPANS = [
  { value: 1, label: 'Last 24 hours' },
  { value: 7, label: 'Last 7 days' },
  { value: 30, label: 'Last 30 days' },
];

async function readHours(): Promise<Hour[]> {
  for (;;) {
    const { hours, more } = await post<{ hours: Hour[]; more: boolean }>('count_activity');
    if (!more) return hours;
  }
}

const total = (counts: Counts[]): Counts => ({
  calls: counts.reduce((sum, { calls }) => sum + calls, 0),
  refusals: counts.reduce((sum, { refusals }) => sum + refusals, 0),
});

/** One for each hour of a day, or else for each day in the browser's time zone. */
function barsOf(hours: Hour[], days: number): Bar[] {
  const now = new Date();
  const length = days === 1 ? 24 : days;
  const startOf = (index: number) =>
    days === 1
      ? (Math.floor(now.getTime() / HOUR_MS) + 1 - length + index) * HOUR_MS
      : new Date(now.getFullYear(), now.getMonth(), now.getDate() + 1 - length + index).getTime();
  const format = new Intl.DateTimeFormat(
    undefined,
    days === 1 ? { timeStyle: 'short' } : { day: 'numeric', month: 'short' },
  );
  return Array.from({ length }, (_, index) => ({
    label: format.format(startOf(index)),
    ...total(
      hours.filter(({ start }) => Date.parse(start) >= startOf(index) && Date.parse(start) < startOf(index + 1)),
    ),
  }));
}

const describe = ({ calls, refusals }: Counts) => `${counted(calls, 'call')}, ${counted(refusals, 'refusal')}`;

/** The least round number that is no smaller, and has a whole half. */
function scaleFor(most: number): number {
  const power = 10 ** Math.floor(Math.log10(Math.max(most, 10)));
  return Math.ceil(Math.max(most, 10) / power) * power;
}

function Chart({ bars }: { bars: Bar[] }) {
  const sum = total(bars);
  const scale = scaleFor(Math.max(...bars.map(({ calls, refusals }) => calls + refusals)));
  const part = (kind: keyof Counts, bar: Bar) =>
    bar[kind] > 0 && <i class={kind} style={{ height: `${(100 * bar[kind]) / scale}%` }} />;
  const labelStep = Math.ceil(bars.length / MOST_LABELS);
  const busy = bars.filter(({ calls, refusals }) => calls + refusals > 0);
  const summary = busy.map((bar) => `${bar.label}: ${describe(bar)}`).join('. ') || 'No calls or refusals';
  return (
    <>
      <div class="figures">
        <p>
          <strong>{number(sum.calls)}</strong> <i class="calls" /> Calls
        </p>
        <p>
          <strong>{number(sum.refusals)}</strong> <i class="refusals" /> Refusals
        </p>
      </div>
      <div class="chart" role="img" aria-label={summary}>
        <div class="scale">
          {[scale, scale / 2, 0].map((mark) => (
            <small key={mark}>{number(mark)}</small>
          ))}
        </div>
        <div class="bars">
          {bars.map((bar, index) => (
            <div key={index} title={`${bar.label}: ${describe(bar)}`}>
              {part('refusals', bar)}
              {part('calls', bar)}
            </div>
          ))}
        </div>
        <div class="axis">
          {bars.map(({ label }, index) => (
            <small key={index}>{(bars.length - 1 - index) % labelStep === 0 && label}</small>
          ))}
        </div>
      </div>
    </>
  );
}

export function Activity() {
  const [days, setDays] = useState(7);
  const span = <Select aria-label="Period" source={SPANS} value={days} onChange={(value) => setDays(Number(value))} />;
  return (
    <Card title="Calls and refusals" tools={span}>
      <Loaded query={useQuery(readHours, '')}>{(hours) => <Chart bars={barsOf(hours, days)} />}</Loaded>
    </Card>
  );
}

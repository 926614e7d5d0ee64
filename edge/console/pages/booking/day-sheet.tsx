// The host's sheet for one service day, made to be printed.
import { useState } from 'preact/hooks';
import { day, number, words } from '../../core/format.ts';
import { useAction } from '../../core/query.ts';
import { can } from '../../core/session.ts';
import { Card, Figures, Lines, Notice, Screen, Status, Tabs } from '../../ui/layout.tsx';
import { RecordTable } from '../../ui/record-table.tsx';
import { Loaded } from '../../ui/states.tsx';
import { Table } from '../../ui/table.tsx';

interface Booking {
  id: number;
  object_id: number;
  reference: string;
  status: string;
  source: string;
  date_from: string;
  date_till: string;
  number: number;
  tables?: string[];
  contact?: { name: string; phone: string };
  remarks: string;
  staff_notes?: string;
  customer_notes?: string;
  allergies?: string;
  overridden_by?: string;
}

interface Room {
  object_id: number;
  name: string;
  shifts: { name?: string; first_seating: string; last_seating: string }[];
  waiting: number;
}

interface Overview {
  date: string;
  venue: string;
  bookings: number;
  covers: number;
  walk_in_covers: number;
  cancelled: number;
  objects: Room[];
  items: Booking[];
  conflicts: { booking_id: number; name: string; problem: string }[];
  events: { name: string; date_from: string; capacity: number; sold: number }[];
}

const TONES = { pending: 'warn', arrived: 'good', seated: 'good', no_show: 'bad' } as const;
const WEEKDAY = new Intl.DateTimeFormat(undefined, { dateStyle: 'full', timeZone: 'UTC' });

/** The venue's clock, wherever the browser is. */
const clock = (time: string) => time.slice(11, 16);

const guestOf = ({ contact, source, reference }: Booking) => (
  <Lines below={[reference, contact?.phone].filter(Boolean).join(' · ')}>{contact?.name ?? words(source)}</Lines>
);

function notesOf({ allergies, remarks, staff_notes, customer_notes }: Booking) {
  const notes = [remarks, staff_notes, customer_notes].filter(Boolean).join(' · ');
  if (!allergies) return notes;
  return (
    <span>
      <strong>Allergies: {allergies}.</strong> {notes}
    </span>
  );
}

function Bookings({ room, bookings }: { room?: Room; bookings: Booking[] }) {
  const hours = room?.shifts.map((shift) => `${shift.name ?? 'Seating'} ${shift.first_seating}–${shift.last_seating}`);
  const about = room && [
    hours?.length ? hours.join(', ') : 'Closed',
    room.waiting > 0 && `${room.waiting} on the waitlist`,
  ];
  return (
    <Card title={room?.name ?? 'In rooms that were deleted'} about={about?.filter(Boolean).join(' · ')}>
      <Table
        rows={bookings}
        columns={{
          Time: (row) => <time>{`${clock(row.date_from)}–${clock(row.date_till)}`}</time>,
          Guest: guestOf,
          Party: (row) => row.number || '–',
          Table: (row) => row.tables?.join(' + '),
          Status: (row) => <Status value={row.status} tones={TONES} />,
          Notes: notesOf,
        }}
        numeric={['Party']}
        empty="No bookings on this day."
      />
    </Card>
  );
}

function Sheet(overview: Overview) {
  const { date, venue, objects, items, conflicts, events } = overview;
  const byRoom = Map.groupBy(items, (booking) => objects.find((room) => room.object_id === booking.object_id));
  const stranded = byRoom.get(undefined);
  return (
    <>
      <Card title={WEEKDAY.format(new Date(date))} about={venue}>
        <Figures
          figures={{
            Covers: number(overview.covers),
            Bookings: number(overview.bookings),
            'Walk-in covers': number(overview.walk_in_covers),
            Cancelled: number(overview.cancelled),
          }}
        />
        {objects.length + events.length === 0 && (
          <Notice>Nothing can be booked yet. Rooms, tables and hours are set up at the configuration door.</Notice>
        )}
        {conflicts.length > 0 && (
          <Notice tone="warn">
            {conflicts.map(({ booking_id, name, problem }) => (
              <p key={[booking_id, problem].join()}>
                <strong>{name || `Booking ${booking_id}`}:</strong> {problem}
              </p>
            ))}
          </Notice>
        )}
      </Card>
      {objects.map((room) => (
        <Bookings key={room.object_id} room={room} bookings={byRoom.get(room) ?? []} />
      ))}
      {stranded && <Bookings bookings={stranded} />}
      {events.length > 0 && (
        <Card title="Events">
          <Table
            rows={events}
            columns={{
              Time: (row) => <time>{clock(row.date_from)}</time>,
              Event: (row) => row.name,
              Sold: (row) => `${number(row.sold)} of ${number(row.capacity)}`,
            }}
            numeric={['Sold']}
            empty=""
          />
        </Card>
      )}
    </>
  );
}

function Day() {
  const [date, setDate] = useState<string>();
  const overview = useAction<Overview>('day_overview', { date });
  return (
    <>
      <div class="buttons">
        <input
          type="date"
          aria-label="Day"
          value={date ?? overview.data?.date}
          onChange={({ currentTarget }) => currentTarget.value && setDate(currentTarget.value)}
        />
        <button type="button" onClick={() => setDate(undefined)}>
          Today
        </button>
        <button type="button" class="primary" onClick={() => print()}>
          Print
        </button>
      </div>
      <Loaded query={overview}>{(data) => <Sheet {...data} />}</Loaded>
    </>
  );
}

function Overrides() {
  return (
    <RecordTable<Booking>
      title="Overrides"
      about="Bookings that staff made or moved beyond hours, pacing or limits."
      list="list_booking_overrides"
      filters={{ only: ['date'], hints: { date: { label: 'From' } } }}
      columns={{
        When: (row) => <Lines below={clock(row.date_from)}>{day(row.date_from.slice(0, 10))}</Lines>,
        Guest: guestOf,
        Party: (row) => row.number,
        'Overridden by': (row) => row.overridden_by,
      }}
      numeric={['Party']}
      empty="There are none from this day on."
    />
  );
}

export function DaySheet({ path: [tab] }: { path: string[] }) {
  const tabs = [
    { path: 'sheet', title: 'Day', show: () => <Day /> },
    { path: 'overrides', title: 'Overrides', show: () => <Overrides /> },
  ];
  return (
    <Screen title="Day sheet">
      {can('list_booking_overrides') ? <Tabs base="day" current={tab} tabs={tabs} /> : <Day />}
    </Screen>
  );
}

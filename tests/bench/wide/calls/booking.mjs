import { dayFromNow, guest } from '../../../e2e/support/booking.mjs';
import { seating, UPCOMING_DAYS } from '../data.mjs';

const someDay = (tour) => dayFromNow(7 + tour.next(UPCOMING_DAYS - 14));
const newGuest = (tour) => guest(1_000_000 + tour.serial());
const inRoom = (more) => (tour) => ({ object_id: tour.facts.objectId, ...more?.(tour) });
const table = inRoom((tour) => ({ date_from: seating(someDay(tour), tour.next(19)), number: 2 }));
const tickets = { tickets: [{ quantity: 2 }] };

const booked = (maker, more) => async (tour) => {
  const { reference, manage_token } = await tour.fresh(maker);
  return { reference, manage_token, ...more };
};

const bookingId = (more) => async (tour) => ({ booking_id: await tour.freshId('booking_create'), ...more });

/** On a day that has no other bookings. */
const farSeating = (tour) => seating(dayFromNow(UPCOMING_DAYS + 1 + tour.next(20)), 0);

async function waiting(tour) {
  const date = dayFromNow(UPCOMING_DAYS + 25);
  const block = { date_from: `${date}T06:00`, date_till: `${date}T23:59` };
  tour.block ??= await tour.fresh('block_create', block);
  return { object_id: tour.facts.objectId, date, contact: newGuest(tour) };
}

const customer = async (tour) => ({ customer_id: (await tour.fresh('booking_create')).customer_id });

export const booking = {
  booking_get: booked('booking_create'),
  booking_cancel: booked('booking_create'),
  booking_update: booked('booking_create', { number: 3 }),
  booking_link_request: async (tour) => {
    const contact = newGuest(tour);
    return { reference: (await tour.fresh('booking_create', { contact })).reference, email: contact.email };
  },
  hold_release: async (tour) => ({ hold_token: (await tour.fresh('hold_create')).hold_token }),
  availability_check: inRoom((tour) => ({ date: someDay(tour) })),
  hold_create: table,
  booking_create: async (tour) => {
    await tour.once('update_mail_settings');
    return { ...table(tour), contact: newGuest(tour) };
  },
  ticket_hold: tickets,
  event_book: (tour) => ({ event_id: tour.facts.eventId, ...tickets, contact: newGuest(tour) }),
  event_booking_update: booked('event_book', { tickets: [{ quantity: 3 }] }),
  waitlist_join: waiting,
  waitlist_leave: async (tour) => ({ token: (await tour.fresh('waitlist_join')).token }),
  'booking_search (by name)': { query: 'Guest 17' },
  'booking_search (no such guest)': { query: 'Zacharias' },
  customer_search: { query: 'Guest 17' },
  'customer_search (no such guest)': { query: 'Zacharias' },

  table_create_plan: inRoom(),
  table_update_plan: { id: 13 },
  object_update_plan: (tour) => ({ id: tour.facts.objectId }),
  shift_create_plan: async (tour) => ({
    object_id: await tour.freshId('object_create_apply'),
    first_seating: '12:00',
    last_seating: '14:00',
  }),
  'shift_update_plan (in use)': { id: 2 },
  exception_create_plan: inRoom((tour) => ({ date_from: dayFromNow(100 + tour.serial()), closed: true })),
  event_create_plan: { date_from: `${dayFromNow(40)}T19:00`, date_till: `${dayFromNow(40)}T22:00` },
  'event_update_plan (with guests)': (tour) => ({ id: tour.facts.eventId }),
  settings_update_plan: (tour) => ({ name: `Trattoria ${tour.serial()}` }),

  day_overview: (tour) => ({ date: someDay(tour) }),
  'occupancy_report (a quarter)': { date_from: dayFromNow(-90), date_till: dayFromNow(0) },
  'booking_list (cancelled, a year)': { date_from: dayFromNow(-365), date_till: dayFromNow(0), status: 'cancelled' },
  floor_status: inRoom((tour) => ({ at: seating(someDay(tour), 4) })),
  table_suggest: bookingId(),
  table_assign: async (tour) => ({
    booking_id: await tour.freshId('booking_create', { date_from: farSeating(tour) }),
    table_ids: [20 + (tour.serial() % 40)],
  }),
  table_swap: async (tour) => {
    const date_from = farSeating(tour);
    const book = () => tour.freshId('booking_create', { date_from });
    return { booking_id: await book(), other_booking_id: await book() };
  },
  walkin_create: inRoom(() => ({ override: true })),
  block_create: inRoom((tour) => {
    const date = dayFromNow(100 + tour.serial());
    return { date_from: `${date}T18:00`, date_till: `${date}T20:00` };
  }),
  block_release: async (tour) => ({ block_id: await tour.freshId('block_create') }),
  booking_status_set: bookingId({ status: 'cancelled' }),
  booking_move: bookingId({ number: 3 }),
  ticket_checkin: async (tour) => ({ code: (await tour.fresh('event_book')).tickets[0].code }),
  payment_record: bookingId(),
  waitlist_offer: async (tour) => {
    return { entry_id: await tour.freshId('waitlist_join'), date_from: farSeating(tour) };
  },
  customer_get: customer,
  customer_update: async (tour) => ({ ...(await customer(tour)), notes: 'By the window' }),
  customer_erase_plan: customer,
  bookings_cancel_plan: { date: dayFromNow(UPCOMING_DAYS) },
  bookings_cancel_apply: async (tour) => {
    const date = dayFromNow(UPCOMING_DAYS + 60 + (tour.serial() % 20));
    for (let n = 0; n < 20; n++) await tour.fresh('booking_create', { date_from: seating(date, n) });
    return { plan_id: (await tour.fresh('bookings_cancel_plan', { date })).plan_id };
  },
  list_booking_overrides: { date: dayFromNow(-1) },
};

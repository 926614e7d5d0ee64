// A new reservation, from the first screen to its checkout.
import { Refusal, unless } from './api.ts';
import { alreadyBooked } from './booking.ts';
import { showCheckout } from './checkout.ts';
import { button, field, line } from './controls.ts';
import { addDays, halfHours, serviceDayOf } from './dates.ts';
import { h } from './dom.ts';
import type { Frame } from './frame.ts';
import { checkAvailability, firstOpenDay, shiftsOn, slotButtons, timePicker, type Wish } from './times.ts';
import type { Bookable, Hold, Slot } from './types.ts';
import { showWaitlist } from './waitlist.ts';

export async function startReservation(frame: Frame): Promise<void> {
  const { items } = await frame.api.call<{ items: Bookable[] }>('object_list');
  if (!items[0]) throw new Refusal('off', 'there is no active object');
  const wish = wishFor(frame, items[0], 2);
  const { reason } = await checkAvailability(frame, wish);
  if (reason === 'past' || reason === 'too_soon') wish.date = firstOpenDay(frame, wish.object, addDays(wish.date, 1));
  showTimes(frame, items, wish);
}

function wishFor(frame: Frame, object: Bookable, people: number): Wish {
  const number = Math.min(Math.max(people, object.min_party), object.max_party);
  return { object, number, date: firstOpenDay(frame, object, frame.venue.today) };
}

function showTimes(frame: Frame, objects: Bookable[], wish: Wish): void {
  const back = () => showTimes(frame, objects, wish);
  const options = objects.map((object) => h('option', { selected: object === wish.object }, object.name));
  const change = () => {
    showTimes(frame, objects, wishFor(frame, objects[areas.selectedIndex] ?? wish.object, wish.number));
    frame.element.querySelector('select')?.focus();
  };
  const areas = h('select', { change }, ...options);
  frame.show(
    frame.words.reserve,
    undefined,
    objects.length > 1 && field(frame.words.area, areas),
    ...timePicker(frame, wish, {
      pick: (slot) => holdTable(frame, wish, slot, back),
      wait: () => waitForTable(frame, wish, back),
    }),
    alreadyBooked(frame),
  );
}

function holdTable(frame: Frame, wish: Wish, slot: Slot, back: () => void): Promise<boolean> {
  const order = { object_id: wish.object.id, date_from: slot.date_from, number: wish.number };
  wish.date = serviceDayOf(slot.date_from);
  return frame.run(async () => {
    try {
      // Where no more can be held, the guest books without a hold.
      const hold = await unless('hold_limit', frame.api.call<Hold>('hold_create', order));
      const claim = hold ?? { ...order, ...slot, title: wish.object.name, price: wish.object.price * wish.number };
      showCheckout(frame, { claim, hold, order, back });
    } catch (error) {
      await showNearby(frame, wish, slot, back);
      throw error;
    }
  });
}

/** If someone else has just taken the slot. */
async function showNearby(frame: Frame, wish: Wish, { date_from }: Slot, back: () => void): Promise<void> {
  const { words } = frame;
  const { alternatives, waitlist } = await checkAvailability(frame, wish, { time: date_from.slice(11, 16) });
  if (!alternatives) return;
  frame.show(
    words.nearby,
    back,
    slotButtons(frame, alternatives, (slot) => holdTable(frame, wish, slot, back), true),
    waitlist && button(words.waitlist, () => waitForTable(frame, wish, back), 'link'),
  );
}

function waitForTable(frame: Frame, { object, date, number }: Wish, back: () => void): void {
  const { words, format } = frame;
  const shifts = shiftsOn(frame, object, date);
  const clocks = shifts.flatMap(({ first_seating, last_seating }) => halfHours(first_seating, last_seating));
  const choice = (chosen?: string, name?: string) =>
    h(
      'select',
      { name },
      ...clocks.map((value) => h('option', { value, selected: value === chosen }, format.time(`${date}T${value}`))),
    );
  const from = choice(clocks[0]);
  const till = choice(clocks.at(-1), 'window.till');
  showWaitlist(frame, {
    facts: [line('calendar', format.day(date)), line('person', words.people(number))],
    choices: h('div', { class: 'pair' }, field(words.earliest, from), field(words.latest, till)),
    read: () => ({ object_id: object.id, date, number, window: { from: from.value, till: till.value } }),
    back,
  });
}

// Chooses a party, a day and a time, for a new booking or for a change.
import { calendar } from './calendar.ts';
import { button, quiet, stepper } from './controls.ts';
import { addDays, weekdayOf } from './dates.ts';
import { type Child, fill, h } from './dom.ts';
import { type Frame, wordProblem } from './frame.ts';
import type { Availability, Bookable, Proof, Shift, Slot } from './types.ts';

const WEEKDAYS = ['monday', 'tuesday', 'wednesday', 'thursday', 'friday', 'saturday', 'sunday'];

export interface Wish {
  object: Bookable;
  date: string;
  number: number;
  /** The chosen slot's `date_from`. */
  from?: string;
}

export function shiftsOn({ venue }: Frame, object: Bookable, day: string): Shift[] {
  const hours = venue.hours.find(({ object_id }) => object_id === object.id);
  const special = hours?.exceptions.find(({ date_from, date_till }) => date_from <= day && day <= date_till);
  return (special ?? hours?.week.find(({ weekday }) => weekday === WEEKDAYS[weekdayOf(day)]))?.shifts ?? [];
}

export function firstOpenDay(frame: Frame, object: Bookable, from: string): string {
  const days = Array.from({ length: object.horizon_days }, (_, ahead) => addDays(from, ahead));
  return days.find((day) => shiftsOn(frame, object, day).length > 0) ?? from;
}

export function checkAvailability({ api }: Frame, { object, date, number }: Wish, more?: object) {
  return api.call<Availability>('availability_check', { object_id: object.id, date, number, ...more });
}

export function slotButtons({ format }: Frame, slots: Slot[], pick: (slot: Slot) => unknown, withDay = false) {
  const clock = ({ date_from }: Slot) => date_from.slice(0, 16);
  const buttons = slots.map((slot) => {
    // In the night when the clocks go back, only the offset tells two slots apart.
    const isDoubled = slots.some((other) => other !== slot && clock(other) === clock(slot));
    const label = (withDay ? format.moment : format.time)(slot.date_from);
    const element = button(isDoubled ? `${label} (${slot.date_from.slice(-6)})` : label, () => pick(slot));
    element.value = slot.date_from;
    return element;
  });
  return h('div', { class: withDay ? 'stack tight' : 'slots' }, ...buttons);
}

interface Picking {
  /** For a change: the booking, which is not in its own way. */
  proof?: Proof;
  pick?: (slot: Slot) => unknown;
  wait?: () => void;
}

/** Keeps `wish` in step with what the guest chooses. */
export function timePicker(frame: Frame, wish: Wish, { proof, pick, wait }: Picking): Child[] {
  const { words, format, venue } = frame;
  const { object } = wish;
  const times = h('div', { class: 'stack tight times', 'aria-live': 'polite' });
  const larger = quiet(words.largerParty(object.max_party), ' ', frame.phoneLink());
  let latest = 0;

  function choose(slot: Slot) {
    wish.from = slot.date_from;
    markChosen();
    pick?.(slot);
  }

  function markChosen() {
    if (!proof) return;
    const slots = [...times.querySelectorAll<HTMLButtonElement>('[value]')];
    for (const slot of slots) slot.ariaPressed = String(slot.value === wish.from);
  }

  async function load(): Promise<Child[]> {
    const { slots, reason, waitlist } = await checkAvailability(frame, wish, proof);
    if (slots.length > 0)
      return [slotButtons(frame, slots, choose), wait && button(words.noSuitableTime, wait, 'link')];
    const time = shiftsOn(frame, object, wish.date).at(-1)?.first_seating ?? '19:00';
    const { alternatives = [] } = await checkAvailability(frame, wish, { ...proof, time });
    return [
      h('p', { class: 'banner' }, wordProblem(words, reason)),
      waitlist && wait && button(words.waitlist, wait, 'primary'),
      alternatives.length > 0 && h('h3', {}, words.nearby),
      slotButtons(frame, alternatives, choose, true),
    ];
  }

  async function refresh() {
    const turn = ++latest;
    larger.hidden = wish.number < object.max_party || !venue.phone;
    // The old times stay in place, so that nothing jumps, but cannot be chosen.
    times.inert = true;
    const heading = h('h3', {}, words.timesOn(format.shortDay(wish.date)));
    const content = await load().catch((error: unknown) => [
      h('p', { class: 'banner bad' }, wordProblem(words, error)),
      button(words.tryAgain, refresh),
    ]);
    if (turn !== latest) return;
    times.inert = false;
    fill(times, heading, ...content);
    if (!times.querySelector(`[value="${wish.from ?? ''}"]`)) wish.from = undefined;
    markChosen();
  }

  const update = (change: Partial<Wish>) => {
    Object.assign(wish, change);
    void refresh();
  };
  update({});
  const party = stepper(words, {
    label: words.guests,
    value: wish.number,
    min: object.min_party,
    max: () => object.max_party,
    change: (number) => update({ number }),
  });
  const days = calendar(frame, {
    chosen: wish.date,
    first: venue.today,
    last: addDays(venue.today, object.horizon_days),
    isOpen: (day) => shiftsOn(frame, object, day).length > 0,
    choose: (date) => update({ date }),
  });
  return [party.element, larger, days, times];
}

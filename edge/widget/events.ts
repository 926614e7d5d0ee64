// New tickets, from the list of events to their checkout.
import { unless } from './api.ts';
import { alreadyBooked } from './booking.ts';
import { showCheckout } from './checkout.ts';
import { button, line, quiet, stepper } from './controls.ts';
import { h, icon } from './dom.ts';
import type { Frame } from './frame.ts';
import { FEW, ticketPicker } from './tickets.ts';
import type { Hold, VenueEvent } from './types.ts';
import { showWaitlist } from './waitlist.ts';

export async function startTickets(frame: Frame, date_from?: string): Promise<void> {
  const { words } = frame;
  const { items, more } = await frame.api.call<{ items: VenueEvent[]; more: boolean }>('event_list', { date_from });
  const later = () => frame.run(() => startTickets(frame, items.at(-1)?.date_from.slice(0, 10)));
  frame.show(
    words.events,
    date_from ? frame.start : undefined,
    items.length === 0 && quiet(words.noEvents),
    h('div', { class: 'stack tight' }, ...items.map((event) => eventButton(frame, event))),
    more && button(words.moreEvents, later, 'link'),
    alreadyBooked(frame),
  );
}

function offerOf(frame: Frame, { on_sale, places_left, ticket_types }: VenueEvent): string {
  const { words } = frame;
  if (!on_sale) return words.notOnSale;
  if (places_left === 0) return words.soldOut;
  const prices = ticket_types.map(({ price }) => price);
  const least = Math.min(...prices);
  const same = least ? frame.money(least) : words.free;
  const price = least === Math.max(...prices) ? same : words.priceFrom(frame.money(least));
  return places_left > FEW ? price : `${price} · ${words.left(places_left)}`;
}

function eventButton(frame: Frame, event: VenueEvent) {
  const { format } = frame;
  const { date_from } = event;
  return h(
    'button',
    { type: 'button', class: 'button event', click: () => openEvent(frame, event.id) },
    h('span', { class: 'leaf' }, h('small', {}, format.shortMonth(date_from)), String(+date_from.slice(8, 10))),
    h(
      'span',
      { class: 'label' },
      event.name,
      h('small', {}, `${format.weekday(date_from)} ${format.time(date_from)} · ${offerOf(frame, event)}`),
    ),
    icon('right'),
  );
}

function openEvent(frame: Frame, event_id: number): Promise<boolean> {
  return frame.run(async () => showEvent(frame, await frame.api.call<VenueEvent>('event_get', { event_id })));
}

function factsOf({ format, words }: Frame, { date_from, date_till, location }: VenueEvent) {
  return [
    line('calendar', format.day(date_from)),
    line('clock', `${format.time(date_from)} ${words.until(format.time(date_till))}`),
    location && line('place', location),
  ];
}

function showEvent(frame: Frame, event: VenueEvent): void {
  const { words } = frame;
  const picker = ticketPicker(frame, event, []);
  const back = () => openEvent(frame, event.id);

  async function hold() {
    const order = { event_id: event.id, tickets: picker.order() };
    const held = await unless('hold_limit', frame.api.call<Hold>('ticket_hold', order));
    const tickets = picker.tickets();
    const claim = {
      ...event,
      event_id: event.id,
      title: event.name,
      tickets,
      number: tickets.length,
      price: picker.price(),
    };
    showCheckout(frame, { claim: held ?? claim, hold: held, order, back });
  }

  const buying =
    event.on_sale && event.places_left > 0
      ? [picker.element, button(words.next, () => frame.run(hold), 'primary')]
      : [
          h('p', { class: 'banner' }, offerOf(frame, event)),
          event.on_sale && button(words.waitlist, () => waitForTickets(frame, event, back), 'primary'),
        ];
  frame.show(
    event.name,
    frame.start,
    event.description && h('p', { class: 'prose' }, event.description),
    h('ul', { class: 'summary' }, ...factsOf(frame, event)),
    ...buying,
  );
}

function waitForTickets(frame: Frame, event: VenueEvent, back: () => unknown): void {
  let number = 1;
  const { element } = stepper(frame.words, {
    label: frame.words.tickets,
    value: number,
    min: 1,
    max: () => event.order_limit,
    change: (count) => (number = count),
  });
  const facts = [h('li', { class: 'label' }, event.name), ...factsOf(frame, event)];
  showWaitlist(frame, { facts, choices: element, read: () => ({ event_id: event.id, number }), back });
}

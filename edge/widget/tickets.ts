import { Refusal } from './api.ts';
import { stepper } from './controls.ts';
import { h } from './dom.ts';
import type { Frame } from './frame.ts';
import { countByType } from './parts.ts';
import type { Ticket, VenueEvent } from './types.ts';

/** From here on, a guest is told how many are left. */
export const FEW = 10;

/** A stepper for each ticket type. `owned` are those of a booking that is being changed. */
export function ticketPicker(frame: Frame, event: VenueEvent, owned: Ticket[], changed?: () => void) {
  const { words } = frame;
  const before = countByType(owned);
  const counts = new Map(before);
  const countOf = (type: string) => counts.get(type) ?? 0;
  const onSale = (places: number) => (event.on_sale ? places : 0);
  const most = Math.max(owned.length, Math.min(event.order_limit, owned.length + onSale(event.places_left)));
  const room = () => most - [...counts.values()].reduce((sum, count) => sum + count, 0);

  /** In the server's order: those that are kept, at their old prices, then the new ones. */
  function tickets(): Ticket[] {
    const open = new Map(counts);
    const kept = owned.filter(({ type }) => {
      const left = open.get(type) ?? 0;
      open.set(type, Math.max(left - 1, 0));
      return left > 0;
    });
    const priceOf = (type: string) => event.ticket_types.find(({ name }) => name === type)?.price ?? 0;
    return [
      ...kept,
      ...[...open].flatMap(([type, length]) => Array.from({ length }, () => ({ type, price: priceOf(type) }))),
    ];
  }
  const total = () => tickets().reduce((sum, { price }) => sum + price, 0);
  const shownTotal = h('output');
  const showTotal = () => (shownTotal.textContent = frame.money(total()));
  showTotal();

  const steppers = event.ticket_types.map(({ name, price, places_left }) => {
    const stock = places_left > FEW ? '' : ` · ${places_left > 0 ? words.left(places_left) : words.soldOut}`;
    return stepper(words, {
      label: name,
      hint: (price ? frame.money(price) : words.free) + stock,
      value: countOf(name),
      min: 0,
      max: () => Math.min((before.get(name) ?? 0) + onSale(places_left), countOf(name) + room()),
      change(count) {
        counts.set(name, count);
        for (const { refresh } of steppers) refresh();
        showTotal();
        changed?.();
      },
    });
  });

  return {
    element: h(
      'div',
      { class: 'stack' },
      ...steppers.map(({ element }) => element),
      h('p', { class: 'total' }, words.total, shownTotal),
    ),
    order() {
      if (room() === most) throw new Refusal('tickets', 'none are chosen');
      return [...counts].filter(([, quantity]) => quantity > 0).map(([type, quantity]) => ({ type, quantity }));
    },
    price: total,
    tickets,
  };
}

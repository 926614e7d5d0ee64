// What several screens show.
import { field, line } from './controls.ts';
import { type Child, h } from './dom.ts';
import type { Frame } from './frame.ts';
import type { Claim, Contact, Ticket } from './types.ts';

export function countByType(tickets: Ticket[] = []): Map<string, number> {
  const counts = new Map<string, number>();
  for (const { type } of tickets) counts.set(type, (counts.get(type) ?? 0) + 1);
  return counts;
}

export function summary(frame: Frame, claim: Claim, ...more: Child[]) {
  const { words, format, venue } = frame;
  const tickets = [...countByType(claim.tickets)].map(([type, count]) => `${count} × ${type}`);
  return h(
    'ul',
    { class: 'summary' },
    (claim.event_id !== undefined || venue.hours.length > 1) && h('li', { class: 'label' }, claim.title),
    line('calendar', format.day(claim.date_from)),
    line(
      'clock',
      format.time(claim.date_from),
      ' ',
      h('span', { class: 'quiet' }, words.until(format.time(claim.date_till))),
    ),
    claim.tickets ? line('ticket', tickets.join(', ')) : line('person', words.people(claim.number)),
    !!claim.price && line('card', `${words.total} ${frame.money(claim.price, claim.currency)}`),
    ...more,
  );
}

/** What a guest has typed outlives the screen, so that going back loses nothing. */
const remembered: Contact = { name: '', email: '', phone: '' };

export function contactFields({ words, language }: Frame, known?: Contact) {
  Object.assign(remembered, known);
  const input = (key: keyof Contact, type: string, maxlength: number) => {
    const element: HTMLInputElement = h('input', {
      name: `contact.${key}`,
      type,
      maxlength,
      autocomplete: key === 'phone' ? 'tel' : key,
      required: key !== 'phone',
      value: remembered[key],
      input: () => (remembered[key] = element.value),
    });
    return element;
  };
  return {
    fields: [
      field(words.name, input('name', 'text', 120)),
      field(words.email, input('email', 'email', 254)),
      field(words.optional(words.phone), input('phone', 'tel', 40)),
    ],
    read: () => ({ ...remembered, language }),
  };
}

export function remarksField({ words }: Frame, text = '') {
  const input = h('textarea', { rows: 2, maxlength: 1000 }, text);
  return { field: field(words.optional(words.remarks), input), read: () => input.value };
}

/** They write the names into the tickets. */
export function attendeeFields({ words }: Frame, tickets: Ticket[]) {
  return tickets.map((ticket, index) => {
    const input: HTMLInputElement = h('input', {
      maxlength: 120,
      value: ticket.attendee,
      input: () => (ticket.attendee = input.value),
    });
    return field(words.optional(words.attendee(index + 1, ticket.type)), input);
  });
}

export const attendeesOf = (tickets?: Ticket[]) => tickets?.map(({ attendee }) => attendee ?? '');

/** One for each form, so that sending it again after a lost answer does nothing twice. */
export const retryKey = () => crypto.getRandomValues(new Uint32Array(8)).join('-');

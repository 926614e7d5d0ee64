// A guest's own booking: seeing, changing and cancelling it.
import { Refusal } from './api.ts';
import { button, field, form, line, quiet, submitButton } from './controls.ts';
import { serviceDayOf } from './dates.ts';
import { type Child, fill, h, icon } from './dom.ts';
import type { Frame } from './frame.ts';
import { attendeeFields, attendeesOf, remarksField, summary } from './parts.ts';
import { ticketPicker } from './tickets.ts';
import { timePicker, type Wish } from './times.ts';
import type { Bookable, Booking, Proof, Ticket, VenueEvent } from './types.ts';

export function manageLink({ api, words }: Frame, { reference, manage_token }: Proof) {
  const href = `${api.base}/manage/#${String(new URLSearchParams({ reference, token: manage_token }))}`;
  return h('a', { href, target: '_blank', rel: 'noreferrer' }, words.manage);
}

export function referenceLine({ words }: Frame, { reference, status }: Booking) {
  return h(
    'li',
    { class: 'reference' },
    h('span', {}, h('small', {}, words.reference), h('strong', {}, reference)),
    h('span', { class: `badge ${status}` }, words.status[status]),
  );
}

export function payment(frame: Frame, { due, pay_by, payment_link, currency }: Booking): Child[] {
  const { words, format } = frame;
  if (!due) return [];
  return [
    h('p', { class: 'banner' }, words.due(frame.money(due, currency), pay_by && format.moment(pay_by))),
    payment_link?.startsWith('https://') &&
      h('a', { class: 'button primary', href: payment_link, target: '_blank', rel: 'noreferrer' }, words.pay),
  ];
}

function ticketLine({ type, attendee, code = '' }: Ticket) {
  return h(
    'li',
    { class: 'reference' },
    h('span', {}, h('small', {}, attendee ? `${type} · ${attendee}` : type), h('code', {}, code)),
  );
}

/** `news` says what has just happened to it. */
export function showBooking(frame: Frame, booking: Booking, proof: Proof, news?: string): void {
  const { words } = frame;
  const { status, contact, can_change, can_cancel } = booking;
  const isExpected = status === 'pending' || status === 'confirmed';
  const back = () => showBooking(frame, booking, proof);
  const change = () => frame.run(() => (booking.tickets ? changeTickets : changeTable)(frame, booking, proof, back));
  frame.show(
    news ?? words.yourBooking,
    undefined,
    booking.notification === 'queued' &&
      contact &&
      h('p', { class: 'banner good' }, icon('check'), words.mailed(contact.email)),
    summary(
      frame,
      booking,
      booking.remarks && line('note', booking.remarks),
      referenceLine(frame, booking),
      ...(isExpected ? (booking.tickets ?? []).map(ticketLine) : []),
    ),
    ...payment(frame, booking),
    booking.manage_token && quiet(words.keepLink, ' ', manageLink(frame, proof)),
    isExpected && !(can_change && can_cancel) && quiet(words.problems.cutoff, ' ', frame.phoneLink()),
    (can_change || can_cancel) &&
      h(
        'div',
        { class: 'pair' },
        can_change && button(words.change, change),
        can_cancel && button(words.cancel, () => showCancel(frame, booking, proof, back)),
      ),
    button(words.another, frame.start, isExpected ? 'link' : ''),
  );
}

function showCancel(frame: Frame, booking: Booking, proof: Proof, back: () => void): void {
  const { api, words } = frame;
  const reason = h('input', { maxlength: 500 });
  async function cancel() {
    showBooking(frame, await api.call('booking_cancel', { ...proof, reason: reason.value }), proof, words.cancelled);
  }
  frame.show(
    words.cancelQuestion,
    back,
    summary(frame, booking),
    form(
      () => frame.run(cancel),
      field(words.optional(words.cancelReason), reason),
      h('div', { class: 'pair' }, button(words.cancelNo, back), submitButton(words.cancelYes, 'danger')),
    ),
  );
}

function saveButton(frame: Frame, tool: string, proof: Proof, read: () => object) {
  const { api, words } = frame;
  const save = async () => showBooking(frame, await api.call(tool, { ...proof, ...read() }), proof, words.changed);
  return button(words.save, () => frame.run(save), 'primary');
}

async function changeTable(frame: Frame, booking: Booking, proof: Proof, back: () => void): Promise<void> {
  const { items } = await frame.api.call<{ items: Bookable[] }>('object_list');
  const object = items.find(({ id }) => id === booking.object_id);
  if (!object) throw new Refusal('online_limit', 'the object is not active');
  const wish: Wish = { object, date: serviceDayOf(booking.date_from), number: booking.number, from: booking.date_from };
  const remarks = remarksField(frame, booking.remarks);
  const { deposit_per_person, deposit_from_number } = frame.venue.policies;
  const read = () => {
    // Staff may have given a time that is no slot; it stays while nothing else changes.
    const isSame = wish.number === booking.number && wish.date === serviceDayOf(booking.date_from);
    if (!wish.from && !isSame) throw new Refusal('date_from', 'none is chosen');
    return { date_from: wish.from, number: wish.number, remarks: remarks.read() };
  };
  frame.show(
    frame.words.change,
    back,
    ...timePicker(frame, wish, { proof }),
    remarks.field,
    deposit_per_person > 0 && quiet(frame.words.depositRule(deposit_from_number, frame.money(deposit_per_person))),
    saveButton(frame, 'booking_update', proof, read),
  );
}

async function changeTickets(frame: Frame, booking: Booking, proof: Proof, back: () => void): Promise<void> {
  const event = await frame.api.call<VenueEvent>('event_get', { event_id: booking.event_id });
  const names = h('div', { class: 'stack' });
  let tickets: Ticket[] = [];
  const showNames = () => fill(names, ...attendeeFields(frame, (tickets = picker.tickets())));
  const picker = ticketPicker(frame, event, structuredClone(booking.tickets ?? []), showNames);
  showNames();
  const read = () => ({ tickets: picker.order(), attendees: attendeesOf(tickets) });
  frame.show(frame.words.change, back, picker.element, names, saveButton(frame, 'event_booking_update', proof, read));
}

export function showLinkRequest(frame: Frame, back?: () => unknown, known?: string): void {
  const { api, words, venue } = frame;
  const show = (...content: Child[]) =>
    frame.show(words.linkTitle, back, ...content, !back && button(words.another, frame.start, 'link'));
  if (!venue.sends_messages) {
    show(h('p', {}, words.linkByPhone, ' ', frame.phoneLink()));
    return;
  }
  const reference = h('input', { required: true, maxlength: 40, autocapitalize: 'characters', value: known });
  const email = h('input', { required: true, maxlength: 254, type: 'email', autocomplete: 'email' });
  async function request() {
    await api.call('booking_link_request', { reference: reference.value, email: email.value });
    show(h('p', { class: 'banner good' }, icon('check'), words.linkSent));
  }
  show(
    quiet(words.linkHelp),
    form(
      () => frame.run(request),
      field(words.reference, reference),
      field(words.email, email),
      submitButton(words.linkSend),
    ),
  );
}

export const alreadyBooked = (frame: Frame) =>
  h(
    'div',
    { class: 'foot' },
    button(frame.words.alreadyBooked, () => showLinkRequest(frame, frame.start), 'link'),
  );

// The last step of a booking: who is coming.
import { unless } from './api.ts';
import { showBooking } from './booking.ts';
import { button, form, quiet, submitButton } from './controls.ts';
import { fill, h, icon } from './dom.ts';
import type { Frame } from './frame.ts';
import { attendeeFields, attendeesOf, contactFields, remarksField, retryKey, summary } from './parts.ts';
import type { Booking, Claim, Hold } from './types.ts';

function countdown({ words, venue }: Frame) {
  // From now, and not until the hold's own time, since the guest's clock may be wrong.
  const end = Date.now() + venue.policies.hold_minutes * 60_000;
  const clock = h('strong', { role: 'timer' });
  const element = h('p', { class: 'banner held' }, icon('clock'), h('span', {}, `${words.heldFor} `, clock));
  const tick = () => {
    const seconds = Math.ceil((end - Date.now()) / 1000);
    if (seconds <= 0) {
      fill(element, h('span', { role: 'alert' }, words.holdOver));
      return;
    }
    clock.textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
    setTimeout(() => element.isConnected && tick(), 1000);
  };
  tick();
  return element;
}

/** `order` is booked if there is no hold, or once it has lapsed. */
function checkoutForm(frame: Frame, claim: Claim, hold?: Hold, order?: object) {
  const { api, words, venue } = frame;
  const { text, deposit_per_person, deposit_from_number } = venue.policies;
  const deposit = !claim.tickets && claim.number >= deposit_from_number ? deposit_per_person * claim.number : 0;
  const contact = contactFields(frame, hold?.contact);
  const remarks = remarksField(frame);
  const idempotency_key = retryKey();

  const create = (what?: object) =>
    api.call<Booking>(claim.tickets ? 'event_book' : 'booking_create', {
      ...what,
      contact: contact.read(),
      remarks: remarks.read(),
      attendees: attendeesOf(claim.tickets),
      idempotency_key,
    });

  let hold_token = hold?.hold_token;
  async function redeem(): Promise<Booking> {
    if (!order) return create({ hold_token });
    const booking = hold_token && (await unless('hold_token', create({ hold_token })));
    if (booking) return booking;
    // A repeat must have the same arguments as the call that may have succeeded.
    hold_token = undefined;
    return create(order);
  }

  async function book() {
    const booking = await redeem();
    const news = booking.status === 'pending' ? words.status.pending : words.booked;
    showBooking(frame, booking, { reference: booking.reference, manage_token: booking.manage_token ?? '' }, news);
  }

  return form(
    () => frame.run(book),
    ...contact.fields,
    ...attendeeFields(frame, claim.tickets ?? []),
    remarks.field,
    deposit > 0 && h('p', { class: 'banner' }, words.deposit(frame.money(deposit))),
    text && quiet(text),
    submitButton(claim.price || deposit ? words.bookAndPay : words.book),
  );
}

interface Checkout {
  claim: Claim;
  hold?: Hold;
  order: object;
  back: () => unknown;
}

export function showCheckout(frame: Frame, { claim, hold, order, back }: Checkout): void {
  const leave = async () => {
    // A hold that cannot be released lapses by itself.
    if (hold) await frame.run(() => frame.api.call('hold_release', { hold_token: hold.hold_token }));
    back();
  };
  frame.show(
    frame.words.details,
    leave,
    summary(frame, claim),
    hold && countdown(frame),
    checkoutForm(frame, claim, hold, order),
  );
}

export function showOffer(frame: Frame, offer: Hold): void {
  const { api, words, format } = frame;
  async function decline() {
    await api.call('hold_release', { hold_token: offer.hold_token });
    frame.show(
      words.yourBooking,
      undefined,
      h('p', { class: 'banner' }, words.declined),
      button(words.another, frame.start),
    );
  }
  frame.show(
    words.offer,
    undefined,
    summary(frame, offer),
    h('p', { class: 'banner held' }, icon('clock'), words.offerUntil(format.moment(offer.expires_at))),
    checkoutForm(frame, offer, offer),
    button(words.decline, () => frame.run(decline), 'link'),
  );
}

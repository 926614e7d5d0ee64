// `/manage/`. What proves a guest's booking or offer is in the fragment, which no server or log sees.
import { Api, unless } from './api.ts';
import { showBooking, showLinkRequest } from './booking.ts';
import { card, isolate } from './card.ts';
import { showOffer } from './checkout.ts';
import { h } from './dom.ts';
import { type Frame, speechFor } from './frame.ts';
import './manage.css';
import type { Booking, Hold } from './types.ts';

async function first(frame: Frame): Promise<void> {
  const { offer, reference, token } = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  document.title = [frame.words.yourBooking, frame.venue.name].filter(Boolean).join(' · ');
  if (offer) {
    const hold = await unless('hold_token', frame.api.call<Hold>('booking_get', { hold_token: offer }));
    if (hold) {
      showOffer(frame, hold);
      return;
    }
  } else if (reference && token) {
    const proof = { reference, manage_token: token };
    const booking = await unless('reference', frame.api.call<Booking>('booking_get', proof));
    if (booking) {
      showBooking(frame, booking, proof);
      return;
    }
  }
  showLinkRequest(frame, undefined, reference);
  if (offer ?? reference) frame.complain(offer ? 'hold_token' : 'reference');
}

const speech = speechFor([]);
const host = h('div');
document.documentElement.lang = speech.language;
isolate(host, speech).append(card(speech, new Api(location.origin), { first }));
document.body.append(h('main', {}, h('h1', {}, speech.words.yourBooking), host));
addEventListener('hashchange', () => location.reload());

// The widget and the manage page in Chromium: booking, changing, cancelling and waiting.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { doorOf } from './support/booking.mjs';
import { send } from './support/edge.mjs';
import { Guest, PHONE } from './support/guest.mjs';
import { asStaff, asVisitor, linkIn, SATURDAY } from './support/venue.mjs';
import { browser, edge, mailTo, openVenue, pageOf, shownBooking, site } from './support/widget.mjs';

/** Staff book tables for eight at this time, or all day, until a visitor finds none. */
async function fillHouse(tenant, time) {
  for (const taken = []; ;) {
    const [slot] = (await asVisitor(tenant, 'availability_check', { date: SATURDAY, number: 8, time })).slots;
    if (!slot) return taken;
    taken.push(
      await asStaff(tenant, 'booking_create', { date_from: slot.date_from, number: 8, contact: { name: 'Bo' } }),
    );
  }
}

test('the script takes under 25 KB gzipped', async (t) => {
  const { status, text } = await send(`${edge.baseOf('main')}/widget.js`, { method: 'GET' });
  t.diagnostic(`${gzipSync(text).length} bytes`);
  assert.equal(status, 200);
  assert.ok(gzipSync(text).length < 25_000);
});

test('Ada books a table on the venue’s site, then changes and cancels it by her mailed link', async (t) => {
  const tenant = await openVenue();
  const ada = await Guest.arrive(t, browser, pageOf(tenant));
  await ada.click('Guests: more');
  await ada.picksDay(SATURDAY);
  await ada.inspects('times');
  const look = await ada.page.getByText('Reserve a table').evaluate((element) => {
    const { color, letterSpacing, textTransform, fontSize } = globalThis.getComputedStyle(element);
    return [color, letterSpacing, textTransform, fontSize];
  });
  assert.deepEqual(look, ['rgb(23, 32, 43)', 'normal', 'none', '20px']);

  await ada.click('19:30');
  await ada.sees(/Held for you for (10:00|9:\d\d)/);
  const remarks = '<img src=x> No nuts';
  await ada.fills({
    Name: 'Ada',
    Email: 'ada@example.com',
    'Phone (optional)': 'none',
    'Wishes or allergies (optional)': remarks,
  });
  await ada.click('Book');
  await ada.sees('Please check your phone number.');
  await ada.inspects('details');
  await ada.page.keyboard.press('Control+A');
  await ada.page.keyboard.type('+49 30 23125111\n');
  await ada.sees('You are booked');
  await ada.sees(remarks);
  await ada.inspects('booked');
  const called = ada.requests.filter((url) => !url.startsWith(site.origin));
  assert.deepEqual([...new Set(called)], [`${tenant.base}/widget.js`, `${tenant.base}/mcp/visitor`]);

  await ada.page.goto(linkIn(await mailTo('ada@example.com')));
  await ada.sees('3 guests');
  await ada.inspects('manage');
  await ada.click('Change booking');
  await ada.click('Guests: more');
  await ada.settles();
  await ada.click('20:00');
  await ada.inspects('change');
  await ada.click('Save changes');
  await ada.sees('has been changed');
  const changed = await shownBooking(tenant, ada);
  assert.deepEqual(
    [changed.date_from.slice(0, 16), changed.number, changed.remarks],
    [`${SATURDAY}T20:00`, 4, remarks],
  );

  await ada.click('Cancel booking');
  await ada.inspects('cancel');
  await ada.click('Yes, cancel it');
  await ada.sees('is cancelled');
  assert.equal((await shownBooking(tenant, ada)).status, 'cancelled');
});

test('Kim books, changes and cancels from the floating button, by keyboard alone', async (t) => {
  const tenant = await openVenue();
  const kim = await Guest.arrive(t, browser, pageOf(tenant, { mode: 'button', accent: '#8a2d3b' }));
  const { keyboard } = kim.page;
  await kim.button('Book now').waitFor();
  await kim.inspects('launcher');
  await kim.tabsTo(kim.button('Book now'));
  await kim.tabsTo(kim.page.getByRole('button', { pressed: true }), 'ArrowDown');
  await keyboard.press('Enter');
  await kim.inspects('floating');
  await kim.tabsTo(kim.button('18:00'));
  await kim.tabsTo(kim.page.getByLabel('Name'), 'K');
  await keyboard.type('im');
  await keyboard.press('Tab');
  await keyboard.type('kim@example.com\n');

  await kim.tabsTo(kim.button('Change booking'));
  await kim.tabsTo(kim.button('Guests: fewer'), 'Space');
  await kim.settles();
  await kim.tabsTo(kim.button('Save changes'));
  await kim.tabsTo(kim.button('Cancel booking'));
  await kim.tabsTo(kim.button('Yes, cancel it'));
  await kim.sees('is cancelled');
  const { status, number, contact } = await shownBooking(tenant, kim);
  assert.deepEqual([status, number, contact.name], ['cancelled', 1, 'Kim']);
  await keyboard.press('Escape');
  assert.ok(await kim.button('Book now').evaluate((element) => element.matches(':focus')));
});

test('Jo buys, changes and cancels tickets in German, on a dark phone', async (t) => {
  const tenant = await openVenue({ agentMode: 'events' });
  const jo = await Guest.arrive(t, browser, pageOf(tenant, { language: 'de', mode: 'button' }), {
    ...PHONE,
    colorScheme: 'dark',
  });
  await jo.click('Jetzt buchen');
  await jo.sees('Veranstaltungen');
  await jo.inspects('de-events');
  await jo.page.getByRole('button', { name: 'Wines of Piedmont' }).tap();
  await jo.click('Weiter');
  await jo.sees('Wählen Sie mindestens ein Ticket.');
  for (const type of ['Standard', 'Standard', 'Without wine']) await jo.click(`${type}: mehr`);
  await jo.sees('127,00 €');
  await jo.inspects('de-tickets');
  await jo.click('Weiter');
  await jo.fills({
    Name: 'Jo Müller',
    'E-Mail': 'jo@example.com',
    'Name auf Ticket 3, Without wine (optional)': 'Sam',
  });
  await jo.inspects('de-details');
  await jo.click('Zahlungspflichtig buchen');
  await jo.sees('Sie haben gebucht');
  await jo.inspects('de-booked');

  await jo.click('Buchung ändern');
  await jo.click('Standard: weniger');
  await jo.sees('78,00 €');
  await jo.inspects('de-change');
  await jo.click('Änderungen speichern');
  await jo.sees('wurde geändert');
  const { tickets, contact } = await shownBooking(tenant, jo);
  assert.deepEqual(
    tickets.map(({ type, attendee }) => [type, attendee]),
    [
      ['Standard', undefined],
      ['Without wine', 'Sam'],
    ],
  );
  assert.equal(contact.language, 'de');
  await jo.click('Stornieren');
  await jo.click('Ja, stornieren');
  await jo.sees('ist storniert');
  assert.equal((await shownBooking(tenant, jo)).status, 'cancelled');
});

test('Lu is offered nearby times, joins the waitlist, and accepts the table that comes free', async (t) => {
  const tenant = await openVenue();
  const lu = await Guest.arrive(t, browser, pageOf(tenant), PHONE);
  for (let party = 2; party < 8; party++) await lu.click('Guests: more');
  await lu.picksDay(SATURDAY);
  await lu.inspects('phone-times');
  const [taken] = await fillHouse(tenant, '17:30');
  await lu.click('17:30');
  await lu.sees('The nearest free times');
  await lu.inspects('nearby');
  await fillHouse(tenant);
  await lu.click('Back');
  await lu.sees('We are fully booked then.');
  await lu.inspects('full');
  await lu.click('Join the waitlist');
  await lu.fills({ Name: 'Lu', Email: 'lu@example.com' });
  await lu.inspects('waitlist');
  await lu.click('Join the waitlist');
  await lu.sees('You are on the waitlist');

  await asStaff(tenant, 'booking_cancel', { reference: taken.reference });
  await lu.page.goto(linkIn(await mailTo('lu@example.com')));
  await lu.sees('A place has come free');
  await lu.inspects('offer');
  await lu.click('Book');
  await lu.sees('You are booked');
  assert.equal((await shownBooking(tenant, lu)).date_from, taken.date_from);
});

test('a sold-out event has a waitlist, which Vi joins and leaves', async (t) => {
  const tenant = await openVenue({ agentMode: 'events' });
  const [{ id, name, places_left }] = (await asStaff(tenant, 'event_list')).items;
  for (let left = places_left; left > 0; left -= 6) {
    const tickets = [{ type: 'Standard', quantity: Math.min(left, 6) }];
    await asStaff(tenant, 'event_book', { event_id: id, tickets, contact: { name: 'Bo' } });
  }
  const vi = await Guest.arrive(t, browser, pageOf(tenant, { theme: 'dark' }));
  await vi.page.getByRole('button', { name }).click();
  await vi.click('Join the waitlist');
  await vi.click('Tickets: more');
  await vi.fills({ Name: 'Vi', Email: 'vi@example.com' });
  await vi.click('Join the waitlist');
  await vi.sees('You are on the waitlist');
  await vi.inspects('waiting');
  const waiting = async () => (await doorOf(tenant, 'operations').call('waitlist_list', { event_id: id })).items;
  assert.deepEqual(
    (await waiting()).map(({ number }) => number),
    [2],
  );
  await vi.click('Leave the waitlist');
  await vi.sees('Sold out');
  assert.deepEqual(await waiting(), []);
});

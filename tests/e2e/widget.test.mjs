// The widget and the manage page, in Chromium.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { after, test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { chromium } from 'playwright-core';
import { change, doorOf } from './support/booking.mjs';
import { Edge, send } from './support/edge.mjs';
import { Guest, PHONE } from './support/guest.mjs';
import { answers, calls, says, Services } from './support/services.mjs';
import { asStaff, asVisitor, dinnerFor, linkIn, SATURDAY, useMailApi } from './support/venue.mjs';
import { startWebsite } from './support/website.mjs';

const [services, site] = await Promise.all([Services.start(), startWebsite()]);
const edge = await Edge.start({ outbound: services.address, variables: { PORTICO_CONFIG_DOOR: 'open' } });
const executablePath = execFileSync('sh', ['-c', 'command -v chromium'], { encoding: 'utf8' }).trim();
const browser = await chromium.launch({ executablePath, args: ['--disable-quic'] });
after(() => Promise.all([browser.close(), edge.stop(), services.stop(), site.stop()]));

async function openVenue(settings) {
  const tenant = await edge.createTenant({ demo: settings?.agentMode === 'events' ? 'data' : 'keys' });
  await tenant.action('update_door_settings', { widgetOrigins: [site.origin], ...settings });
  await useMailApi(tenant, services);
  return tenant;
}

const pageOf = ({ base }, options) => `${site.origin}/?${new URLSearchParams({ base, language: 'en', ...options })}`;
const mailTo = (address, count) => services.received(({ json }) => json.to?.[0] === address, count);
const shownBooking = async (tenant, { page }) =>
  asStaff(tenant, 'booking_get', { reference: await page.locator('.reference strong').textContent() });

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

test('a deposit is announced before booking, and asked for after it', async (t) => {
  const tenant = await openVenue();
  await change(tenant, 'settings_update', { deposit_per_person: 10, payment_link: 'https://pay.example/{reference}' });
  const di = await Guest.arrive(t, browser, pageOf(tenant));
  await di.picksDay(SATURDAY);
  await di.click('19:30');
  await di.sees('A deposit of €20.00 is due');
  await di.fills({ Name: 'Di', Email: 'di@example.com' });
  await di.click('Book with obligation to pay');
  await di.sees('Awaiting payment');
  await di.inspects('deposit');
  const { payment_link } = await shownBooking(tenant, di);
  assert.equal(await di.page.getByRole('link', { name: 'Pay now' }).getAttribute('href'), payment_link);
});

test('where nothing more can be held, Ed still sees the price before he books', async (t) => {
  const tenant = await openVenue();
  await change(tenant, 'object_update', { id: 1, price: 45 });
  await change(tenant, 'settings_update', { visitor_hold_percent: 1 });
  await asVisitor(tenant, 'hold_create', { date_from: `${SATURDAY}T19:30`, number: 2 });
  const ed = await Guest.arrive(t, browser, pageOf(tenant));
  await ed.picksDay(SATURDAY);
  await ed.click('19:30');
  await ed.sees('Total €90.00');
  assert.equal(await ed.page.getByRole('timer').count(), 0);
  await ed.fills({ Name: 'Ed', Email: 'ed@example.com' });
  await ed.click('Book with obligation to pay');
  await ed.sees('You are booked');
});

test('a lost answer books once, and a hold that has gone does not stop a booking', async (t) => {
  const tenant = await openVenue();
  const mo = await Guest.arrive(t, browser, pageOf(tenant));
  await mo.picksDay(SATURDAY);
  await mo.page.clock.install();
  const holding = mo.page.waitForResponse((response) => response.request().postData()?.includes('hold_create'));
  await mo.click('19:30');
  const { hold_token } = JSON.parse((await (await holding).json()).result.content[0].text);
  await mo.sees('Held for you');
  await mo.page.clock.fastForward('10:01');
  await mo.sees('It is no longer held');
  await asStaff(tenant, 'hold_release', { hold_token });
  await mo.fills({ Name: 'Mo', Email: 'mo@example.com' });
  await mo.page.route('**/mcp/visitor', async (route) => {
    const body = route.request().postData();
    if (body.includes('hold_token')) return route.continue();
    await send(`${tenant.base}/mcp/visitor`, { body });
    return route.abort();
  });
  await mo.click('Book');
  await mo.sees('cannot be reached');
  await mo.page.unrouteAll();
  await mo.click('Book');
  await mo.sees('You are booked');
  assert.equal((await tenant.action('list_messages', { kind: 'confirmation' })).items.length, 1);
});

test('a link that is not valid leads to a new one', async (t) => {
  const tenant = await openVenue();
  const { reference } = await asStaff(tenant, 'booking_create', dinnerFor('li@example.com'));
  const li = await Guest.arrive(t, browser, `${tenant.base}/manage/#reference=${reference}&token=wrong`, {
    locale: 'de-DE',
  });
  await li.sees('Dieser Link ist ungültig');
  await li.inspects('de-link');
  await li.fills({ 'E-Mail': 'li@example.com' });
  await li.click('Link senden');
  await li.page.goto(linkIn(await mailTo('li@example.com', 2)));
  await li.click('Buchung ändern');
  await li.sees('Uhrzeiten am');
  await li.inspects('de-times');
});

test('with a model the widget is also a chat, which shows a booking from the tool’s own result', async (t) => {
  const tenant = await openVenue();
  await tenant.action('update_model_settings', { baseUrl: `http://${services.address}/v1`, chatModel: 'small' });
  services.scripts['/v1/chat/completions'] = [
    says('Gladly. <b>Saturday</b> at 19:30 for two, in your name?'),
    calls('booking_create', dinnerFor('cy@example.com')),
    answers(500),
  ];
  const cy = await Guest.arrive(t, browser, pageOf(tenant));
  await cy.click('Chat');
  await cy.fills({ 'Your message': 'A table for two on Saturday, please' });
  await cy.click('Send');
  await cy.sees('<b>Saturday</b>');
  await cy.fills({ 'Your message': 'Yes' });
  await cy.click('Send');
  await cy.sees('The assistant could not answer');
  await cy.inspects('chat');
  assert.equal((await shownBooking(tenant, cy)).status, 'confirmed');
  assert.match(await cy.page.getByRole('link', { name: 'Manage your booking' }).getAttribute('href'), /&token=\w{64}$/);
});

test('a site that is not allowed, or a venue that is switched off, says so', async (t) => {
  const tenant = await openVenue({ widgetOrigins: [] });
  const guest = await Guest.arrive(t, browser, pageOf(tenant));
  await guest.sees('Online booking is not set up for this website.');
  await guest.inspects('not-allowed');
  await tenant.action('update_door_settings', { widgetOrigins: [site.origin], agentActive: false });
  await guest.click('Try again');
  await guest.sees('Online booking is not available at the moment.');
});

// The widget in Chromium, off the usual path: payment, the chat, and what can go wrong.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { change } from './support/booking.mjs';
import { send } from './support/edge.mjs';
import { Guest } from './support/guest.mjs';
import { answers, calls, says } from './support/services.mjs';
import { asStaff, asVisitor, dinnerFor, linkIn, SATURDAY } from './support/venue.mjs';
import { browser, mailTo, openVenue, pageOf, services, shownBooking, site } from './support/widget.mjs';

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
  await di.click('Change booking');
  await di.sees('pay a deposit of €10.00 a guest');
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
  await cy.sees('The assistant could not answer, but your booking is as shown above.');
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

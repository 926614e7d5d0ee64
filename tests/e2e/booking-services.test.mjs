// REST's description, the outbox and the chat, against the edge build and other people's readers of their formats.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { Validator } from '@seriousme/openapi-schema-validator';
import ICAL from 'ical.js';
import { Webhook } from 'standardwebhooks';
import { Edge, send } from './support/edge.mjs';
import { answers, calls, hangsUp, Services, stalls } from './support/services.mjs';
import { asStaff, asVisitor, dinnerFor, linkIn, useMailApi } from './support/venue.mjs';

const services = await Services.start();
const edge = await Edge.start({ outbound: services.address });
after(() => Promise.all([edge.stop(), services.stop()]));

const eventIn = (file) => new ICAL.Event(new ICAL.Component(ICAL.parse(file)).getFirstSubcomponent('vevent'));

async function confirmationOnce(tenant, holds) {
  for (let look = 0; look < 300; look++) {
    const [message] = (await tenant.action('list_messages', { kind: 'confirmation' })).items;
    if (holds(message)) return message;
    await setTimeout(100);
  }
  assert.fail(JSON.stringify(await tenant.action('list_messages')));
}

test('the OpenAPI document is valid, and each of its operations is served', async () => {
  const tenant = await edge.createTenant();
  const { json: document } = await send(`${tenant.base}/api/v2/openapi.json`, { method: 'GET' });
  const validator = new Validator();
  assert.deepEqual(await validator.validate(structuredClone(document)), { valid: true });
  assert.equal(validator.version, '3.1');
  assert.equal(document.servers[0].url, tenant.base);

  const ids = [];
  for (const [path, operations] of Object.entries(document.paths)) {
    for (const [method, { operationId, parameters }] of Object.entries(operations)) {
      ids.push(operationId);
      const inPath = parameters.filter((parameter) => parameter.in === 'path').map(({ name }) => `{${name}}`);
      assert.deepEqual(inPath, path.match(/{\w+}/g) ?? [], path);
      assert.equal((await send(tenant.base + path.replace(/{\w+}/, '1'), { method })).status, 401, operationId);
    }
  }
  assert.equal(new Set(ids).size, ids.length);
  assert.ok(ids.includes('booking_create_v1') && ids.includes('booking_create_v2'));
});

test('a confirmation reaches the mail API after an error, a dropped connection and a restart', async () => {
  const tenant = await edge.createTenant();
  await useMailApi(tenant, services);
  services.scripts['/emails'] = [answers(500), hangsUp];
  const booking = await asVisitor(tenant, 'booking_create', dinnerFor('ada@example.com'));
  assert.equal(booking.notification, 'queued');

  // Retrying by hand stands in for the pauses, which take minutes.
  const { id } = await confirmationOnce(tenant, ({ lastError }) => /HTTP 500/.test(lastError));
  await tenant.action('retry_message', { id });
  await confirmationOnce(tenant, ({ lastError }) => /did not answer/.test(lastError));
  await edge.restart();
  await tenant.action('retry_message', { id });
  await confirmationOnce(tenant, ({ state }) => state === 'sent');

  const attempts = services.requests.filter(({ path }) => path === '/emails');
  assert.equal(attempts.length, 3);
  assert.equal(new Set(attempts.map(({ headers, body }) => headers['idempotency-key'] + body)).size, 1);
  const mail = attempts[2];
  assert.deepEqual(mail.json.to, ['ada@example.com']);
  const event = eventIn(Buffer.from(mail.json.attachments[0].content, 'base64').toString());
  assert.deepEqual(event.startDate.toJSDate(), new Date(booking.date_from));
  assert.equal(event.location, 'Beispielstraße 1, 10115 Berlin');
  assert.equal(event.component.getFirstPropertyValue('url'), linkIn(mail));

  const { reference, token } = Object.fromEntries(new URLSearchParams(new URL(linkIn(mail)).hash.slice(1)));
  assert.equal((await asVisitor(tenant, 'booking_get', { reference, manage_token: token })).status, 'confirmed');
  assert.ok(!edge.log.includes(token) && !edge.log.includes('re_test'));
});

test("a webhook passes the reference library's check, and a cancellation replaces the calendar entry", async () => {
  const tenant = await edge.createTenant();
  const { key } = await tenant.action('update_mail_settings', {
    channel: 'webhook',
    url: `http://${services.address}/hook`,
  });
  const { reference } = await asStaff(tenant, 'booking_create', dinnerFor('bo@example.com'));
  await asStaff(tenant, 'booking_cancel', { reference });

  const events = [];
  for (const type of ['message.confirmation', 'message.cancellation']) {
    const { body, headers } = await services.received(({ json }) => json.type === type);
    events.push(eventIn(new Webhook(key).verify(body, headers).data.calendar));
    assert.throws(() => new Webhook(key).verify(body.replace('bo@', 'eve@'), headers));
  }
  assert.equal(events[1].uid, events[0].uid);
  assert.ok(events[1].sequence > events[0].sequence);
  assert.equal(events[1].component.getFirstPropertyValue('status'), 'CANCELLED');
});

test('a model that stalls holds up nobody else, and its guest still gets the booking', async () => {
  const tenant = await edge.createTenant();
  await tenant.action('update_model_settings', { baseUrl: `http://${services.address}/v1`, chatModel: 'small' });
  services.scripts['/v1/chat/completions'] = [calls('booking_create', dinnerFor('cy@example.com')), stalls];
  const body = JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'portico/chat', params: { message: 'Book it' } });
  let answer;
  const waiting = send(`${tenant.base}/mcp/visitor`, { body }).then(({ json }) => (answer = json.result));

  await services.received(({ path }) => path === '/v1/chat/completions', 2);
  assert.equal((await asVisitor(tenant, 'venue_info')).mode, 'reservations');
  assert.equal(answer, undefined);
  await waiting;
  assert.equal(answer.problem, 'unavailable');
  assert.equal(answer.changes[0].result.status, 'confirmed');
});

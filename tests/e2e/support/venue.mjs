// The demo restaurant, as its staff and its guests reach it.
import assert from 'node:assert/strict';
import { bearer, send } from './edge.mjs';
import { toolCall, valueOf } from './messages.mjs';

/** A Saturday two to three weeks ahead, on which nothing is booked. */
export const SATURDAY = new Date(Date.now() + (20 - new Date().getUTCDay()) * 86_400_000).toISOString().slice(0, 10);

export const dinnerFor = (email) => ({
  date_from: `${SATURDAY}T19:30`,
  number: 2,
  contact: { name: 'Ada Lindqvist', email },
});

export async function asStaff(tenant, tool, args = {}) {
  const headers = bearer(tenant.credentials.endpoints.booking.key);
  const response = await send(`${tenant.base}/api/v1/${tool}`, { headers, body: JSON.stringify(args) });
  assert.equal(response.status, 200, response.text);
  return response.json;
}

export async function atDoor(tenant, door, tool, args) {
  const { url, key } = tenant.credentials.endpoints[door];
  return valueOf((await send(url, { headers: key && bearer(key), body: toolCall(tool, args) })).json.result);
}

export const asVisitor = (tenant, tool, args) => atDoor(tenant, 'visitor', tool, args);

export const useMailApi = (tenant, services) =>
  tenant.action('update_mail_settings', {
    channel: 'mail_api',
    url: `http://${services.address}`,
    key: 're_test',
    from: 'Trattoria <tables@example.com>',
  });

export const linkIn = (mail) => /http\S+\/manage\/#\S+/.exec(mail.json.text)[0];

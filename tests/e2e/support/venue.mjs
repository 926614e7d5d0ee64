// The demo restaurant, as its staff and its guests reach it.
import assert from 'node:assert/strict';
import { dayFromNow, doorOf } from './booking.mjs';
import { bearer, send } from './edge.mjs';

/** A Saturday two to three weeks ahead, on which nothing is booked. */
export const SATURDAY = dayFromNow(20 - new Date().getUTCDay());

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

export const asVisitor = (tenant, tool, args) => doorOf(tenant, 'visitor').call(tool, args);

export const useMailApi = (tenant, services) =>
  tenant.action('update_mail_settings', {
    channel: 'mail_api',
    url: `http://${services.address}`,
    key: 're_test',
    from: 'Trattoria <tables@example.com>',
  });

export const linkIn = (mail) => /http\S+\/manage\/#\S+/.exec(mail.json.text)[0];

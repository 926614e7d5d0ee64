// What the widget's tests share: a server, its outside services, a venue's site and Chromium. Importing starts them.
import { execFileSync } from 'node:child_process';
import { after } from 'node:test';
import { chromium } from 'playwright-core';
import { Edge } from './edge.mjs';
import { Services } from './services.mjs';
import { asStaff, useMailApi } from './venue.mjs';
import { startWebsite } from './website.mjs';

export const [services, site] = await Promise.all([Services.start(), startWebsite()]);
export const edge = await Edge.start({ outbound: services.address, variables: { PORTICO_CONFIG_DOOR: 'open' } });
const executablePath = execFileSync('sh', ['-c', 'command -v chromium'], { encoding: 'utf8' }).trim();
export const browser = await chromium.launch({ executablePath, args: ['--disable-quic'] });
after(() => Promise.all([browser.close(), edge.stop(), services.stop(), site.stop()]));

export async function openVenue(settings) {
  const tenant = await edge.createTenant({ demo: settings?.agentMode === 'events' ? 'data' : 'keys' });
  await tenant.action('update_door_settings', { widgetOrigins: [site.origin], ...settings });
  await useMailApi(tenant, services);
  return tenant;
}

export const pageOf = ({ base }, options) =>
  `${site.origin}/?${new URLSearchParams({ base, language: 'en', ...options })}`;
export const mailTo = (address, count) => services.received(({ json }) => json.to?.[0] === address, count);
export const shownBooking = async (tenant, { page }) =>
  asStaff(tenant, 'booking_get', { reference: await page.locator('.reference strong').textContent() });

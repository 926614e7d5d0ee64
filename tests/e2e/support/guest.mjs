// A guest with a browser. With SCREENSHOTS set to a folder, each screen that is inspected is saved there.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import axe from 'axe-core';

export const PHONE = { viewport: { width: 360, height: 740 }, isMobile: true, hasTouch: true };

/** Runs in the page. */
function overlapping(buttons) {
  const boxes = buttons.map((button) => [button.textContent, button.getBoundingClientRect()]);
  const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  return boxes.filter(([, a]) => boxes.some(([, b]) => a !== b && meet(a, b))).map(([label]) => label);
}

export class Guest {
  requests = [];

  /** Far from the venue, whose times must be shown all the same. The test fails on any error in the page. */
  static async arrive(t, browser, url, options) {
    const guest = new Guest();
    const context = await browser.newContext({
      locale: 'en-GB',
      timezoneId: 'Pacific/Honolulu',
      viewport: { width: 900, height: 960 },
      ...options,
    });
    const faults = [];
    guest.page = await context.newPage();
    guest.page.on('pageerror', (error) => faults.push(error.message));
    guest.page.on(
      'console',
      (message) => /Content Security Policy|Trusted/.test(message.text()) && faults.push(message.text()),
    );
    guest.page.on('request', (request) => guest.requests.push(request.url()));
    t.after(async () => {
      await context.close();
      assert.deepEqual(faults, []);
    });
    await guest.page.goto(url);
    return guest;
  }

  button(name) {
    return this.page.getByRole('button', { name, exact: true }).last();
  }

  click(name) {
    return this.button(name).click();
  }

  sees(text) {
    return this.page.getByText(text).first().waitFor();
  }

  async fills(fields) {
    for (const [label, value] of Object.entries(fields)) await this.page.getByLabel(label, { exact: true }).fill(value);
  }

  /** Tabs to it, and presses the key. */
  async tabsTo(target, key = 'Enter') {
    await target.waitFor();
    for (let stop = 0; !(await target.evaluate((element) => element.matches(':focus'))); stop++) {
      assert.ok(stop < 60, `${target} cannot be reached`);
      await this.page.keyboard.press('Tab');
    }
    await this.page.keyboard.press(key);
  }

  /** In an English calendar. */
  async picksDay(date) {
    const label = new Date(date).toLocaleDateString('en-GB', { dateStyle: 'long', timeZone: 'UTC' });
    const day = this.page.getByRole('button', { name: new RegExp(` ${label}$`) });
    await this.button('Next month').waitFor();
    if ((await day.count()) === 0) await this.click('Next month');
    await day.click();
    await this.settles();
  }

  settles() {
    return this.page.locator('[inert], [aria-busy]').first().waitFor({ state: 'detached' });
  }

  async inspects(screen) {
    await this.settles();
    if (process.env.SCREENSHOTS)
      await this.page.screenshot({ path: join(process.env.SCREENSHOTS, `${screen}.png`), fullPage: true });
    await this.page.evaluate(axe.source);
    const { violations } = await this.page.evaluate(`axe.run('portico-booking, main', { preload: false })`);
    const found = violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`);
    assert.deepEqual(found, [], screen);
    assert.deepEqual(await this.page.locator('.screen button').evaluateAll(overlapping), [], screen);
    assert.ok(await this.page.evaluate('document.documentElement.scrollWidth <= innerWidth'), `${screen} is too wide`);
  }
}

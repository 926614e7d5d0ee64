// The console in a browser, worked as a person would: by labels and roles.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';

const AXE = readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');
const exact = true;

export class Console {
  /** Script errors, and violations of the content security policy. */
  faults = [];
  #waiting = new Set();

  /** Has cookies of its own. */
  static async open(browser, base, options = {}) {
    const context = await browser.newContext({ locale: 'en-GB', ...options });
    context.setDefaultTimeout(20_000);
    const opened = new Console(await context.newPage());
    await opened.page.goto(base);
    return opened;
  }

  constructor(page) {
    this.page = page;
    page.on('pageerror', (error) => this.faults.push(error.message));
    page.on(
      'console',
      (message) => /Content.Security.Policy/i.test(message.text()) && this.faults.push(message.text()),
    );
    page.on('request', (request) => this.#waiting.add(request));
    for (const end of ['requestfinished', 'requestfailed']) page.on(end, (request) => this.#waiting.delete(request));
  }

  /** Waits until all that is on the screen has loaded. */
  async settle() {
    do await this.page.waitForTimeout(120);
    while (this.#waiting.size > 0 || (await this.page.getByRole('status', { name: 'Loading' }).count()));
  }

  /** The open dialog, or else the page's content. */
  get scope() {
    return this.page.locator('dialog[open], body:not(:has(dialog[open])) main');
  }

  field(label) {
    return this.scope.getByLabel(label, { exact });
  }

  /** A boolean sets a switch or box. A text is typed, or chosen from a list. */
  async fill(values) {
    for (const [label, value] of Object.entries(values)) {
      const field = this.field(label);
      if (typeof value === 'boolean') await field.setChecked(value);
      else if (await field.evaluate(({ tagName }) => tagName === 'SELECT')) await field.selectOption({ label: value });
      else await field.fill(value);
    }
  }

  async press(name, within = this.scope) {
    const named = { name, exact };
    await within.getByRole('button', named).or(within.getByRole('link', named)).click();
    await this.settle();
  }

  async submit(values, button) {
    await this.fill(values);
    await this.press(button);
  }

  visit(title) {
    return this.press(title, this.page.getByRole('navigation', { name: 'Pages' }));
  }

  row(text) {
    return this.scope.getByRole('row').filter({ hasText: text });
  }

  /** Presses a row's button, and confirms. */
  async confirm(rowText, button) {
    await this.press(button, this.row(rowText).filter({ has: this.page.getByRole('button', { name: button }) }));
    await this.press(button);
  }

  sees(text) {
    return this.scope.getByText(text).first().waitFor();
  }

  /** The text beside a copy button. */
  copyable(label) {
    return this.scope.getByRole('figure', { name: label, exact }).locator('pre').textContent();
  }

  signIn({ email, password }) {
    return this.submit({ 'Email address': email, Password: password }, 'Sign in');
  }

  /** What axe-core finds serious or critical. */
  async barriers() {
    if (!(await this.page.evaluate('"axe" in window'))) await this.page.evaluate(AXE);
    const { violations } = await this.page.evaluate('axe.run({ resultTypes: ["violations"] })');
    const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
    return serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
  }
}

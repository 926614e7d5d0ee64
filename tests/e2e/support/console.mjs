// The console in a browser, worked as a person would: by labels and roles.
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { createRequire } from 'node:module';
import { setTimeout } from 'node:timers/promises';
import { valueOf } from './messages.mjs';
import { connectByKey, connectByOAuth } from './sdk-client.mjs';

const AXE = readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');
const exact = true;

export const OWNER = { email: 'owner@example.com', password: 'correct horse battery' };

export const toolsOf = async (client) => (await client.listTools()).tools.map(({ name }) => name);
export const call = async (client, name, args = {}) => valueOf(await client.callTool({ name, arguments: args }));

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
      (message) => /Content.Security.Policy|Trusted/i.test(message.text()) && this.faults.push(message.text()),
    );
    page.on('request', (request) => {
      // What the page before is still waiting for gets no further event.
      if (request.isNavigationRequest()) page.once('framenavigated', () => this.#waiting.clear());
      this.#waiting.add(request);
    });
    for (const end of ['requestfinished', 'requestfailed']) page.on(end, (request) => this.#waiting.delete(request));
  }

  /** Waits until all that is on the screen has loaded. */
  async settle() {
    const patience = AbortSignal.timeout(60_000);
    do {
      if (patience.aborted) throw new Error(`still loading ${[...this.#waiting].map((each) => each.url()).join()}`);
      await setTimeout(120);
    } while (this.#waiting.size > 0 || (await this.page.locator('[role=status][aria-label=Loading]').count()));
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

  async visit(title) {
    const navigation = this.page.getByRole('navigation', { name: 'Pages' });
    const link = this.page.getByRole('link', { name: title, exact, includeHidden: true });
    await navigation.locator(link).waitFor({ state: 'attached' });
    const folded = navigation.locator('details:not([open])').filter({ has: link });
    if (await folded.count()) await folded.locator('summary').click();
    await this.press(title, navigation);
  }

  async show(address) {
    await this.page.evaluate(`location.hash = '${address}'`);
    await this.settle();
  }

  /** Shows each page of the navigation, those at `more`, and all their tabs. Yields their addresses. */
  async *everyPage(more = []) {
    const linksIn = (name) =>
      this.page.locator(`nav[aria-label=${name}] a`).evaluateAll((links) => links.map(({ hash }) => hash));
    const addresses = new Set([...(await linksIn('Pages')), ...more]);
    for (const address of addresses) {
      await this.show(address);
      for (const tab of (await linksIn('Sections')).slice(1)) addresses.add(tab);
      yield address;
    }
  }

  async upload(name, content) {
    const file = { name, mimeType: 'application/octet-stream', buffer: Buffer.from(content) };
    await this.scope.locator('input[type=file]').setInputFiles(file);
    await this.settle();
  }

  /** Presses a button, and returns the file that the browser saves. */
  async download(button, within) {
    const [saved] = await Promise.all([this.page.waitForEvent('download'), this.press(button, within)]);
    return { name: saved.suggestedFilename(), bytes: readFileSync(await saved.path()) };
  }

  toast(text) {
    return this.page.getByRole('status').getByText(text).waitFor();
  }

  /** From an empty deployment to the dashboard. Returns the admin key. */
  async setUp(operatorToken) {
    const { email, password } = OWNER;
    const answers = { 'Operator token': operatorToken, 'Your email address': email, 'Choose a password': password };
    await this.submit(answers, 'Create tenant');
    const adminKey = await this.copyable('Admin key');
    await this.press('Continue');
    await this.press('Skip this step');
    return adminKey;
  }

  /** Connects the official client with the key that is being shown. */
  async takeKey() {
    const client = await connectByKey(await this.copyable('MCP URL'), await this.copyable('Key'));
    await this.press('Done');
    return client;
  }

  /** Connects the official client by OAuth, and consents in another tab. */
  async connect(url, client_name) {
    await using callback = createServer((request, response) => response.setHeader('connection', 'close').end('Back'));
    await once(callback.listen(0, '127.0.0.1'), 'listening');
    const redirect_uris = [`http://127.0.0.1:${callback.address().port}/callback`];
    const metadata = { client_name, redirect_uris, token_endpoint_auth_method: 'none' };
    const { client } = await connectByOAuth(url, metadata, async (address) => {
      await using tab = await this.page.context().newPage();
      await tab.goto(String(address));
      await tab.getByRole('button', { name: 'Allow' }).click();
      await tab.waitForURL(/\/callback\?/);
      return new URL(tab.url()).searchParams.get('code');
    });
    callback.closeAllConnections();
    return client;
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

// Google and PostHog on loopback: one account that consents to everything, its calendar, and a site's traffic.
import { createHash, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';

const PAGE_SIZE = 2;

// GA4's, for a site whose only visits in the period were on its last day.
function report({ dateRanges, dimensions }) {
  const row = (label, ...counts) => ({
    dimensionValues: [{ value: label }],
    metricValues: counts.map((count) => ({ value: String(count) })),
  });
  const lastDay = dateRanges[0].endDate.replaceAll('-', '');
  const rows = dimensions ? [row(lastDay, 90, 30, 40)] : [row('current', 30, 40), row('previous', 20, 25)];
  return [200, { rows, rowCount: rows.length }];
}

export class Providers {
  events = [];
  accessTokens = new Set();
  /** PostHog's rows: a day, its page views and its sign-ups. */
  traffic = [];
  /** Each takes the response to one Calendar or Analytics request that has been carried out, in turn. */
  faults = [];
  #consent;
  #server = createServer((request, response) => this.#serve(request, response));

  static async start() {
    const providers = new Providers();
    await once(providers.#server.listen(0, '127.0.0.1'), 'listening');
    providers.address = `127.0.0.1:${providers.#server.address().port}`;
    return providers;
  }

  get google() {
    const url = `http://${this.address}`;
    const urls = { accountsUrl: url, oauthUrl: url, calendarUrl: url, analyticsUrl: url };
    return { clientId: 'portico.apps', clientSecret: 'for-tests-only', ...urls };
  }

  get posthog() {
    return { host: `http://${this.address}`, project: 7, apiKey: 'phx_for_tests_only', signupEvent: 'signed_up' };
  }

  async #serve(request, response) {
    const { pathname, searchParams: query } = new URL(request.url, 'http://localhost');
    const body = await text(request);
    const answer = ([status, json]) => response.writeHead(status).end(JSON.stringify(json));
    const key = request.headers.authorization?.replace('Bearer ', '');
    if (pathname === '/o/oauth2/v2/auth') {
      this.#consent = query;
      const back = new URLSearchParams({ code: 'granted', state: query.get('state') });
      return response.writeHead(302, { location: `${query.get('redirect_uri')}?${back}` }).end();
    }
    if (pathname === '/token') return answer(this.#issue(new URLSearchParams(body)));
    if (pathname === '/api/projects/7/query/') {
      return answer(key === this.posthog.apiKey ? [200, { results: this.traffic }] : [401, {}]);
    }
    if (!this.accessTokens.has(key)) return answer([401, {}]);
    const posted = body && JSON.parse(body);
    const outcome = pathname === '/properties/123:runReport' ? report(posted) : this.#calendar(pathname, query, posted);
    return this.faults.length > 0 ? this.faults.shift()(response) : answer(outcome);
  }

  #issue(form) {
    const challenge = createHash('sha256')
      .update(form.get('code_verifier') ?? '')
      .digest('base64url');
    const proven = challenge === this.#consent.get('code_challenge') || form.get('refresh_token') === 'lasting';
    if (!proven || form.get('client_secret') !== this.google.clientSecret) return [400, { error: 'invalid_grant' }];
    const access_token = randomUUID();
    this.accessTokens.add(access_token);
    return [200, { access_token, expires_in: 3599, refresh_token: 'lasting', scope: this.#consent.get('scope') }];
  }

  #calendar(path, query, posted) {
    if (path === '/freeBusy') {
      const busy = this.events.map(({ start, end }) => ({ start: start.dateTime, end: end.dateTime }));
      return [200, { calendars: { primary: { busy } } }];
    }
    const known = this.events.find(({ id }) => id === posted.id || path.endsWith(`/${id}`));
    if (known) return posted ? [409, {}] : [200, known];
    if (posted) {
      this.events.push(posted);
      return [200, posted];
    }
    const next = Number(query.get('pageToken')) + PAGE_SIZE;
    const nextPageToken = next < this.events.length ? String(next) : undefined;
    return [200, { items: this.events.slice(next - PAGE_SIZE, next), nextPageToken }];
  }

  stop() {
    this.#server.close().closeAllConnections();
  }
}

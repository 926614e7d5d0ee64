// A Kontoflux workspace on loopback, with the REST API's paths, filters and page limits.
import { once } from 'node:events';
import { createServer } from 'node:http';

const ACCOUNT = {
  id: 28304907,
  name: 'Geschäftskonto',
  iban: 'DE89370400440532013000',
  currency: 'EUR',
  balance: 17.42,
};
const DINING = { id: 2, name: 'Gastronomie' };
const MOST = { accounts: 100, categories: 250, transactions: 250 };

export const transaction = (n) => ({
  id: 7_000_000_000 + n,
  accountId: ACCOUNT.id,
  amount: -(n + 1) / 100,
  currency: 'EUR',
  bookingDate: new Date(Date.UTC(2026, 0, 1 + Math.floor(n / 300))).toISOString(),
  importDate: new Date().toISOString(),
  purpose: `Brötchen ${n}`,
  category: DINING,
  counterpart: { name: `Bäckerei ${n % 500}` },
});

export class Kontoflux {
  workspaceId = 'w0rksp4ce';
  apiKey = 'sk-for-tests-only';
  accounts = [ACCOUNT];
  categories = [
    { id: 1, name: 'Freizeit', children: [DINING] },
    { ...DINING, children: null },
  ];
  transactions = [];
  /** The offsets at which transactions were asked for. */
  offsets = [];
  /** Each takes the response to one request for a later page of transactions, in turn. */
  faults = [];
  #server = createServer((request, response) => this.#serve(request, response));

  static async start() {
    const kontoflux = new Kontoflux();
    await once(kontoflux.#server.listen(0, '127.0.0.1'), 'listening');
    kontoflux.address = `127.0.0.1:${kontoflux.#server.address().port}`;
    return kontoflux;
  }

  get settings() {
    return { baseUrl: `http://${this.address}/v1`, workspaceId: this.workspaceId, apiKey: this.apiKey };
  }

  #serve(request, response) {
    const { pathname, searchParams: query } = new URL(request.url, 'http://localhost');
    const list = pathname.replace(`/v1/${this.workspaceId}/`, '');
    if (request.headers.authorization !== `Bearer ${this.apiKey}`) return response.writeHead(401).end();
    if (list === 'key/scope') return response.end('{}');
    if (request.method !== 'GET' || !(list in MOST)) return response.writeHead(404).end();
    const [limit, offset] = [Number(query.get('limit') ?? 50), Number(query.get('offset'))];
    if (limit > MOST[list]) return response.writeHead(400).end();

    let rows = this[list];
    if (list === 'transactions') {
      this.offsets.push(offset);
      if (offset > 0 && this.faults.length > 0) return this.faults.shift()(response);
      if (query.has('importedAfter')) rows = rows.filter((row) => row.importDate >= query.get('importedAfter'));
      if (query.get('order') !== 'asc') rows = rows.toReversed();
    }
    return response.end(JSON.stringify(rows.slice(offset, offset + limit)));
  }

  stop() {
    this.#server.close().closeAllConnections();
  }
}

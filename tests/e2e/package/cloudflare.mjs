// As much of Cloudflare's API as wrangler needs to deploy one Worker. It keeps what is uploaded, and runs nothing.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';

const NO_SUCH_WORKER = { status: 404, code: 10007, message: 'This Worker does not exist on your account.' };
const NOT_SIGNED_IN = { status: 403, code: 10000, message: 'Authentication error' };
const TOKEN = 'for-tests-only';

export class Cloudflare {
  secrets = {};
  /** The files of the last upload, by name. */
  files;
  #server = createServer((request, response) => this.#serve(request, response));

  static async start() {
    const cloudflare = new Cloudflare();
    await once(cloudflare.#server.listen(0, '127.0.0.1'), 'listening');
    return cloudflare;
  }

  get env() {
    const CLOUDFLARE_API_BASE_URL = `http://127.0.0.1:${this.#server.address().port}`;
    return { CLOUDFLARE_API_BASE_URL, CLOUDFLARE_API_TOKEN: TOKEN, CLOUDFLARE_ACCOUNT_ID: 'account' };
  }

  async #serve(request, response) {
    const form = new Response(await buffer(request), { headers: request.headers });
    const route = `${request.method} ${request.url.replace(/\?.*/, '').replace('/accounts/account/workers', '')}`;
    const answer =
      request.headers.authorization === `Bearer ${TOKEN}` ? await this.#answer(route, form) : NOT_SIGNED_IN;
    const body = answer.code ? { success: false, errors: [answer] } : { success: true, errors: [], result: answer };
    response.writeHead(answer.status ?? 200, { 'content-type': 'application/json' }).end(JSON.stringify(body));
  }

  async #answer(route, form) {
    if (route === 'PUT /scripts/portico') return this.#upload(await form.formData());
    if (route === 'GET /subdomain') return { subdomain: 'acme' };
    if (route === 'GET /scripts') return [];
    if (route.endsWith('/assets-upload-session')) return { jwt: 'done', buckets: [] };
    if (!this.files) return NO_SUCH_WORKER;
    if (route.endsWith('/secrets')) return Object.keys(this.secrets).map((name) => ({ name, type: 'secret_text' }));
    if (route === 'GET /workers/portico') return { subdomain: { enabled: true, previews_enabled: false } };
    if (route.endsWith('/deployments')) return { deployments: [] };
    if (route === 'GET /services/portico')
      return { default_environment: { script: { last_deployed_from: 'wrangler' } } };
    return {};
  }

  #upload(form) {
    this.files = Object.fromEntries(form);
    const secrets = JSON.parse(form.get('metadata')).bindings.filter(({ type }) => type === 'secret_text');
    for (const { name, text } of secrets) this.secrets[name] = text;
    return { id: 'portico' };
  }

  [Symbol.asyncDispose]() {
    return this.#server[Symbol.asyncDispose]();
  }
}

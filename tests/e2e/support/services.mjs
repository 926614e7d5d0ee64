// A mail API, a webhook receiver and a language model, for a server whose every outside call ends here.
import { EventEmitter, once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';

export const answers =
  (status, body = {}) =>
  (response) =>
    response.writeHead(status).end(JSON.stringify(body));
export const hangsUp = (response) => response.destroy();
export const stalls = () => {};

const completes = (message) => answers(200, { choices: [{ message }], usage: { total_tokens: 100 } });
export const says = (content) => completes({ content });
export const calls = (name, args = {}) =>
  completes({
    content: null,
    tool_calls: [{ id: 'c1', type: 'function', function: { name, arguments: JSON.stringify(args) } }],
  });

export class Services extends EventEmitter {
  /** By a request's path: how to answer the next ones. After that, each is accepted. */
  scripts = {};
  requests = [];

  static async start() {
    const services = new Services();
    services.server = createServer(async (request, response) => {
      const body = await text(request);
      services.requests.push({ path: request.url, headers: request.headers, body, json: JSON.parse(body) });
      (services.scripts[request.url]?.shift() ?? answers(200))(response);
      services.emit('request');
    });
    await once(services.server.listen(0, '127.0.0.1'), 'listening');
    services.address = `127.0.0.1:${services.server.address().port}`;
    return services;
  }

  /** Waits until there are that many such requests. */
  async received(isWanted, count = 1) {
    const signal = AbortSignal.timeout(30_000);
    while (this.requests.filter(isWanted).length < count) await once(this, 'request', { signal });
    return this.requests.filter(isWanted)[count - 1];
  }

  stop() {
    this.server.close().closeAllConnections();
  }
}

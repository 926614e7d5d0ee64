// Every outside service on loopback: the mocks of the end-to-end tests, a mail API, a model and an own API.
import { once } from 'node:events';
import { createServer, request as forward } from 'node:http';
import { text } from 'node:stream/consumers';
import { Kontoflux } from '../../e2e/support/kontoflux.mjs';
import { Providers } from '../../e2e/support/providers.mjs';
import { random } from '../../e2e/support/transactions.mjs';

function embeddings({ input }) {
  const vector = (next) => Array.from({ length: 256 }, () => next(200) / 100 - 1);
  return { data: [input].flat().map((words, index) => ({ index, embedding: vector(random(words.length)) })) };
}

function answerTo(path, body) {
  if (path.endsWith('/embeddings')) return { ...embeddings(JSON.parse(body)), usage: { total_tokens: 100 } };
  if (path.endsWith('/completions'))
    return { choices: [{ message: { content: 'Gern.' } }], usage: { total_tokens: 9 } };
  return { id: '1' };
}

export async function startOutside() {
  const [kontoflux, providers] = await Promise.all([Kontoflux.start(), Providers.start()]);
  const front = createServer(async (request, response) => {
    const { method, url, headers } = request;
    const mock = [kontoflux, providers].find(({ address }) => address === headers.host);
    if (mock) {
      const relay = (answer) => answer.pipe(response.writeHead(answer.statusCode, answer.headers));
      return request.pipe(forward(`http://${mock.address}${url}`, { method, headers }, relay));
    }
    const answer = answerTo(url, await text(request));
    return response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(answer));
  });
  await once(front.listen(0, '127.0.0.1'), 'listening');
  const address = `127.0.0.1:${front.address().port}`;
  const url = `http://${address}`;
  return {
    address,
    url,
    kontoflux,
    providers,
    mail: { channel: 'mail_api', url, key: 're_for_tests_only', from: 'Trattoria <tables@example.com>' },
    [Symbol.dispose]() {
      front.close().closeAllConnections();
      kontoflux.stop();
      providers.stop();
    },
  };
}

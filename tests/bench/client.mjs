// A light keep-alive HTTP/1.1 client that sends ready-made bytes, and the MCP framing for both protocol eras.
import { once } from 'node:events';
import { connect } from 'node:net';
import { MODERN } from '../e2e/support/messages.mjs';

/** Headers and body of one MCP request. 2026-07-28 has no ping, so server/discover stands in for it. */
function message(target, token, { method, params = {} }) {
  const headers = {
    'content-type': 'application/json',
    accept: target.accept ?? 'application/json, text/event-stream',
    authorization: `Bearer ${token}`,
    'mcp-protocol-version': target.protocol,
  };
  if (target.protocol >= MODERN) {
    if (method === 'ping') method = 'server/discover';
    headers['mcp-method'] = method;
    if (params.name) headers['mcp-name'] = params.name;
    params = {
      ...params,
      _meta: {
        'io.modelcontextprotocol/protocolVersion': target.protocol,
        'io.modelcontextprotocol/clientInfo': { name: 'bench', version: '1.0.0' },
        'io.modelcontextprotocol/clientCapabilities': {},
      },
    };
  }
  return { headers, body: JSON.stringify({ jsonrpc: '2.0', id: 1, method, params }) };
}

export function encode(target, request) {
  const endpoint = target.endpoint(request);
  const url = new URL(endpoint.url);
  const { headers, body } = message(target, request.token ?? endpoint.token, request);
  const lines = Object.entries({ host: url.host, ...headers, 'content-length': Buffer.byteLength(body) }).map(
    ([k, v]) => `${k}: ${v}\r\n`,
  );
  return Buffer.from(`POST ${url.pathname}${url.search} HTTP/1.1\r\n${lines.join('')}\r\n${body}`);
}

/** The JSON-RPC result in a JSON or SSE response. Throws on any kind of error. */
export function resultOf({ status, body }) {
  const text = body.toString();
  const answer =
    status === 200 &&
    JSON.parse(
      text[0] === '{'
        ? text
        : text
            .match(/^data: ?.+$/gm)
            .at(-1)
            .slice(5),
    );
  if (!answer.result || answer.id !== 1 || answer.result.isError)
    throw new Error(`HTTP ${status}: ${text.slice(0, 300)}`);
  return answer.result;
}

/** Returns the response once `data` holds all of it. */
function parse(data) {
  const headEnd = data.indexOf('\r\n\r\n');
  if (headEnd < 0) return;
  const head = data.latin1Slice(0, headEnd);
  const status = Number(head.slice(9, 12));
  let at = headEnd + 4;
  const length = /^content-length: *(\d+)/im.exec(head);
  if (length) return data.length - at >= Number(length[1]) ? { status, body: data.subarray(at) } : undefined;
  for (const chunks = []; ;) {
    const lineEnd = data.indexOf('\r\n', at);
    if (lineEnd < 0) return;
    const size = parseInt(data.latin1Slice(at, lineEnd), 16);
    at = lineEnd + 2 + size + 2;
    if (at > data.length) return;
    if (!size) return { status, body: Buffer.concat(chunks) };
    chunks.push(data.subarray(lineEnd + 2, at - 2));
  }
}

export async function open(address) {
  const socket = connect({ host: '127.0.0.1', port: new URL(address).port, noDelay: true, timeout: 60_000 });
  await once(socket, 'connect');
  let waiting, data;
  socket.on('data', (chunk) => {
    data = data ? Buffer.concat([data, chunk]) : chunk;
    const response = parse(data);
    if (!response) return;
    data = undefined;
    waiting.resolve(response);
  });
  socket.on('timeout', () => socket.destroy(new Error('no answer within 60 s')));
  socket.on('error', (error) => waiting?.reject(error));
  socket.on('close', () => waiting?.reject(new Error('connection closed')));
  return {
    send(bytes) {
      waiting = Promise.withResolvers();
      if (socket.destroyed) waiting.reject(new Error('connection closed'));
      else socket.write(bytes);
      return waiting.promise;
    },
    close: () => socket.destroy(),
  };
}

export async function ask(target, request) {
  const connection = await open(target.origin);
  return connection.send(encode(target, request)).finally(connection.close);
}

import assert from 'node:assert/strict';
import { once } from 'node:events';
import { connect } from 'node:net';
import { after, test } from 'node:test';
import { camt } from './support/camt.mjs';
import { Edge } from './support/edge.mjs';
import { complaintOf, message, MIB, toolCall } from './support/messages.mjs';
import { transactions } from './support/transactions.mjs';
import { Wasi } from './support/wasi.mjs';

const PARSE_ERROR = -32700;
const INVALID_REQUEST = -32600;

const statement = camt(transactions(20));
const edge = await Edge.start();
after(() => edge.stop());
const tenant = await edge.createTenant();
const wasi = await Wasi.init();
await Promise.all([tenant.importStatement(statement), wasi.importStatement(statement)]);
const books = { edge: await tenant.call('get_transactions'), wasi: await wasi.call('get_transactions') };

const nested = (depth) =>
  toolCall('get_accounts', { accountId: '@' }).replace('"@"', '['.repeat(depth) + ']'.repeat(depth));
const padded = (bytes) => message('ping').padEnd(bytes);
const BAD_MESSAGES = {
  'cut-off JSON': { body: '{"jsonrpc":"2.0","id":1,"met', code: PARSE_ERROR },
  'invalid UTF-8': { body: Buffer.from(toolCall('search_transactions', { query: 'ÿþ' }), 'latin1'), code: PARSE_ERROR },
  'half a surrogate pair': { body: toolCall('search_transactions', { query: '\ud800' }), code: PARSE_ERROR },
  'a number for a message': { body: '42', code: INVALID_REQUEST },
  'an object for a method': { body: '{"jsonrpc":"2.0","id":1,"method":{}}', code: INVALID_REQUEST },
  'nesting of 65': { body: nested(62), says: /64/ },
  'nesting of 400,000': { body: nested(400_000), says: /64/ },
  'one byte over 1 MiB': { body: padded(MIB + 1), status: 413, says: /large|long|most|exceed/ },
  '8 MiB': { body: padded(8 * MIB), status: 413, says: /large|long|most|exceed/ },
};
const WRONG_TYPES = [{ limit: 'many' }, { limit: 1e300 }, { startDate: 7 }, { sortBy: ['amount'] }, { accountId: {} }];
const BAD_FILES = {
  'an empty file': { bytes: Buffer.alloc(0), status: 400 },
  'a picture': { bytes: Buffer.from('89504e470d0a1a0a0000000d49484452', 'hex'), status: 400 },
  'a cut-off statement': { bytes: camt(transactions(5000)).subarray(0, -300), status: 400 },
  'one byte over 25 MiB': { bytes: Buffer.concat([statement, Buffer.alloc(25 * MIB, ' ')], 25 * MIB + 1), status: 413 },
};

function assertError({ error }, { code = error.code, says = /./ }) {
  assert.equal(error.code, code);
  assert.match(error.message, says);
}

for (const chunked of [false, true]) {
  const framing = chunked ? 'without a Content-Length' : 'with a Content-Length';

  for (const [name, { body, status = 400, ...expected }] of Object.entries(BAD_MESSAGES)) {
    test(`the edge refuses ${name} ${framing}`, async () => {
      const response = await tenant.post(body, { chunked });
      assert.equal(response.status, status, response.text);
      assertError(response.json, expected);

      const action = await tenant.postAction('create_integration', body, { chunked });
      assert.equal(action.status, status, action.text);
    });
  }

  test(`the edge takes a message of exactly 1 MiB ${framing}`, async () => {
    assert.deepEqual((await tenant.post(padded(MIB), { chunked })).json.result, {});
  });

  for (const [name, { bytes, status }] of Object.entries(BAD_FILES)) {
    test(`the edge refuses to import ${name} ${framing}`, async () => {
      const response = await tenant.postAction('import_statement', bytes, { chunked });
      assert.equal(response.status, status, response.text);
      assertError(response.json, {});
    });
  }

  test(`a large upload under a wrong key gets a clean 401 ${framing}`, async () => {
    const options = { chunked, headers: { authorization: 'Bearer wrong' } };
    assert.equal((await tenant.postAction('import_statement', Buffer.alloc(20 * MIB), options)).status, 401);
  });
}

/** Announces a large statement and sends only its beginning. */
function beginUpload(key) {
  const socket = connect(edge.port, '127.0.0.1');
  const head = [`Host: ${new URL(tenant.base).host}`, `Authorization: Bearer ${key}`, `Content-Length: ${20 * MIB}`];
  socket.write(`POST /admin/api/import_statement HTTP/1.1\r\n${head.join('\r\n')}\r\n\r\n`);
  return socket;
}

test('a wrong key is refused without waiting for the body', async () => {
  const socket = beginUpload('wrong');
  const [answer] = await once(socket, 'data');
  socket.destroy();
  assert.match(answer.toString(), /^HTTP\/1.1 401/);
});

test('an upload that breaks off imports nothing', async () => {
  const socket = beginUpload(tenant.credentials.adminKey);
  await once(socket.end(camt(transactions(5000))).resume(), 'close');
  assert.deepEqual(await tenant.call('get_transactions'), books.edge);
});

test('the edge names the argument of a wrong type', async () => {
  for (const args of WRONG_TYPES) {
    assert.match(complaintOf(await tenant.result('get_transactions', args)), new RegExp(Object.keys(args)[0]));
  }
});

test('one stdio session refuses all of that and carries on', async () => {
  await using session = await wasi.session();
  for (const { body, ...expected } of Object.values(BAD_MESSAGES)) assertError(await session.ask(body), expected);
  for (const args of WRONG_TYPES) {
    assert.match(complaintOf(await session.result('get_transactions', args)), new RegExp(Object.keys(args)[0]));
  }
  assert.deepEqual((await session.ask(padded(MIB))).result, {});
});

for (const [name, { bytes }] of Object.entries(BAD_FILES)) {
  test(`the WASI build refuses to import ${name}`, async () => {
    const { code, stdout, stderr } = await wasi.run(['import', wasi.save(bytes)]);
    assert.deepEqual([code, stdout], [1, '']);
    assert.match(stderr, /^portico: .+\n$/);
  });
}

test('none of it trapped or changed the books', async () => {
  assert.doesNotMatch(edge.log, /RuntimeError/);
  assert.deepEqual(await tenant.call('get_transactions'), books.edge);
  assert.deepEqual(await wasi.call('get_transactions'), books.wasi);
});

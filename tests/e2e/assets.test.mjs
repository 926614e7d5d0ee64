// The files that browsers load, as the shim serves them.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { Edge, send } from './support/edge.mjs';

const edge = await Edge.start();
after(() => edge.stop());

const get = (path, method = 'GET') => send(edge.baseOf('main') + path, { method });
const page = await get('/console/');
const partPaths = page.text.match(/\/static\/[^"]+/g);
const parts = await Promise.all(partPaths.map((path) => get(path)));

test('the console is served before its tenant exists, under a strict policy', async () => {
  assert.equal(page.status, 200);
  assert.equal(page.headers['content-type'], 'text/html; charset=utf-8');
  assert.equal(page.headers['cache-control'], 'no-cache');
  assert.match(page.headers['content-security-policy'], /^default-src 'none'; script-src 'self'; style-src 'self';/);
  assert.match(page.headers['content-security-policy'], /frame-ancestors 'none'/);
  assert.equal((await get('/console')).text, page.text);
  assert.equal((await get('/console/', 'HEAD')).status, 200);
});

test('its scripts and styles are named by their content, and cached for good', () => {
  for (const [index, { status, headers }] of parts.entries()) {
    assert.equal(status, 200);
    assert.match(headers['content-type'], partPaths[index].endsWith('.css') ? /^text\/css/ : /^text\/javascript/);
    assert.match(headers['cache-control'], /immutable/);
    assert.equal(headers['x-content-type-options'], 'nosniff');
  }
});

test('its first load takes under 150 KB gzipped', (t) => {
  const bytes = [page, ...parts].reduce((sum, { text }) => sum + gzipSync(text).length, 0);
  t.diagnostic(`${bytes} bytes`);
  assert.ok(bytes < 150_000);
});

test('only listed paths of known hosts are served, and only for reading', async () => {
  for (const path of ['/static/', '/page-0.html', '/static/page-0.html', '/assets.json']) {
    assert.equal((await get(path)).status, 404, path);
  }
  assert.equal((await get('/console/', 'POST')).status, 404);
  assert.equal((await send(`http://other.example:${edge.port}/console/`, { method: 'GET' })).status, 404);
});

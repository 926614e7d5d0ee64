// The console's script against the server's catalogue.
import assert from 'node:assert/strict';
import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { ROOT } from '../../edge/cli/command.ts';
import { Edge, send } from './support/edge.mjs';

/** The console actions that no page uses, and why. */
const WITHOUT_PAGE = {
  get_user: 'list_users shows the same',
};

/** They come before a session, and so are in no catalogue. */
const AT_THE_GATE = ['get_session', 'create_tenant', 'sign_in', 'sign_out', 'switch_user', 'try_endpoint'];

const edge = await Edge.start();
after(() => edge.stop());
const tenant = await edge.createTenant({ name: 'main' });
const { items } = await tenant.action('describe_tools');
const get = async (path) => (await send(tenant.base + path, { method: 'GET' })).text;
// The bundle holds only what a page leads to.
const script = await get(/\/static\/[^"]+\.js/.exec(await get('/console/'))[0]);

test('every console action is used by a page, or is a stated exception', () => {
  const unused = items.filter(({ name, surface }) => surface === 'console' && !script.includes(`"${name}"`));
  assert.deepEqual(unused.map(({ name }) => name).sort(), Object.keys(WITHOUT_PAGE).sort());
});

// A button for an action that does not exist would be hidden, as if for lack of the right.
test('every action that a page names exists', () => {
  const naming =
    /\b(?:(?:action|list)(?:=|: )|(?:can|post|run|read\w+|useAction|schemaOf|listedBy)(?:<[^(]*>)?\()['"](\w+)['"]/g;
  const sources = globSync(join(ROOT, 'edge/console/**/*.{ts,tsx}')).map((file) => readFileSync(file, 'utf8'));
  const named = new Set([...sources.join().matchAll(naming)].map(([, name]) => name));
  assert.ok(named.size > 100);
  assert.deepEqual([...named.difference(new Set([...items.map(({ name }) => name), ...AT_THE_GATE]))], []);
});

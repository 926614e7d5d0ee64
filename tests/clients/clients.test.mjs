// Real clients, each set up with the very commands and files that the console shows. Run it with `./run clients`.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { networkInterfaces } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { after, test } from 'node:test';
import { CLIENTS, KEY_PLACEHOLDER } from '../../edge/console/pages/connect/clients.ts';
import { allowAccess, launchChromium } from '../e2e/support/browser.mjs';
import { Edge } from '../e2e/support/edge.mjs';
import { BANKING_TOOLS, LEGACY } from '../e2e/support/messages.mjs';
import { connectByKey } from '../e2e/support/sdk-client.mjs';
import { Computer } from './computer.mjs';
import { startModel } from './model.mjs';

assert.deepEqual(Object.keys(networkInterfaces()), ['lo'], 'The clients must have no network: use ./run clients.');

// Claude Code and Codex identify themselves by a document on their makers' sites. Portico gets this in its place.
const documents = createServer(({ headers, url }, response) => {
  const redirect_uris = ['http://localhost/callback', 'http://127.0.0.1/callback'];
  response.end(JSON.stringify({ client_id: `https://${headers.host}${url}`, client_name: 'Agent', redirect_uris }));
});
await once(documents.listen(0, '127.0.0.1'), 'listening');
const edge = await Edge.start({ outbound: `127.0.0.1:${documents.address().port}` });
const browser = await launchChromium();
after(() => Promise.all([browser.close(), edge.stop(), documents.close().closeAllConnections()]));

const tenant = await edge.createTenant({ name: 'main', demo: 'data' });
const page = await browser.newPage({ locale: 'en' });
const IBAN = new RegExp((await tenant.call('get_accounts'))[0].iban);
const ABOUT = { name: 'bookkeeper', version: '1.0.0' };

const doors = [];
for (const [name, { url, key }] of Object.entries(tenant.credentials.endpoints)) {
  if (!key) continue;
  const client = await connectByKey(url, key);
  doors.push({ name, url, key, tools: (await client.listTools()).tools.map((tool) => tool.name) });
  await client.close();
}
const banking = doors.find(({ name }) => name === 'banking');

/** The texts that the console offers for copying, by their labels, with the key filled in. */
function guide(clientName, withKey, { name, url, key } = banking) {
  const client = CLIENTS.find((each) => each.name === clientName);
  const target = { name, url, withKey };
  const [file, manual] = client.manual?.(target) ?? [];
  const texts = [...client.steps(target).flatMap(({ copy }) => (copy ? [copy] : [])), ['manual', manual ?? '']];
  return { file, ...Object.fromEntries(texts.map(([label, text]) => [label, text.replace(KEY_PLACEHOLDER, key)])) };
}

/** One file with the manual configuration of every door. `path` leads to its servers. */
function configureAllDoors(computer, clientName, path, further = {}) {
  const guides = doors.map((door) => guide(clientName, true, door));
  const [first, ...others] = guides.map(({ manual }) => JSON.parse(manual));
  const servers = (settings) => path.reduce((inner, name) => inner[name], settings);
  Object.assign(servers(first), ...others.map(servers));
  computer.write(guides[0].file, JSON.stringify({ ...first, ...further }));
}

/** `nameOf` gives a door's tool the name that it has in the client. */
function assertHasAllTools(found, nameOf) {
  const names = new Set(found);
  const expected = doors.flatMap(({ name, tools }) => tools.map((tool) => nameOf(name, tool)));
  assert.deepEqual(
    expected.filter((name) => !names.has(name)),
    [],
  );
}

/** Consents in the browser, and returns the program that asked for it. */
async function signIn(computer, program) {
  const connections = async () => (await tenant.action('list_oauth_connections')).items.length;
  const before = await connections();
  await allowAccess(page, await computer.authorizationUrl(program), tenant.credentials.owner);
  assert.equal(await connections(), before + 1);
  return program;
}

const WAYS = [
  { way: 'by key', withKey: true },
  { way: 'by OAuth', withKey: false },
];
const WAYS_WITH_DOCUMENT = [
  ...WAYS,
  { way: 'by OAuth when metadata documents are off', withKey: false, metadataDocuments: false },
];

function testEachWay(clientName, ways, connect) {
  for (const { way, withKey, metadataDocuments = true } of ways) {
    test(`${clientName} connects ${way}`, async () => {
      await tenant.action('update_oauth_settings', { metadataDocuments });
      await using computer = new Computer();
      await connect(computer, guide(clientName, withKey), withKey);
    });
  }
}

/** Asks an agent, whose model calls get_accounts. Returns the tools that the model was offered. */
async function askForAccounts(computer, command) {
  using model = await startModel('get_accounts');
  assert.match(await computer.run(`${command} -p 'Which accounts are there?'`, model.env), IBAN);
  return model.offered;
}

const CLAUDE = 'claude --allowedTools mcp__banking';

testEachWay('Claude Code', WAYS_WITH_DOCUMENT, async (computer, shown, withKey) => {
  await computer.run(shown.Command);
  if (!withKey) await (await signIn(computer, computer.startInTerminal(shown['Sign-in command']))).succeeded();
  assert.match(await computer.run(shown['Test command']), /banking: .* Connected/);
  await askForAccounts(computer, CLAUDE);
});

test('Claude Code offers its model every tool of every door', async () => {
  await using computer = new Computer();
  configureAllDoors(computer, 'Claude Code', ['mcpServers']);
  const offered = await askForAccounts(computer, `${CLAUDE} --mcp-config .mcp.json`);
  assertHasAllTools(offered, (door, tool) => `mcp__${door}__${tool}`);
});

async function startCodex(computer) {
  const { ask, tell } = computer.start('codex app-server').conversation();
  await ask('initialize', { clientInfo: ABOUT });
  tell('initialized');
  return ask;
}

testEachWay('Codex', WAYS_WITH_DOCUMENT, async (computer, shown, withKey) => {
  if (withKey) computer.write('~/.profile', shown['Profile line']);
  const adding = computer.start(shown.Command);
  await (withKey ? adding : await signIn(computer, adding)).succeeded();
  const ask = await startCodex(computer);
  const { thread } = await ask('thread/start', {});
  const call = { threadId: thread.id, server: 'banking', tool: 'get_accounts', arguments: {} };
  assert.match((await ask('mcpServer/tool/call', call)).content[0].text, IBAN);
});

test('Codex lists every tool of every door', async () => {
  for (const door of doors) {
    await using computer = new Computer();
    const shown = guide('Codex', true, door);
    computer.write('~/.profile', shown['Profile line']);
    computer.write(shown.file, shown.manual);
    const { data } = await (await startCodex(computer))('mcpServerStatus/list', {});
    assert.deepEqual(Object.keys(data[0].tools).sort(), door.tools.toSorted());
  }
});

// Naming a model spares the request that would choose one.
const GEMINI = 'gemini --model gemini-2.5-flash';
const GEMINI_SETTINGS = { security: { auth: { selectedType: 'gemini-api-key' } } };
const trustFolder = (computer) =>
  computer.write('~/.gemini/trustedFolders.json', JSON.stringify({ [computer.pathOf('.')]: 'TRUST_FOLDER' }));

async function enter(program, prompt, text = '') {
  await program.until(() => prompt.test(program.output));
  // Keys that come together count as pasted, and Enter would then only start a new line.
  for (const keys of [text, '\r']) {
    program.child.stdin.write(keys);
    await sleep(2000);
  }
}

testEachWay('Gemini CLI', WAYS, async (computer, shown, withKey) => {
  trustFolder(computer);
  computer.write(shown.file, JSON.stringify(GEMINI_SETTINGS));
  await computer.run(shown.Command);
  if (!withKey) {
    const gemini = computer.startInTerminal(GEMINI, { GEMINI_API_KEY: 'none' });
    await enter(gemini, /Type your message/, `${shown['Sign-in command']} `);
    await enter(gemini, /Do you want to continue/);
    await signIn(computer, gemini);
    await gemini.until(() => /Successfully authenticated/.test(gemini.output));
    await gemini.stop();
  }
  assert.match(await computer.run(shown['Test command']), /banking: .* Connected/);
  await askForAccounts(computer, `${GEMINI} --approval-mode yolo`);
});

test('Gemini CLI offers its model every tool of every door', async () => {
  await using computer = new Computer();
  trustFolder(computer);
  configureAllDoors(computer, 'Gemini CLI', ['mcpServers'], GEMINI_SETTINGS);
  const offered = await askForAccounts(computer, `${GEMINI} --approval-mode yolo`);
  assertHasAllTools(offered, (door, tool) => `mcp_${door}_${tool}`);
});

testEachWay('OpenClaw', WAYS, async (computer, shown, withKey) => {
  if (withKey) {
    computer.write(shown.file, shown.Configuration);
  } else {
    await computer.run(shown.Command);
    await (await signIn(computer, computer.start(shown['Sign-in command']))).succeeded();
  }
  assert.match(await computer.run(shown['Test command']), new RegExp(`banking: ${BANKING_TOOLS.length} tools`));
});

test('OpenClaw lists every tool of every door', async () => {
  await using computer = new Computer();
  configureAllDoors(computer, 'OpenClaw', ['mcp', 'servers']);
  const { tools, diagnostics } = JSON.parse(await computer.run('openclaw mcp probe --json'));
  assert.deepEqual(diagnostics, []);
  assertHasAllTools(tools, (door, tool) => `${door}__${tool}`);
});

testEachWay('mcp-remote', WAYS, async (computer, shown, withKey) => {
  const { command, args, env } = JSON.parse(shown.Configuration).mcpServers.banking;
  const bridge = computer.start([command, ...args].map((word) => `'${word}'`).join(' '), env);
  const { ask, tell } = bridge.conversation();
  const started = ask('initialize', { protocolVersion: LEGACY, capabilities: {}, clientInfo: ABOUT });
  await Promise.all([started, withKey || signIn(computer, bridge)]);
  tell('notifications/initialized');
  assert.deepEqual((await ask('tools/list')).tools.map(({ name }) => name).sort(), BANKING_TOOLS);
  assert.match((await ask('tools/call', { name: 'get_accounts', arguments: {} })).content[0].text, IBAN);
});

testEachWay('MCP Inspector', WAYS, async (computer, shown, withKey) => {
  // There is no keychain here, in which it would keep its tokens.
  computer.env.MCP_INSPECTOR_SECRET_STORE = 'file';
  const listing = computer.startInTerminal(shown.Command);
  assert.match(await (withKey ? listing : await signIn(computer, listing)).succeeded(), /"name": "get_accounts"/);
  const call = shown.Command.replace('tools/list', 'tools/call --tool-name get_accounts');
  for (const era of ['legacy', 'modern']) assert.match(await computer.run(`${call} --protocol-era ${era}`), IBAN);
});

test('MCP Inspector finds no schema at any door that a client would refuse', async () => {
  await using computer = new Computer();
  for (const door of doors) {
    const { tools } = JSON.parse(await computer.run(`${guide('MCP Inspector', true, door).Command} --strict`));
    assert.deepEqual(
      tools.map(({ name }) => name),
      door.tools,
    );
  }
});

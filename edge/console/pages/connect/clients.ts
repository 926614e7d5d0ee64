// How each AI client is connected. `./run clients` follows these steps with the clients that it can install.

export interface Target {
  name: string;
  url: string;
  /** Whether the client sends a key, for which the texts hold a placeholder, or signs in by OAuth. */
  withKey: boolean;
}

export interface Step {
  text: string;
  /** A label, and the text to copy. */
  copy?: [string, string];
  /** A label, and where it leads. It never holds a key. */
  link?: [string, string];
}

export interface Client {
  name: string;
  summary: string;
  mostTools?: number;
  /** It connects from its maker's servers, and cannot send a key. */
  hosted?: boolean;
  /** No model is behind it that could be asked a question. */
  withoutChat?: boolean;
  /** What a list of redirect domains must hold for it. */
  redirectsTo: string;
  steps: (target: Target) => Step[];
  /** A file, and what to add to it. */
  manual?: (target: Target) => [string, string];
}

export const KEY_PLACEHOLDER = 'YOUR_KEY';
const BEARER = `Bearer ${KEY_PLACEHOLDER}`;

const json = (value: unknown) => JSON.stringify(value, null, 2);
const headers = ({ withKey }: Target) => (withKey ? { headers: { Authorization: BEARER } } : {});
const headerFlag = ({ withKey }: Target) => (withKey ? ` --header "Authorization: ${BEARER}"` : '');
const servers = (target: Target, entry: object, root = 'mcpServers') =>
  json({ [root]: { [target.name]: { ...entry, ...headers(target) } } });

const inTerminal = (command: string, text = 'Run this in a terminal.'): Step => ({ text, copy: ['Command', command] });
const inFile = ([file, content]: [string, string]): Step => ({
  text: `Add this to ${file}. Keep the servers that are already there.`,
  copy: ['Configuration', content],
});
const signInCommand = (command: string, text = 'Start the sign-in.'): Step => ({
  text,
  copy: ['Sign-in command', command],
});
const testCommand = (command: string, text = 'Test the connection.'): Step => ({
  text,
  copy: ['Test command', command],
});
const CONSENT: Step = { text: 'Sign in to Portico in the browser window that opens, and allow access.' };
const KEY_IN_PROFILE: Step = {
  text: 'Add this to your shell’s profile, and open a new terminal.',
  copy: ['Profile line', `export PORTICO_KEY=${KEY_PLACEHOLDER}`],
};
const signIn = ({ withKey }: Target, ...steps: Step[]) => (withKey ? [] : [...steps, CONSENT]);

/** For the clients that an install link can set up, unless a key is needed. */
function byLink(app: string, manual: Required<Client>['manual'], link: (target: Target) => string, last: string) {
  const install = (target: Target): Step => ({
    text: `Let your browser open ${app}, and confirm the server there.`,
    link: [`Install in ${app}`, link(target)],
  });
  return {
    name: app,
    summary: 'Follow a link',
    manual,
    steps: (target: Target) => [
      target.withKey ? inFile(manual(target)) : install(target),
      ...signIn(target),
      { text: last },
    ],
  };
}

const windsurfFile = (target: Target): [string, string] => [
  '~/.codeium/windsurf/mcp_config.json',
  servers(target, { serverUrl: target.url }),
];

const hermesFile = ({ name, url, withKey }: Target): [string, string] => [
  '~/.hermes/config.yaml',
  `mcp_servers:\n  ${name}:\n    url: "${url}"\n    ${withKey ? `headers:\n      Authorization: "${BEARER}"` : 'auth: oauth'}`,
];

const openClawFile = (target: Target): [string, string] => {
  const entry = {
    url: target.url,
    transport: 'streamable-http',
    ...(target.withKey ? headers(target) : { auth: 'oauth' }),
  };
  return ['~/.openclaw/openclaw.json', json({ mcp: { servers: { [target.name]: entry } } })];
};

function bridgeFile({ name, url, withKey }: Target): [string, string] {
  const args = ['-y', 'mcp-remote@latest', url, ...(withKey ? ['--header', 'Authorization:${AUTH}'] : [])];
  const entry = { command: 'npx', args, ...(withKey && { env: { AUTH: BEARER } }) };
  return ['your client’s MCP configuration', json({ mcpServers: { [name]: entry } })];
}

export const CLIENTS: Client[] = [
  {
    ...byLink(
      'Cursor',
      (target) => ['~/.cursor/mcp.json', servers(target, { url: target.url })],
      ({ name, url }) =>
        `cursor://anysphere.cursor-deeplink/mcp/install?name=${name}&config=${encodeURIComponent(btoa(JSON.stringify({ url })))}`,
      'Under Customize, check that the server is switched on.',
    ),
    mostTools: 40,
    redirectsTo: 'cursor:, cursor.com and localhost',
  },
  {
    ...byLink(
      'VS Code',
      (target) => ['.vscode/mcp.json', servers(target, { type: 'http', url: target.url }, 'servers')],
      ({ name, url }) => `vscode:mcp/install?${encodeURIComponent(JSON.stringify({ name, type: 'http', url }))}`,
      'In the chat view, open Configure Tools and switch on this server’s tools.',
    ),
    mostTools: 128,
    redirectsTo: 'localhost and vscode.dev',
  },
  {
    name: 'Windsurf',
    summary: 'Edit a file',
    mostTools: 100,
    redirectsTo: 'localhost and windsurf:',
    steps: (target) => [
      inFile(windsurfFile(target)),
      { text: 'Open the MCPs view in Cascade, and check the server.' },
      ...signIn(target),
      { text: 'Switch on the tools that you want in Cascade.' },
    ],
  },
  {
    name: 'Claude Code',
    summary: 'Run a command',
    redirectsTo: 'localhost',
    manual: (target) => ['.mcp.json', servers(target, { type: 'http', url: target.url })],
    steps: (target) => [
      inTerminal(`claude mcp add --transport http --scope user ${target.name} ${target.url}${headerFlag(target)}`),
      ...signIn(target, signInCommand(`claude mcp login ${target.name}`)),
      testCommand('claude mcp list'),
    ],
  },
  {
    name: 'Codex',
    summary: 'Run a command',
    redirectsTo: 'localhost',
    manual: ({ name, url, withKey }) => [
      '~/.codex/config.toml',
      `[mcp_servers.${name}]\nurl = "${url}"${withKey ? '\nbearer_token_env_var = "PORTICO_KEY"' : ''}`,
    ],
    steps: (target) => [
      ...(target.withKey ? [KEY_IN_PROFILE] : []),
      inTerminal(
        `codex mcp add ${target.name} --url ${target.url}${target.withKey ? ' --bearer-token-env-var PORTICO_KEY' : ''}`,
      ),
      // Adding a server starts the sign-in.
      ...signIn(target),
      { text: 'Start codex, and check the server with /mcp.' },
    ],
  },
  {
    name: 'Gemini CLI',
    summary: 'Run a command',
    mostTools: 512,
    redirectsTo: 'localhost',
    manual: (target) => ['~/.gemini/settings.json', servers(target, { httpUrl: target.url })],
    steps: (target) => [
      inTerminal(`gemini mcp add --transport http --scope user ${target.name} ${target.url}${headerFlag(target)}`),
      ...signIn(
        target,
        signInCommand(`/mcp auth ${target.name}`, 'Start gemini in a folder that you trust, and enter this.'),
      ),
      testCommand(
        'gemini mcp list',
        'Test the connection. Gemini disables all servers in a folder that you have not trusted.',
      ),
    ],
  },
  {
    name: 'Hermes Agent',
    summary: 'Run a command',
    redirectsTo: 'localhost',
    manual: hermesFile,
    steps: (target) => [
      target.withKey
        ? inFile(hermesFile(target))
        : inTerminal(
            `hermes mcp add ${target.name} --url ${target.url} --auth oauth`,
            'Run this where Hermes is installed. On a remote machine, forward the callback port that it shows over SSH.',
          ),
      ...signIn(target),
      testCommand(`hermes mcp test ${target.name}`, 'Confirm the tools if Hermes asks, then test.'),
      { text: 'Start hermes chat, or enter /reload-mcp in a running chat.' },
    ],
  },
  {
    name: 'OpenClaw',
    summary: 'Run a command',
    redirectsTo: 'localhost, or your gateway’s host',
    manual: openClawFile,
    steps: (target) => [
      target.withKey
        ? inFile(openClawFile(target))
        : inTerminal(
            `openclaw mcp add ${target.name} --url ${target.url} --transport streamable-http --auth oauth`,
            'Run this on the machine that runs OpenClaw’s gateway.',
          ),
      ...signIn(
        target,
        signInCommand(
          `openclaw mcp login ${target.name}`,
          'Start the sign-in. If your browser cannot reach the callback, run it again with --code.',
        ),
      ),
      testCommand(`openclaw mcp probe ${target.name}`),
      { text: 'Start a new agent session. If the tools are missing, restart the gateway and check its tool profile.' },
    ],
  },
  {
    name: 'Claude.ai',
    summary: 'Add a connector',
    hosted: true,
    redirectsTo: 'claude.ai and claude.com',
    steps: ({ name, url }) => [
      {
        text: 'Add a custom connector under Customize › Connectors. In a Team or Enterprise workspace, an owner does this.',
        link: [
          'Add to Claude',
          `https://claude.ai/customize/connectors?modal=add-custom-connector&connectorName=${name}&connectorUrl=${encodeURIComponent(url)}`,
        ],
      },
      { text: 'Check the URL, choose Add, and then Connect.', copy: ['MCP URL', url] },
      CONSENT,
      { text: 'In a chat, switch the connector on under + › Connectors.' },
    ],
  },
  {
    name: 'ChatGPT',
    summary: 'Add a connection',
    hosted: true,
    mostTools: 128,
    redirectsTo: 'chatgpt.com',
    steps: ({ url }) => [
      {
        text: 'Switch on Developer mode under Settings › Security and login.',
        link: ['Open ChatGPT', 'https://chatgpt.com/'],
      },
      { text: 'Create a connection with +, name it, and enter this as its MCP endpoint.', copy: ['MCP URL', url] },
      CONSENT,
      { text: 'Start a new chat, and add the connection from the tools menu.' },
    ],
  },
  {
    name: 'mcp-remote',
    summary: 'For other clients',
    redirectsTo: 'localhost',
    steps: (target) => [
      inFile(bridgeFile(target)),
      { text: 'Restart the client. Keep mcp-remote current: old versions have a severe security hole.' },
      ...signIn(target),
    ],
  },
  {
    name: 'MCP Inspector',
    summary: 'For testing',
    redirectsTo: 'localhost',
    steps: (target) => [
      inTerminal(
        `npx -y @modelcontextprotocol/inspector --cli ${target.url} --transport http --method tools/list${headerFlag(target)}`,
        'Run this in a terminal to list the tools. To call one, use --method tools/call --tool-name NAME.',
      ),
      ...signIn(target),
    ],
    withoutChat: true,
  },
];

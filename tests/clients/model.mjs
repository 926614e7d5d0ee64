// Stands in for the models behind Claude Code and Gemini CLI: it calls one tool, and then repeats the tool's result.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';

const event = (data) => `${data.type ? `event: ${data.type}\n` : ''}data: ${JSON.stringify(data)}\n\n`;

const ANTHROPIC = {
  tools: ({ tools = [] }) => tools.map(({ name }) => name),
  result: ({ messages }) => messages.flatMap(({ content }) => content).find(({ type }) => type === 'tool_result'),
  events({ tool, text }) {
    const usage = { input_tokens: 1, output_tokens: 1 };
    const [block, delta] = tool
      ? [
          { type: 'tool_use', id: 'toolu_1', name: tool, input: {} },
          { type: 'input_json_delta', partial_json: '{}' },
        ]
      : [
          { type: 'text', text: '' },
          { type: 'text_delta', text },
        ];
    return [
      {
        type: 'message_start',
        message: { id: `msg_${block.type}`, type: 'message', role: 'assistant', content: [], usage },
      },
      { type: 'content_block_start', index: 0, content_block: block },
      { type: 'content_block_delta', index: 0, delta },
      { type: 'content_block_stop', index: 0 },
      { type: 'message_delta', delta: { stop_reason: tool ? 'tool_use' : 'end_turn' }, usage },
      { type: 'message_stop' },
    ];
  },
};

const GEMINI = {
  tools: ({ tools = [] }) =>
    tools.flatMap(({ functionDeclarations = [] }) => functionDeclarations.map(({ name }) => name)),
  result: ({ contents }) => contents.flatMap(({ parts }) => parts).find((part) => part.functionResponse),
  events({ tool, text }) {
    const parts = [tool ? { functionCall: { name: tool, args: {} } } : { text }];
    return [{ candidates: [{ content: { role: 'model', parts }, finishReason: 'STOP' }] }];
  },
};

function dialectOf({ method, url }) {
  if (method !== 'POST') return undefined;
  if (/^\/v1\/messages(\?|$)/.test(url)) return ANTHROPIC;
  return url.includes(':streamGenerateContent') ? GEMINI : undefined;
}

/** `offered` gathers the names of the tools that the client has told the model of. */
export async function startModel(wanted) {
  const offered = new Set();
  const server = createServer(async (request, response) => {
    const dialect = dialectOf(request);
    if (!dialect) return response.writeHead(404).end();
    const body = await json(request);
    const tools = dialect.tools(body);
    for (const name of tools) offered.add(name);
    const result = dialect.result(body);
    const tool = result ? undefined : tools.find((name) => name.endsWith(wanted));
    const events = dialect.events({ tool, text: JSON.stringify(result ?? 'There is no such tool.') });
    return response.writeHead(200, { 'content-type': 'text/event-stream' }).end(events.map(event).join(''));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${server.address().port}`;
  return {
    offered,
    // Without ENABLE_TOOL_SEARCH, Claude Code names a server's tools only once the model has searched for them.
    env: {
      ENABLE_TOOL_SEARCH: 'false',
      ANTHROPIC_BASE_URL: url,
      ANTHROPIC_API_KEY: 'none',
      GOOGLE_GEMINI_BASE_URL: url,
      GEMINI_API_KEY: 'none',
    },
    [Symbol.dispose]: () => server.close().closeAllConnections(),
  };
}

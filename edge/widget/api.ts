// The visitors' MCP endpoint: the only thing that the widget calls.

/** `reason` is the rule or the argument that the server named, or else what kind of failure it was. */
export class Refusal extends Error {
  readonly reason: string;

  constructor(reason: string, message: string) {
    super(message);
    this.reason = reason;
  }
}

interface Envelope<T> {
  result?: T;
  error?: { code: number; message: string };
}

/** Messages end in `[rule]`, or start with `argument:`. */
const reasonIn = (message: string) => (/ \[(\w+)\]/.exec(message) ?? /^([\w.]+)\S*:/.exec(message))?.[1] ?? 'unknown';

function reasonOfFault(status: number, { code, message }: { code: number; message: string }): string {
  if (status === 403) return 'origin';
  if (status === 429) return 'too_often';
  return status === 401 || code === 403 ? 'off' : reasonIn(message);
}

/** Runs `work`, and answers with undefined if it is refused for this reason. */
export async function unless<T>(reason: string, work: Promise<T>): Promise<T | undefined> {
  try {
    return await work;
  } catch (error) {
    if (error instanceof Refusal && error.reason === reason) return undefined;
    throw error;
  }
}

export class Api {
  readonly base: string;

  constructor(base: string) {
    this.base = base;
  }

  async request<T>(method: string, params: object = {}, seconds = 20): Promise<T> {
    let response: Response;
    let envelope: Envelope<T>;
    try {
      response = await fetch(`${this.base}/mcp/visitor`, {
        method: 'POST',
        credentials: 'omit',
        headers: { 'content-type': 'application/json', accept: 'application/json, text/event-stream' },
        body: JSON.stringify({ jsonrpc: '2.0', id: 1, method, params }),
        signal: AbortSignal.timeout(seconds * 1000),
      });
      envelope = (await response.json()) as Envelope<T>;
    } catch (error) {
      throw new Refusal('network', String(error));
    }
    if (envelope.result) return envelope.result;
    const fault = envelope.error ?? { code: 0, message: `HTTP ${response.status}` };
    throw new Refusal(reasonOfFault(response.status, fault), fault.message);
  }

  async call<T>(name: string, args: object = {}): Promise<T> {
    const { content, isError } = await this.request<{ content: [{ text: string }]; isError?: boolean }>('tools/call', {
      name,
      arguments: args,
    });
    if (isError) throw new Refusal(reasonIn(content[0].text), content[0].text);
    return JSON.parse(content[0].text) as T;
  }
}

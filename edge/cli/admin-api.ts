// A running tenant's console actions, over HTTP.
import { lookup } from 'node:dns/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { CommandError, UsageError } from './command.ts';

const LOOPBACK = /^(127\.0\.0\.1|\[::1\]|(.+\.)?localhost)$/;
// Answers that say "not now": the request has done nothing, and may be sent again.
const BUSY = [429, 503];
const MOST_ATTEMPTS = 5;
const MOST_WAIT_SECONDS = 60;

export const isLoopback = ({ hostname }: URL) => LOOPBACK.test(hostname);

/** A tenant's base URL, as given under the name `source`. */
export function parseOrigin(text: string, source: string): URL {
  const url = URL.parse(text);
  if (!url || !/^https?:$/.test(url.protocol) || url.href !== `${url.origin}/`) {
    throw new UsageError(`${source} must be an address without a path, as in https://portico.example.com.`);
  }
  if (url.protocol === 'http:' && !isLoopback(url)) {
    throw new UsageError(`${source} must start with https://, or keys and data would travel unencrypted.`);
  }
  return url;
}

/** Some systems ask DNS for names under localhost. */
async function checkStaysLocal({ protocol, hostname }: URL): Promise<void> {
  if (protocol !== 'http:' || !hostname.endsWith('.localhost')) return;
  const addresses = await lookup(hostname, { all: true });
  if (addresses.every(({ address }) => address === '::1' || address.startsWith('127.'))) return;
  throw new CommandError(`${hostname} does not lead to this machine, so the key would travel unencrypted.`);
}

export class Refusal extends CommandError {
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

interface Answer {
  response: Response;
  body: Buffer;
}

function parse(body: Buffer): unknown {
  try {
    return JSON.parse(body.toString());
  } catch {
    return undefined;
  }
}

function secondsToWait({ status, headers }: Response): number | undefined {
  const seconds = Number(headers.get('retry-after') ?? NaN);
  return BUSY.includes(status) && seconds <= MOST_WAIT_SECONDS ? seconds : undefined;
}

export class AdminApi {
  readonly origin: string;
  readonly #key: string;

  constructor(origin: string, key: string) {
    // fetch would quote the key in its complaint.
    if (!/^[ -~]+$/.test(key)) throw new CommandError('the key holds a character that no key has.');
    this.origin = origin;
    this.#key = key;
  }

  async call<Result>(action: string, args: object): Promise<Result> {
    const result = parse(await this.post(action, JSON.stringify(args)));
    if (result === undefined) throw new CommandError(`${this.origin} does not answer as Portico does.`);
    return result as Result;
  }

  /** `action` may have a query. A text is sent as JSON, and anything else as a file. */
  async post(action: string, content: string | Uint8Array | AsyncIterable<Uint8Array>): Promise<Buffer> {
    const isText = typeof content === 'string';
    const type = isText ? 'application/json' : 'application/octet-stream';
    const headers = { authorization: `Bearer ${this.#key}`, 'content-type': type };
    const request = { method: 'POST', headers, body: content, duplex: 'half' } as RequestInit;
    // A stream can be read only once.
    for (let left = isText || content instanceof Uint8Array ? MOST_ATTEMPTS : 1; ;) {
      const answer = await this.#fetch(`/admin/api/${action}`, request);
      if (answer.response.ok) return answer.body;
      const seconds = secondsToWait(answer.response);
      if (seconds === undefined || --left === 0) throw this.#refusal(answer);
      await sleep(seconds * 1000);
    }
  }

  /** Whether the tenant serves requests, as opposed to being busy. */
  async isReady(): Promise<boolean> {
    const answer = await this.#fetch('/healthz');
    if (!answer.response.ok && secondsToWait(answer.response) === undefined) throw this.#refusal(answer);
    return answer.response.ok;
  }

  async #fetch(path: string, request?: RequestInit): Promise<Answer> {
    try {
      await checkStaysLocal(new URL(this.origin));
      // A redirect could lead the passphrase to another host.
      const response = await fetch(this.origin + path, { ...request, redirect: 'error' });
      return { response, body: Buffer.from(await response.arrayBuffer()) };
    } catch (error) {
      const cause = (error as Error).cause ?? error;
      if (cause instanceof CommandError) throw cause;
      const { message, code } = cause as NodeJS.ErrnoException;
      throw new CommandError(`the request to ${this.origin} failed: ${message || String(code)}`);
    }
  }

  #refusal({ response, body }: Answer): Refusal {
    const { error } = (parse(body) ?? {}) as { error?: { message?: string } };
    return new Refusal(response.status, error?.message ?? `${this.origin} answered with HTTP ${response.status}.`);
  }
}

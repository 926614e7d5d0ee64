import { type Field, headerLines, type Loan } from './fields.ts';

const DISCARD_SLICE_BYTES = 1024 * 1024;
const DISCARD_MS = 1000;

/** Reads a body in slices of exact size. It stays one byte ahead, to know whether there is more. */
export class BodyReader {
  readonly #reader: ReadableStreamBYOBReader | undefined;
  #ahead = new Uint8Array();
  more: boolean;

  constructor(body: ReadableStream | null) {
    this.#reader = body?.getReader({ mode: 'byob' });
    this.more = body !== null;
  }

  async read(size: number): Promise<Uint8Array> {
    const wanted = size + 1 - this.#ahead.length;
    const fresh = (await this.#reader?.readAtLeast(wanted, new Uint8Array(wanted)))?.value ?? new Uint8Array();
    const bytes = new Uint8Array(this.#ahead.length + fresh.length);
    bytes.set(this.#ahead);
    bytes.set(fresh, this.#ahead.length);
    this.#ahead = bytes.slice(size);
    this.more = this.#ahead.length > 0;
    return bytes.subarray(0, size);
  }

  /** Closing on unread bytes resets the connection, and a client that is still sending would lose the answer. */
  async discard(): Promise<void> {
    const drain = async () => {
      while (this.more) await this.read(DISCARD_SLICE_BYTES);
    };
    await Promise.race([drain().catch(() => undefined), scheduler.wait(DISCARD_MS)]);
  }
}

export type Outbound = ReturnType<typeof readOutbound>;

export function readOutbound(loan: Loan) {
  const request = { method: loan.text(), url: loan.text(), headers: loan.pairs(), body: loan.bytes() };
  return { ...request, timeoutMs: loan.number(), mostBytes: loan.number() };
}

/** Returns the fields of one reply. A problem never quotes the runtime's error, which may hold a URL with a secret. */
export async function send({ method, url, headers, body, timeoutMs, mostBytes }: Outbound): Promise<Field[]> {
  const unknown = (problem: string) => [false, 0, '', '', problem];
  const signal = AbortSignal.timeout(timeoutMs);
  try {
    const response = await fetch(url, { method, headers, body: body.length ? body : null, redirect: 'manual', signal });
    const reader = new BodyReader(response.body);
    const bytes = await reader.read(mostBytes);
    if (reader.more) return unknown(`the answer is larger than ${mostBytes} bytes`);
    return [true, response.status, headerLines(response.headers), bytes, ''];
  } catch {
    return unknown(signal.aborted ? `no answer within ${timeoutMs} ms` : 'the connection failed');
  }
}

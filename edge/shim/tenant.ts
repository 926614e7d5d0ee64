import { DurableObject } from 'cloudflare:workers';
import { Core } from './core.ts';
import { type Field, headerLines, Loan } from './fields.ts';
import { baseUrlOf, clientAddressOf, type Env } from './hosts.ts';
import { BodyReader, type Outbound, readOutbound, send } from './network.ts';

const SMALL_BODY_BYTES = 64 * 1024;
// The objects of one isolate share 128 MB, and wasm memory never shrinks.
const MOST_MEMORY_BYTES = 32 * 1024 * 1024;
const OUTCOMES = ['respond', 'read body', 'fetch', 'idle'] as const;
const FIRST_STEP: Field[] = ['', 0];

export function failure(status: number, message: string): Response {
  return Response.json({ jsonrpc: '2.0', id: null, error: { code: -32603, message } }, { status });
}

interface Outcome {
  response?: Response;
  state?: Uint8Array;
  bodyBytes?: number;
  requests?: Outbound[];
}

function readOutcome(loan: Loan): Outcome {
  const kind = OUTCOMES[loan.number()];
  if (kind === 'idle') return {};
  if (kind === 'read body') return { state: loan.bytes(), bodyBytes: loan.number() };
  if (kind === 'fetch') return { state: loan.bytes(), requests: loan.list(() => readOutbound(loan)) };
  const [status, headers, body] = [loan.number(), loan.pairs(), loan.bytes()];
  return { response: new Response(body.length ? body : null, { status, headers }) };
}

async function resumption({ state, requests = [] }: Outcome): Promise<Field[]> {
  return [state ?? '', requests.length, ...(await Promise.all(requests.map(send))).flat()];
}

/** Runs the steps of one tenant's requests and jobs. Steps of different requests may alternate. */
export class Tenant extends DurableObject<Env> {
  #core: Core | undefined;

  override async fetch(request: Request): Promise<Response> {
    const { pathname, search } = new URL(request.url);
    const head = [request.method, pathname, search.slice(1), headerLines(request.headers), clientAddressOf(request)];
    const small = Number(request.headers.get('content-length') ?? Infinity) <= SMALL_BODY_BYTES;
    const unread = new BodyReader(small ? null : request.body);
    try {
      let body: Field = small ? await request.bytes() : '';
      for (let resumed = FIRST_STEP; ;) {
        const outcome = this.#run('step', [...head, body, unread.more, ...resumed]);
        if (outcome.response) return outcome.response;
        if (outcome.bodyBytes !== undefined) body = await unread.read(outcome.bodyBytes);
        resumed = await resumption(outcome);
      }
    } catch (error) {
      console.error(error);
      return failure(500, 'Internal error. The step that failed was rolled back.');
    } finally {
      if (unread.more) await unread.discard();
    }
  }

  override async alarm(): Promise<void> {
    let outcome = this.#run('wake', FIRST_STEP);
    while (outcome.requests) outcome = this.#run('wake', await resumption(outcome));
  }

  #run(name: 'step' | 'wake', fields: Field[]): Outcome {
    const core = this.#core ?? this.#start();
    // An instance is kept only if it returns, so a trap also drops its caches.
    this.#core = undefined;
    const pointer = core.call(name, fields);
    const outcome = readOutcome(new Loan(core.memory, pointer));
    if (core.memory.byteLength > MOST_MEMORY_BYTES) {
      console.log(`Replacing an instance that grew to ${core.memory.byteLength} bytes.`);
      core.call('retire');
    } else this.#core = core;
    return outcome;
  }

  #start(): Core {
    const tenant = this.ctx.id.name;
    if (tenant === undefined) throw new Error('A tenant must be addressed by its name.');
    const variables = Object.entries(this.env).filter(
      (entry): entry is [string, string] => entry[0].startsWith('PORTICO_') && typeof entry[1] === 'string',
    );
    return new Core(this.ctx.storage, [tenant, baseUrlOf(tenant, this.env), variables.length, ...variables.flat()]);
  }
}

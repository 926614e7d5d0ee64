// The shipped Worker, with counters around its storage and memory. Alarms wait until the benchmark asks for them, so
// that no job runs inside another call's measurement.
import { Tenant as Shipped } from './shipped.js';

export { default } from './shipped.js';

let counts = { read: 0, written: 0, memory: 0 };
let memory;
let alarmAt = Infinity;
let counting = false;

const { Instance } = WebAssembly;
WebAssembly.Instance = function (module, imports) {
  noteMemory();
  const instance = new Instance(module, imports);
  memory = instance.exports.memory;
  return instance;
};

function noteMemory() {
  counts.memory = Math.max(counts.memory, memory?.buffer.byteLength ?? 0);
}

function wrap(object, method, after) {
  const prototype = Object.getPrototypeOf(object);
  const original = prototype[method];
  prototype[method] = function (...args) {
    const result = original.apply(this, args);
    return after(result) ?? result;
  };
}

function startCounting(storage) {
  counting = true;
  wrap(storage.kv, 'get', () => void counts.read++);
  wrap(storage.kv, 'list', (found) => {
    const rows = [...found];
    counts.read += Math.max(1, rows.length);
    return rows;
  });
  for (const method of ['put', 'delete']) wrap(storage.kv, method, () => void counts.written++);
  // Reading a large value has been counted by its key.
  wrap(storage.sql, 'exec', ({ rowsWritten }) => void (counts.written += rowsWritten));
  Object.getPrototypeOf(storage).setAlarm = (time) => void (alarmAt = time);
}

export class Tenant extends Shipped {
  async fetch(request) {
    if (!counting) startCounting(this.ctx.storage);
    counts = { read: 0, written: 0, memory: 0 };
    const response = await this.#serve(request);
    noteMemory();
    response.headers.set('x-probe', JSON.stringify(counts));
    return response;
  }

  async #serve(request) {
    if (request.url.endsWith('/probe/evict')) {
      memory = undefined;
      this.ctx.abort('evicted');
    }
    if (!request.url.endsWith('/probe/jobs')) return super.fetch(request);
    do {
      alarmAt = Infinity;
      await super.alarm();
    } while (alarmAt <= Date.now());
    return new Response();
  }
}

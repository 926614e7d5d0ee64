import module from '../../build/edge/portico.wasm';
import { type Field, Loan } from './fields.ts';
import { Rows } from './rows.ts';

const ABI_VERSION = 2;
// Of UTF-8, for one of UTF-16.
const MOST_BYTES_A_UNIT = 3;
const encoder = new TextEncoder();

type Exports = Record<'_initialize' | 'abi_version' | 'start' | 'step' | 'wake' | 'retire', () => number> & {
  memory: WebAssembly.Memory;
};

/** One instance of the module, with the imports of wasm/abi.h. */
export class Core {
  readonly #exports: Exports;
  #queue: Iterator<Field, undefined> = [].values();
  #taken: string | Uint8Array = '';

  constructor(storage: DurableObjectStorage, settings: Field[]) {
    this.#exports = new WebAssembly.Instance(module, { portico: this.#imports(storage) }).exports as Exports;
    if (this.#exports.abi_version() !== ABI_VERSION) throw new Error('The module and the shim differ: build again.');
    this.#exports._initialize();
    this.call('start', settings);
  }

  get memory(): ArrayBuffer {
    return this.#exports.memory.buffer;
  }

  /** Returns the pointer to the outcome, for the exports that have one. */
  call(name: 'start' | 'step' | 'wake' | 'retire', fields: Field[] = []): number {
    this.#queue = fields.values();
    return this.#exports[name]();
  }

  #imports(storage: DurableObjectStorage) {
    const rows = new Rows(storage);
    const borrowing = (use: (loan: Loan) => Field[] | undefined) => (pointer: number) => {
      this.#queue = (use(new Loan(this.memory, pointer)) ?? []).values();
    };
    return {
      next: () => {
        const field = this.#queue.next().value;
        if (field === undefined) throw new Error('The module pulled more fields than were queued.');
        if (typeof field === 'number' || typeof field === 'boolean') return Number(field);
        this.#taken = field;
        return typeof field === 'string' ? MOST_BYTES_A_UNIT * field.length : field.length;
      },
      copy: (pointer: number, room: number) => {
        const destination = new Uint8Array(this.memory, pointer, room);
        if (typeof this.#taken === 'string') return encoder.encodeInto(this.#taken, destination).written;
        destination.set(this.#taken);
        return room;
      },
      get: borrowing((loan) => {
        const value = rows.get(loan.text());
        return value ? [true, value] : [false];
      }),
      scan: borrowing((loan) => {
        const range = { start: loan.text(), end: loan.text(), limit: loan.number(), reverse: !!loan.number() };
        const found = rows.list(range);
        return [found.length, ...found.flat()];
      }),
      commit: borrowing((loan) => {
        storage.transactionSync(() => {
          for (let left = loan.number(); left > 0; left--)
            rows.set(loan.text(), loan.number() ? loan.bytes() : undefined);
        });
      }),
      now: Date.now,
      // Like a commit, this holds back every answer until it is stored.
      wake_at: (time: number) => void storage.setAlarm(time),
      fill_random: (pointer: number, size: number) =>
        crypto.getRandomValues(new Uint8Array(this.memory, pointer, size)),
      log: (pointer: number) => console.log(new Loan(this.memory, pointer).text()),
    };
  }
}

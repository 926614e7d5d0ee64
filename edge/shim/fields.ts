// The host's side of the fields that wasm/abi.h describes.
export type Field = number | boolean | string | Uint8Array;

const decoder = new TextDecoder();

/** Reads the fields that the module lends. Bytes are copied: storing a view would store all the memory behind it. */
export class Loan {
  readonly #words: Uint32Array;
  #next = 0;

  constructor(memory: ArrayBuffer, pointer: number) {
    this.#words = new Uint32Array(memory, pointer);
  }

  number(): number {
    return this.#words[this.#next++] ?? 0;
  }
  bytes(): Uint8Array {
    return this.#view().slice();
  }
  text(): string {
    return decoder.decode(this.#view());
  }
  list<Item>(item: () => Item): Item[] {
    const items = [];
    for (let left = this.number(); left > 0; left--) items.push(item());
    return items;
  }
  pairs(): [string, string][] {
    return this.list(() => [this.text(), this.text()]);
  }
  #view(): Uint8Array {
    return new Uint8Array(this.#words.buffer, this.number(), this.number());
  }
}

export function headerLines(headers: Headers): string {
  let lines = '';
  headers.forEach((value, name) => (lines += `${name}:${value}\n`));
  return lines;
}

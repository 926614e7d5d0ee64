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

  number = () => this.#words[this.#next++] ?? 0;
  flag = () => this.number() !== 0;
  bytes = () => this.#view().slice();
  text = () => decoder.decode(this.#view());
  list = <Item>(item: () => Item) => Array.from({ length: this.number() }, item);
  pairs = () => this.list((): [string, string] => [this.text(), this.text()]);
  #view = () => new Uint8Array(this.#words.buffer, this.number(), this.number());
}

export function headerLines(headers: Headers): string {
  let lines = '';
  for (const [name, value] of headers) lines += `${name}:${value}\n`;
  return lines;
}

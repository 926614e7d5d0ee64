export const MIB = 1024 * 1024;

/** Tells on standard error what is going on. A terminal also sees the bytes add up. */
export class Progress implements Disposable {
  readonly #total: string;
  bytes = 0;

  constructor(work: string, totalBytes = 0) {
    this.#total = totalBytes ? ` of ${(totalBytes / MIB).toFixed(1)}` : '';
    console.error(`${work} …`);
  }

  add(bytes: number): void {
    this.bytes += bytes;
    this.#show(`  ${(this.bytes / MIB).toFixed(1)}${this.#total} MiB`);
  }

  [Symbol.dispose](): void {
    this.#show('');
  }

  #show(line: string): void {
    if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${line}`);
  }
}

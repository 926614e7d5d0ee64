// SQLite keeps a row of this size on its page. It stores `kv` as an index, and so reads a larger value whole each time
// that it passes its key on the way to another.
const MOST_SMALL_BYTES = 900;

/** The id of a large value stands in its place. */
type Stored = Uint8Array | number;

function bytesOf(value: ArrayBuffer | undefined): Uint8Array {
  if (value === undefined) throw new Error('A large value is missing.');
  return new Uint8Array(value);
}

/** A tenant's keys and values. Small values are in `kv`, where each is billed as one row; large ones have a table. */
export class Rows {
  readonly #kv: SyncKvStorage;
  readonly #sql: SqlStorage;
  #hasTable = false;

  constructor({ kv, sql }: DurableObjectStorage) {
    this.#kv = kv;
    this.#sql = sql;
  }

  get(key: string): Uint8Array | undefined {
    const stored = this.#kv.get<Stored>(key);
    if (typeof stored !== 'number') return stored;
    return bytesOf(this.#sql.exec<{ value: ArrayBuffer }>('SELECT value FROM large WHERE id = ?', stored).one().value);
  }

  list(range: SyncKvListOptions): [string, Uint8Array][] {
    const rows = [...this.#kv.list<Stored>(range)];
    const ids = rows.map(([, stored]) => stored).filter((stored) => typeof stored === 'number');
    if (ids.length === 0) return rows as [string, Uint8Array][];
    const found = this.#sql.exec(
      'SELECT id, value FROM large WHERE id IN (SELECT value FROM json_each(?))',
      JSON.stringify(ids),
    );
    const large = new Map(found.raw<[number, ArrayBuffer]>());
    return rows.map(([key, stored]) => [key, typeof stored === 'number' ? bytesOf(large.get(stored)) : stored]);
  }

  /** No value deletes the key. */
  set(key: string, value: Uint8Array | undefined): void {
    const before = this.#kv.get<Stored>(key);
    const isLarge = value !== undefined && value.length > MOST_SMALL_BYTES;
    if (typeof before === 'number') {
      if (isLarge) return void this.#sql.exec('UPDATE large SET value = ? WHERE id = ?', value, before);
      this.#sql.exec('DELETE FROM large WHERE id = ?', before);
    }
    if (value === undefined) this.#kv.delete(key);
    else this.#kv.put(key, isLarge ? this.#add(value) : value);
  }

  #add(value: Uint8Array): number {
    // Not before, since a request for an unknown tenant must store nothing.
    if (!this.#hasTable)
      this.#sql.exec('CREATE TABLE IF NOT EXISTS large (id INTEGER PRIMARY KEY, value BLOB NOT NULL)');
    this.#hasTable = true;
    return this.#sql.exec<{ id: number }>('INSERT INTO large (value) VALUES (?) RETURNING id', value).one().id;
  }
}

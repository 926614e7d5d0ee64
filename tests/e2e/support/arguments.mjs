// Arguments for any tool, made from its schema: ones that are likely to work, and odd ones.
import { camt } from './camt.mjs';
import { saturdayAfter, SHOP_API } from './furnish.mjs';
import { transactions } from './transactions.mjs';

const STATEMENT = camt(transactions(2, 7));
const TAKES_FILE = /^(import_|upload_|preview_statement|stage_restore)/;
export const IS_ID = /(^id|_id|Id)$/;
const IS_TIME = /^(date|from|to$|till|start|end|week|period|sale_)|(Date|At|After|Before|From|Start)$/;

export async function toolsOf(office) {
  const { items } = await office.call('console', 'describe_tools');
  return items.map(({ name, pack, door, effect, inputSchema: schema }) => {
    const file = TAKES_FILE.test(name) ? (pack === 'api' ? SHOP_API : STATEMENT) : undefined;
    return { name, pack, effect, schema, file, door: door === 'integration' ? 'banking' : door };
  });
}

/** Guesses by a member's name and type, or takes what an earlier answer had under that name. */
export class Guesser {
  #seen = {
    number: 2,
    capacity: 20,
    max_seats: 4,
    minutes: 30,
    operation: 'GET /orders/{id}',
    path: '/mcp',
    transactionId: 5_000_000_001,
    endpoint: 'booking',
    redirectUri: 'https://app.example/',
  };
  #count = 0;

  constructor(now) {
    this.day = saturdayAfter(now, 2);
  }

  learn(answer) {
    const { reference, hold_token, token, plan_id, code } = answer?.items?.[0] ?? answer ?? {};
    for (const [name, value] of Object.entries({ reference, hold_token, token, plan_id, code })) {
      this.#seen[name] = value ?? this.#seen[name];
    }
  }

  /** An object gets its required members. */
  usual(schema, name = '') {
    if (schema.enum) return schema.enum[0];
    if (typeof this.#seen[name] === (schema.type === 'string' ? 'string' : 'number')) return this.#seen[name];
    const members = (schema.required ?? []).map((key) => [key, this.usual(schema.properties[key], key)]);
    if (schema.type === 'object') return Object.fromEntries(members);
    if (schema.type === 'array') return [this.usual(schema.items, name.replace(/s$/, ''))];
    if (schema.type === 'boolean') return true;
    if (schema.type !== 'string') return Math.max(1, schema.minimum ?? 1);
    return schema.format === 'date' ? this.day : this.#text(name, schema.minLength ?? 0);
  }

  #text(name, least) {
    const unique = `a${++this.#count}`;
    if (/seating$|^time$/.test(name)) return name === 'last_seating' ? '13:00' : '12:00';
    if (IS_TIME.test(name)) return `${this.day}T${/till|to|end/.test(name) ? '21' : '19'}:00`;
    if (/email|recipient/i.test(name)) return `${unique}@example.com`;
    return /Ur[il]$|^url$|^host$/.test(name) ? 'https://service.example' : unique.padEnd(least, 'x');
  }
}

// Also as text, for a query.
const exactly = (digits) => ({ toJSON: () => JSON.rawJSON(digits), toString: () => digits });
const WRONG = [null, {}, [[]], 'x', -1.5, true, { a: [1e300] }];

// The largest come last, so that they are what an update leaves behind.
function boundaries(schema, name, guesser) {
  const { type, minimum, maximum, items } = schema;
  if (schema.enum) return schema.enum;
  if (type === 'boolean') return [false, true];
  if (type === 'object') return [{}];
  if (type === 'number') return [0, 1e-4, 1e300, minimum ?? -999_999_999_999, maximum ?? 999_999_999_999];
  if (type === 'integer') {
    const lowest = minimum === undefined ? [exactly('-9223372036854775808'), 0] : [minimum];
    return [...lowest, ...(maximum === undefined ? [2 ** 32, exactly('9223372036854775807')] : [maximum])];
  }
  if (type === 'array') {
    return [[], Array.from({ length: Math.min(schema.maxItems ?? 1000, 1000) }, () => guesser.usual(items, name))];
  }
  if (schema.format === 'date') return ['1969-12-31', '0001-01-01', '9999-12-31'];
  if (IS_TIME.test(name)) return ['0001-01-01T00:00+23:59', '0001-01-01', '9999-12-31T23:59-23:59', '9999-12-31'];
  const longest = '𝄞'.repeat(Math.min(schema.maxLength ?? 1000, 20_000));
  return ['', ' \0\u202e"<%\r\n', /id$|cursor|category/i.test(name) ? '9223372036854775807' : longest];
}

// Products and periods go wrong only when their members are extreme together.
function* together({ properties = {} }, usual, guesser) {
  const isAmount = ([key, { type }]) => /integer|number/.test(type) && !IS_ID.test(key) && !/Version|offset/.test(key);
  const isTime = ([key, { type }]) => type === 'string' && IS_TIME.test(key);
  for (const members of [isAmount, isTime].map((is) => Object.entries(properties).filter(is))) {
    for (const index of members.length > 1 ? [1, -1] : []) {
      const extremes = members.map(([key, member]) => [key, boundaries(member, key, guesser).at(index)]);
      yield { ...usual, ...Object.fromEntries(extremes) };
    }
  }
}

/** `usual`, each time with one member or item, at any depth, replaced by a wrong, empty, huge or boundary value. */
export function* variations(schema, usual, guesser, name = '') {
  if (schema.items) {
    const items = variations(schema.items, guesser.usual(schema.items, name), guesser, name);
    for (const item of items) yield [item];
  }
  for (const [index, [key, member]] of Object.entries(schema.properties ?? {}).entries()) {
    yield { ...usual, [key]: WRONG[(index + key.length) % WRONG.length] };
    for (const value of variations(member, guesser.usual(member, key), guesser, key)) yield { ...usual, [key]: value };
  }
  yield* together(schema, usual, guesser);
  yield* boundaries(schema, name, guesser);
}

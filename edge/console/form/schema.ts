// The part of JSON Schema that the server's declarations yield, and the way from a form's draft to arguments.
import type { Values } from '../core/api.ts';
import type { Source } from './sources.ts';

export interface Schema {
  type?: string;
  format?: string;
  description?: string;
  default?: unknown;
  enum?: (string | number)[];
  minimum?: number;
  maximum?: number;
  maxLength?: number;
  items?: Schema;
  properties?: Record<string, Schema>;
  required?: string[];
}

/** What a page knows about a field beyond its schema. */
export interface Hint {
  label?: string;
  /** In place of the schema's description. */
  help?: string;
  /** Offers these to choose from. */
  source?: Source;
  /** What choosing nothing means. */
  none?: string;
  /** `cents` is typed as an amount with two decimals, and `lines` is a text that may have several. */
  input?: 'text' | 'lines' | 'password' | 'date' | 'datetime-local' | 'cents';
  /** Proposed while typing. Any other text is taken too. */
  suggestions?: string[];
  autocomplete?: string;
  required?: boolean;
  /** Otherwise the field is neither shown nor sent. */
  when?: (draft: Values) => boolean;
  /** The label of the button that adds to a list. */
  add?: string;
  /** For the members of an object, or of a list's objects. */
  hints?: Hints;
}

export type Hints = Record<string, Hint | undefined>;

export const AMOUNT: Hint = { input: 'cents' };

export const isBlank = (draft: unknown): boolean =>
  typeof draft === 'object' && draft !== null && !Array.isArray(draft)
    ? Object.values(draft).every(isBlank)
    : (draft ?? '') === '';

/** A schema does not mark instants, since they may also be bare dates. Their names tell. */
export function inputFor(name: string, schema: Schema, hint?: Hint): NonNullable<Hint['input']> {
  if (hint?.input) return hint.input;
  if (schema.format === 'date') return 'date';
  const isInstant = schema.type === 'string' && !schema.maxLength && /[a-z](At|After|Before)$/.test(name);
  return isInstant ? 'datetime-local' : 'text';
}

function parsedOrText(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

/** A draft holds what was typed. What cannot be converted is sent as it is, for the server to explain. */
function toValue(name: string, schema: Schema, draft: unknown, hint?: Hint): unknown {
  if (isBlank(draft)) return undefined;
  if (Array.isArray(draft)) {
    const trimmed = draft.map((item: unknown) => (typeof item === 'string' ? item.trim() : item));
    return trimmed.map((item) => toValue('', schema.items ?? {}, item, hint)).filter((item) => item !== undefined);
  }
  if (schema.properties) return toArguments(schema, draft as Values, hint?.hints);
  if (typeof draft !== 'string') return schema.type === 'string' ? JSON.stringify(draft) : draft;
  if (schema.type === 'object') return parsedOrText(draft);
  if (schema.type === 'boolean') return draft === 'true';
  if (hint?.input === 'cents') return Math.round(+draft * 100);
  if (schema.type === 'integer' || schema.type === 'number') return Number.isFinite(+draft) ? +draft : draft;
  const instant = inputFor(name, schema, hint) === 'datetime-local' ? Date.parse(draft) : NaN;
  return Number.isNaN(instant) ? draft : new Date(instant).toISOString();
}

/** Has a member for each field that is shown, which is undefined if the field is empty. */
export function toArguments(schema: Schema, draft: Values, hints: Hints = {}): Values {
  const values = shownFields(schema, draft, hints).map(([name, field]) => {
    // A switch that was never touched shows "off".
    const untouched = field.type === 'boolean' && schema.required?.includes(name) ? false : undefined;
    return [name, toValue(name, field, draft[name], hints[name]) ?? untouched] as const;
  });
  return Object.fromEntries(values);
}

export function shownFields(schema: Schema, draft: Values, hints: Hints = {}): [string, Schema][] {
  return Object.entries(schema.properties ?? {}).filter(([name]) => hints[name]?.when?.(draft) ?? true);
}

/** The arguments that turn `record` into `values`, and fail if someone else has changed it since it was read. */
export function toPatch(schema: Schema, record: Values, values: Values): Values {
  const text = (value: unknown) => JSON.stringify(value ?? '');
  const changed = Object.entries(values).filter(([name, value]) => text(value) !== text(record[name]));
  const clear = changed.filter(([, value]) => value === undefined).map(([name]) => name);
  const own = Object.entries({ id: record.id, expectedVersion: record.version, clear });
  // Settings have no `clear`, and would keep what is left out.
  const given = schema.properties?.clear ? changed : changed.map(([name, value]) => [name, value ?? ''] as const);
  return Object.fromEntries([...given, ...own.filter(([name]) => schema.properties?.[name])]);
}

export interface Problem {
  /** As in `invoices[0].gross`. Empty if the message is about no field. */
  path: string;
  message: string;
}

/** The server starts a message with the argument that it is about. */
export function problemIn(message: string, fields: string[]): Problem {
  if (message.startsWith('expectedVersion: ')) {
    return { path: '', message: 'Someone else has changed this meanwhile. Look at it again first.' };
  }
  const located = message.replace(/^clear: "(\w+)".*/, '$1: is required');
  const [, path = '', name = '', rest = ''] = /^((\w+)[\w.[\]]*): (.*)/s.exec(located) ?? [];
  return fields.includes(name) ? { path, message: rest } : { path: '', message };
}

// The texts are English, but numbers and dates follow the browser's region.
const DAY = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeZone: 'UTC' });
const MOMENT = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });
const SPELLINGS: Record<string, string> = {
  api: 'API',
  crm: 'CRM',
  iban: 'IBAN',
  mcp: 'MCP',
  oauth: 'OAuth',
  ok: 'OK',
  organization: 'organisation',
  uris: 'URIs',
  url: 'URL',
  vat: 'VAT',
};

/** For a calendar day, which is the same in every time zone. */
export const day = (date?: string) => date && DAY.format(new Date(date));
export const moment = (instant?: string) => instant && MOMENT.format(new Date(instant));
export const number = (value: number) => value.toLocaleString();
export const money = (amount: number, currency: string) =>
  amount.toLocaleString(undefined, { style: 'currency', currency, maximumFractionDigits: 4 });
export const cents = (amount: number, currency: string) => money(amount / 100, currency);
export const hours = (minutes: number) => `${Math.floor(minutes / 60)}:${String(minutes % 60).padStart(2, '0')} h`;
export const counted = (count: number, noun: string, plural = `${noun}s`) =>
  `${number(count)} ${count === 1 ? noun : plural}`;
export const period = (from?: string, to?: string) => [...new Set([day(from), day(to)])].filter(Boolean).join(' – ');

export function size(bytes: number): string {
  const [value, unit] = bytes < 1e6 ? [Math.ceil(bytes / 1e3), 'kB'] : [Math.round(bytes / 1e5) / 10, 'MB'];
  return `${number(value)} ${unit}`;
}

export const capitalised = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

/** `counterpartIban` and `wrong_door` become `Counterpart IBAN` and `Wrong door`. */
export function words(name: string): string {
  const parts = name.split(/_|(?<=[a-z])(?=[A-Z])/).filter(Boolean);
  return capitalised(parts.map((part) => SPELLINGS[part.toLowerCase()] ?? part.toLowerCase()).join(' '));
}

/** A name as part of an address. */
export function slugOf(name: unknown): string {
  const plain = String(name).normalize('NFKD').replace(/\p{M}/gu, '').replaceAll('ß', 'ss').toLowerCase();
  return (plain.match(/[a-z0-9]+/g) ?? []).join('-').slice(0, 40);
}

// The texts are English, but numbers and dates follow the browser's region.
const DAY = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeZone: 'UTC' });
const MOMENT = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });
const SPELLINGS: Record<string, string> = {
  api: 'API',
  iban: 'IBAN',
  mcp: 'MCP',
  oauth: 'OAuth',
  organization: 'organisation',
  uris: 'URIs',
  url: 'URL',
};

/** For a calendar day, which is the same in every time zone. */
export const day = (date?: string) => date && DAY.format(new Date(date));
export const moment = (instant?: string) => instant && MOMENT.format(new Date(instant));
export const number = (value: number) => value.toLocaleString();
export const money = (amount: number, currency: string) =>
  amount.toLocaleString(undefined, { style: 'currency', currency, maximumFractionDigits: 4 });
export const counted = (count: number, noun: string) => `${number(count)} ${noun}${count === 1 ? '' : 's'}`;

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

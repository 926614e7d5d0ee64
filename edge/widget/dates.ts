// Days are texts such as `2027-03-27`. Nothing here depends on the browser's time zone.

/** The wall-clock reading of a day or a local time, as if it were UTC. */
export const wallClock = (text: string) => new Date(`${text.length > 10 ? text.slice(0, 16) : `${text}T00:00`}Z`);

const dayOf = (milliseconds: number) => new Date(milliseconds).toISOString().slice(0, 10);

export const addDays = (day: string, days: number) => dayOf(+wallClock(day) + days * 86_400_000);

/** From 0 for Monday. */
export const weekdayOf = (day: string) => (wallClock(day).getUTCDay() + 6) % 7;

export const firstOfMonth = (day: string) => `${day.slice(0, 8)}01`;

/** The hours until 05:00 belong to the evening before. */
export const serviceDayOf = (time: string) => dayOf(+wallClock(time) - 5 * 3_600_000);

/** Times of day such as `19:30`, with both ends. The last may lie after midnight. */
export function halfHours(first: string, last: string): string[] {
  const end = +wallClock(`1970-01-0${last < first ? 2 : 1}T${last}`);
  const clocks = [];
  for (let at = +wallClock(`1970-01-01T${first}`); at < end; at += 1_800_000)
    clocks.push(new Date(at).toISOString().slice(11, 16));
  return [...clocks, last];
}

export function formatsFor(locale: string) {
  const format = (options: Intl.DateTimeFormatOptions) => {
    const formatter = new Intl.DateTimeFormat(locale, { timeZone: 'UTC', ...options });
    return (text: string) => formatter.format(wallClock(text));
  };
  const time = { hour: 'numeric', minute: '2-digit' } as const;
  const shortDay = { weekday: 'short', day: 'numeric', month: 'short' } as const;
  return {
    time: format(time),
    day: format({ weekday: 'long', day: 'numeric', month: 'long', year: 'numeric' }),
    shortDay: format(shortDay),
    moment: format({ ...shortDay, ...time }),
    month: format({ month: 'long', year: 'numeric' }),
    shortMonth: format({ month: 'short' }),
    weekday: format({ weekday: 'short' }),
    money: (amount: number, currency: string) => amount.toLocaleString(locale, { style: 'currency', currency }),
  };
}

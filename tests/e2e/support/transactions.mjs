// Seeded, invented German-style bank transactions. Ids rise with the booking date.
const words = (text) => text.split('|');
const SURNAMES = words(
  'Müller|Schmidt|Schneider|Fischer|Weber|Meyer|Wagner|Becker|Schulz|Hoffmann|Schäfer|Koch|Bauer|Richter|Klein|Wolf|Schröder|Neumann|Schwarz|Zimmermann|Braun|Krüger|Hartmann|Lange|Köhler|Weiß|Jäger|Groß|Vogel|Günther',
);
const TRADES = words(
  'Bürobedarf|Logistik|Elektrotechnik|Bäckerei|Steuerberatung|Immobilien|Maschinenbau|Gebäudereinigung|Druckerei|Spedition|Software|Getränkehandel|Autohaus|Sanitär|Versicherungen',
);
const FORMS = words('GmbH|AG|KG|GmbH & Co. KG|e.K.|UG|OHG');
const PURPOSES = words(
  'Rechnung|Abschlag|Miete|Wartung|Lieferung|Gutschrift|Beratung|Lizenzgebühr|Nebenkosten|Leasingrate|Reisekosten|Anzahlung',
);
const CITIES = words('Berlin|München|Köln|Hamburg|Düsseldorf|Nürnberg|Leipzig|Bremen|Lübeck|Würzburg');
const KINDS = words('SEPA-Überweisung|SEPA-Lastschrift|Dauerauftrag|Kartenzahlung');
const PREFIXES = words('RE|RG|INV|AB|GS');

export const ACCOUNTS = words('acc_giro|acc_einkauf|acc_lohn|acc_steuer|acc_karte');
export const DAYS = 1096;
export const day = (offset) => new Date(Date.UTC(2023, 0, 1 + offset)).toISOString().slice(0, 10);

const germanIban = (bban) => `DE${String(98n - (BigInt(`${bban}131400`) % 97n)).padStart(2, '0')}${bban}`;
export const ibanOf = (account) => germanIban(`37040044000000010${ACCOUNTS.indexOf(account)}`);

/** Returns a function giving whole numbers in [0, n), from a 32-bit xorshift. */
export function random(seed) {
  let x = Math.imul(seed, 0x9e3779b1) || 1;
  return (n) => {
    x ^= x << 13;
    x ^= x >>> 17;
    x ^= x << 5;
    return Math.floor(((x >>> 0) / 2 ** 32) * n);
  };
}

export function transactions(count = 100_000, seed = 1) {
  const next = random(seed);
  const pick = (list) => list[next(list.length)];
  const digits = (n) => Array.from({ length: n }, () => next(10)).join('');
  const parties = Array.from({ length: 2000 }, () => {
    const iban = germanIban(digits(18));
    return { name: `${pick(SURNAMES)} ${pick(TRADES)} ${pick(FORMS)}`, iban, number: digits(6), city: pick(CITIES) };
  });
  return Array.from({ length: count }, (_, i) => {
    const party = parties[Math.min(next(2000), next(2000))];
    const date = day(Math.floor((i * DAYS) / count));
    const reference = `${pick(PREFIXES)}-${date.slice(0, 4)}-${digits(6)}`;
    return {
      id: i + 1,
      account_id: pick(ACCOUNTS),
      booking_date: date,
      amount_cents: (next(10) < 7 ? -1 : 1) * (100 + next(10 ** (3 + next(4)))),
      currency: 'EUR',
      kind: pick(KINDS),
      counterparty: party.name,
      iban: party.iban,
      reference,
      purpose: `${pick(PURPOSES)} ${reference} vom ${date.split('-').reverse().join('.')} Kd-Nr. ${party.number} ${party.city}`,
    };
  });
}

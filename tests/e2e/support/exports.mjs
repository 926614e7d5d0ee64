// Writes the rows of transactions.mjs in the other forms in which banks deliver them.
import { crc32, deflateRawSync } from 'node:zlib';
import { ibanOf } from './transactions.mjs';

const decimal = (row) => (row.amount_cents / 100).toFixed(2);
const germanDate = (row) => row.booking_date.split('-').reverse().join('.');

const CSV_COLUMNS = {
  Auftragskonto: (row) => ibanOf(row.account_id),
  Buchungstag: germanDate,
  Buchungstext: (row) => row.kind,
  Name: (row) => row.counterparty,
  IBAN: (row) => row.iban,
  Verwendungszweck: (row) => row.purpose,
  'Betrag (EUR)': (row) => decimal(row).replace('.', ','),
};

/** In Latin-1, the newest row first, with the accounts mixed. */
export function csv(rows, titles = Object.keys(CSV_COLUMNS)) {
  const lines = rows.toReversed().map((row) => titles.map((title) => CSV_COLUMNS[title](row)).join(';'));
  return Buffer.from(`${titles.join(';')}\r\n${lines.join('\r\n')}\r\n`, 'latin1');
}

/** OFX 1, with a statement for each account. */
export function ofx(rows) {
  const transaction = (row) =>
    `<STMTTRN><TRNTYPE>OTHER<DTPOSTED>${row.booking_date.replaceAll('-', '')}<TRNAMT>${decimal(row)}<FITID>${row.id}` +
    `<NAME>${row.counterparty.replaceAll('&', '&amp;')}<MEMO>${row.purpose}</STMTTRN>\n`;
  const statements = [...Map.groupBy(rows, (row) => row.account_id)].map(
    ([account, entries]) =>
      `<STMTRS><CURDEF>EUR<BANKACCTFROM><ACCTID>${ibanOf(account)}</BANKACCTFROM>\n` +
      `<BANKTRANLIST>${entries.map(transaction).join('')}</BANKTRANLIST></STMTRS>\n`,
  );
  return Buffer.from(`OFXHEADER:100\nDATA:OFXSGML\n\n<OFX>${statements.join('')}</OFX>\n`);
}

function little(value, bytes) {
  const buffer = Buffer.alloc(8);
  buffer.writeBigUInt64LE(BigInt(value));
  return buffer.subarray(0, bytes);
}

/** A zip archive of these files, packed with Deflate. */
export function zip(files, level = 6) {
  const contents = [];
  const directory = [];
  let offset = 0;
  for (const [index, file] of files.entries()) {
    const name = Buffer.from(`statement-${index + 1}.xml`);
    const packed = deflateRawSync(file, { level });
    const sizes = [crc32(file), packed.length, file.length, name.length].map((value) => little(value, 4));
    const facts = Buffer.concat([little(20, 4), little(8, 6), ...sizes]);
    directory.push(
      Buffer.concat([little(0x02014b50, 4), little(20, 2), facts, Buffer.alloc(10), little(offset, 4), name]),
    );
    contents.push(Buffer.concat([little(0x04034b50, 4), facts, name, packed]));
    offset += contents.at(-1).length;
  }
  const listing = Buffer.concat(directory);
  const count = little(files.length, 2);
  const end = [little(0x06054b50, 8), count, count, little(listing.length, 4), little(offset, 6)];
  return Buffer.concat([...contents, listing, ...end]);
}

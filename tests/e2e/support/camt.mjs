// Writes the rows of transactions.mjs as a bank would deliver them.
import { ibanOf } from './transactions.mjs';

const escape = (text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');

function entry(row) {
  const [direction, party] = row.amount_cents < 0 ? ['DBIT', 'Cdtr'] : ['CRDT', 'Dbtr'];
  return (
    `<Ntry><Amt Ccy="${row.currency}">${(Math.abs(row.amount_cents) / 100).toFixed(2)}</Amt>` +
    `<CdtDbtInd>${direction}</CdtDbtInd><Sts>BOOK</Sts>` +
    `<BookgDt><Dt>${row.booking_date}</Dt></BookgDt><ValDt><Dt>${row.booking_date}</Dt></ValDt>` +
    `<NtryDtls><TxDtls><Refs><EndToEndId>${row.reference}</EndToEndId></Refs>` +
    `<RltdPties><${party}><Nm>${escape(row.counterparty)}</Nm></${party}>` +
    `<${party}Acct><Id><IBAN>${row.iban}</IBAN></Id></${party}Acct></RltdPties>` +
    `<RmtInf><Ustrd>${escape(row.purpose)}</Ustrd></RmtInf></TxDtls></NtryDtls>` +
    `<AddtlNtryInf>${row.kind}</AddtlNtryInf></Ntry>\n`
  );
}

/** One CAMT.053 file, with a statement for each account. */
export function camt(rows) {
  const statements = [...Map.groupBy(rows, (row) => row.account_id)].map(
    ([account, entries]) =>
      `<Stmt><Id>${account}</Id><Acct><Id><IBAN>${ibanOf(account)}</IBAN></Id><Ccy>EUR</Ccy></Acct>\n` +
      `${entries.map(entry).join('')}</Stmt>\n`,
  );
  return Buffer.from(
    '<?xml version="1.0" encoding="UTF-8"?>\n<Document xmlns="urn:iso:std:iso:20022:tech:xsd:camt.053.001.02">' +
      `<BkToCstmrStmt><GrpHdr><MsgId>generated</MsgId></GrpHdr>\n${statements.join('')}</BkToCstmrStmt></Document>\n`,
  );
}

/** Consecutive periods, as files of `size` rows. */
export function* camtFiles(rows, size) {
  for (let first = 0; first < rows.length; first += size) yield camt(rows.slice(first, first + size));
}

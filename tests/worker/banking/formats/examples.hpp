#pragma once

#include <string_view>

// Two invented statements of the bakery Krüger, each with a credit and a direct debit.
namespace portico::banking::test {

constexpr std::string_view bakery_mt940 = R"(:20:STARTUMS
:25:37040044/0532013000
:28C:7/1
:60F:C260301EUR1000,
:61:2603030302CR238,NTRFNONREF//77001
:86:166?00GUTSCHRIFT?109310?20EREF+NOTPROVIDED?21SVWZ+Brötchen RE
-2026-10?2242 danke?30BYLADEM1001?31DE02120300000000202051?32Café
 Müller am Markt Inhabe?33rin Eva Müller
:61:260304D59,9NDDTKREF+
:86:105?00LASTSCHRIFT?20EREF+STROM-0326 KREF+LAUF-9 MR?21EF+M-17 C
RED+DE98ZZZ09999?22999999 PURP+ELEC SVWZ+Ab?23schlag?32Stadtwerke
:62F:C260304EUR1178,1
-
)";

constexpr std::string_view bakery_camt = R"(<?xml version="1.0" encoding="UTF-8"?>
<Document xmlns="urn:iso:std:iso:20022:tech:xsd:camt.053.001.02">
<BkToCstmrStmt><GrpHdr><MsgId>1</MsgId></GrpHdr>
<Stmt>
<Acct><Id><IBAN>DE89370400440532013000</IBAN></Id><Tp><Cd>CACC</Cd></Tp><Ccy>EUR</Ccy><Nm>Laden</Nm>
  <Ownr><Nm>Bäckerei Krüger</Nm></Ownr><Svcr><FinInstnId><BIC>COBADEFFXXX</BIC><Nm>Hausbank</Nm></FinInstnId></Svcr></Acct>
<Bal><Tp><CdOrPrtry><Cd>PRCD</Cd></CdOrPrtry></Tp><Amt Ccy="EUR">100.00</Amt><CdtDbtInd>DBIT</CdtDbtInd>
  <Dt><Dt>2026-03-01</Dt></Dt></Bal>
<Bal><Tp><CdOrPrtry><Cd>CLBD</Cd></CdOrPrtry></Tp><Amt Ccy="EUR">78.10</Amt><CdtDbtInd>CRDT</CdtDbtInd>
  <Dt><Dt>2026-03-04</Dt></Dt></Bal>
<Ntry>
  <Amt Ccy="EUR">238.00</Amt>
  <CdtDbtInd>CRDT</CdtDbtInd>
  <Sts>BOOK</Sts>
  <BookgDt><Dt>2026-03-02</Dt></BookgDt><ValDt><Dt>2026-03-03</Dt></ValDt>
  <NtryDtls><TxDtls><Refs><EndToEndId>NOTPROVIDED</EndToEndId></Refs>
    <RltdPties><Dbtr><Nm>Café Müller</Nm></Dbtr><DbtrAcct><Id><IBAN>DE02120300000000202051</IBAN></Id></DbtrAcct>
      <Cdtr><Nm>Bäckerei Krüger</Nm></Cdtr></RltdPties>
    <RltdAgts><DbtrAgt><FinInstnId><BIC>BYLADEM1001</BIC></FinInstnId></DbtrAgt></RltdAgts>
    <RmtInf><Ustrd>Brötchen &amp; Brot</Ustrd><Ustrd>RE-2026-1042</Ustrd></RmtInf></TxDtls></NtryDtls>
  <AddtlNtryInf>Gutschrift</AddtlNtryInf>
</Ntry>
<Ntry><Amt Ccy="EUR">59.9</Amt><CdtDbtInd>DBIT</CdtDbtInd><Sts>BOOK</Sts><BookgDt><Dt>2026-03-04</Dt></BookgDt>
  <BkTxCd><Domn><Cd>PMNT</Cd><Fmly><Cd>RDDT</Cd><SubFmlyCd>ESDD</SubFmlyCd></Fmly></Domn></BkTxCd>
  <NtryDtls><TxDtls><Refs><PmtInfId>LAUF-9</PmtInfId><EndToEndId>STROM-0326</EndToEndId><MndtId>M-17</MndtId></Refs>
    <RltdPties><Cdtr><Nm>Stadtwerke</Nm><Id><PrvtId><Othr><Id>DE98ZZZ09999999999</Id></Othr></PrvtId></Id></Cdtr></RltdPties>
    <Purp><Cd>ELEC</Cd></Purp><RmtInf><Ustrd>Abschlag</Ustrd></RmtInf></TxDtls></NtryDtls></Ntry>
</Stmt></BkToCstmrStmt></Document>
)";

constexpr std::string_view bakery_csv = R"(IBAN;DE89 3704 0044 0532 0130 00
Anfangssaldo;1.000,00 EUR
Kontostand vom 25.03.2026:;1.178,10 EUR

Buchungstag;Valuta;Auftraggeber/Empfänger;IBAN;Buchungstext;Verwendungszweck;Betrag;Währung
02.03.2026;03.03.2026;Café Müller;DE02120300000000202051;Gutschrift;Brötchen RE-2026-1042 danke;238,00;EUR
25.03.2026;25.03.2026;Mühle Jäger;;Lastschrift;Mehl;-59,90;EUR
)";

constexpr std::string_view bakery_ofx = R"(OFXHEADER:100
DATA:OFXSGML

<OFX><BANKMSGSRSV1><STMTTRNRS><STMTRS><CURDEF>EUR
<BANKACCTFROM><BANKID>37040044<ACCTID>0532013000<ACCTTYPE>SAVINGS</BANKACCTFROM>
<BANKTRANLIST>
<STMTTRN><TRNTYPE>CREDIT<DTPOSTED>20260302233000.000[-5:EST]<DTAVAIL>20260303<TRNAMT>+238.00<FITID>1
<NAME>Café Müller<MEMO>Brötchen RE-2026-1042 danke</STMTTRN>
<STMTTRN><TRNTYPE>DEBIT<DTPOSTED>20260305<TRNAMT>-59,9<FITID>1<NAME>Mehl &amp; Korn<MEMO>A&B < 5 kg</STMTTRN>
</BANKTRANLIST>
<LEDGERBAL><BALAMT>1178.10<DTASOF>20260305</LEDGERBAL><AVAILBAL><BALAMT>9<DTASOF>20260305</AVAILBAL>
</STMTRS></STMTTRNRS></BANKMSGSRSV1></OFX>
)";

}  // namespace portico::banking::test

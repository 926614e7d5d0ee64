#include <doctest/doctest.h>

#include "tests/worker/banking/formats/examples.hpp"
#include "tests/worker/banking/formats/reading.hpp"

namespace portico::banking::test {
namespace {

Reading report_with(std::string_view content) {
  return Reading(
      concat("<Document><BkToCstmrAcctRpt><Rpt><Acct><Id><Othr><Id>ch93 0076 2011 6238 5295 7</Id></Othr></Id></Acct>",
             content, "</Rpt></BkToCstmrAcctRpt></Document>"));
}

std::string debit(std::string_view content, std::string_view status = "BOOK") {
  return concat("<Ntry><Amt Ccy='CHF'>30</Amt><CdtDbtInd>DBIT</CdtDbtInd><Sts><Cd>", status,
                "</Cd></Sts><BookgDt><DtTm>2026-03-01T00:30:00+02:00</DtTm></BookgDt>", content, "</Ntry>");
}

std::string payment(std::string_view content) { return concat("<NtryDtls><TxDtls>", content, "</TxDtls></NtryDtls>"); }

std::string purpose_of(std::string_view remittance) {
  return report_with(debit(payment(concat("<RmtInf>", remittance, "</RmtInf>")))).at(0).details.purpose;
}

std::string error_with(std::string_view from, std::string_view to) {
  return Reading(replaced(bakery_camt, from, to)).error;
}

TEST_CASE("The baker's CAMT.053 gives her account, its balances and each payment's other side") {
  const Reading reading(bakery_camt);
  CHECK(reading.statement().format == Format::camt053);
  CHECK(reading.statement().account.type == AccountType::checking);
  CHECK(reading.summary() ==
        "DE89370400440532013000|||COBADEFFXXX|Hausbank|Laden|Bäckerei Krüger|2026-03-01 -10000EUR|2026-03-04 7810EUR|\n"
        "2026-03-02|2026-03-03|23800|EUR|Café Müller|DE02120300000000202051|BYLADEM1001||||"
        "Gutschrift|Brötchen & Brot RE-2026-1042||||0||\n"
        "2026-03-04|2026-03-04|-5990|EUR|Stadtwerke||||DE98ZZZ09999999999|M-17|"
        "PMNT/RDDT/ESDD|Abschlag|STROM-0326|LAUF-9|ELEC|0||\n");
}

TEST_CASE("An intraday report gives its booked entries, on the day that the bank wrote") {
  const auto reading = report_with(debit("", "PDNG") + debit("") + debit("", "INFO"));
  CHECK(reading.statement().format == Format::camt052);
  CHECK(reading.statement().account.iban == "CH9300762011623852957");
  CHECK(reading.amounts() == Amounts{-3000});
  CHECK(reading.pending == 2);
  CHECK(to_text(reading.at(0).booking_date) == "2026-03-01");
  CHECK(to_text(Reading(replaced(bakery_camt, "03-03", "02-30")).at(0).value_date) == "2026-02-28");
}

TEST_CASE("Only booked balances count, and an interim one closes a report") {
  CHECK(!Reading(replaced(bakery_camt, "CLBD", "CLAV")).statement().closing);
  const Reading interim(replaced(replaced(bakery_camt, "CLBD", "ITBD"), "PRCD", "ITBD"));
  CHECK(interim.summary() == Reading(bakery_camt).summary());
}

TEST_CASE("A returned direct debit is negative by its mark alone, and names the customer, not the holder") {
  const Entry entry =
      report_with(debit("<RvslInd>true</RvslInd>" +
                        payment("<RltdPties><Dbtr><Pty><Nm>Pia</Nm></Pty></"
                                "Dbtr><CdtrAcct><Id><IBAN>CH9300762011623852957</IBAN></Id></CdtrAcct></RltdPties>")))
          .at(0);
  CHECK(entry.amount == -3000);
  CHECK(entry.details.reversal);
  CHECK(entry.counterpart.name == "Pia");
}

TEST_CASE("A payroll of thousands is one entry, with each salary as a part") {
  const std::string salary = concat(
      "<TxDtls><AmtDtls><TxAmt><Amt "
      "Ccy='CHF'>0.01</Amt></TxAmt></AmtDtls><RltdPties><Cdtr><Nm>Pia</Nm></Cdtr></RltdPties>",
      "<RmtInf><Ustrd>Lohn</Ustrd></RmtInf>", repeated(" ", 200), "</TxDtls>");
  const auto reading =
      report_with(debit("<NtryDtls>" + repeated(salary, 3000) + "</NtryDtls><AddtlNtryInf>Löhne</AddtlNtryInf>"));
  CHECK(reading.amounts() == Amounts{-3000});
  CHECK(reading.at(0).details.purpose == "Löhne");
  CHECK(reading.at(0).counterpart.name == "");
  CHECK(reading.at(0).details.parts.size() == 3000);
  CHECK(reading.summary().ends_with("part|-1|Pia||Lohn||\n"));
}

TEST_CASE("Invoice numbers stay searchable wherever the bank puts them") {
  CHECK(purpose_of("<Ustrd>Danke</Ustrd><Strd><RfrdDocInf><Nb>RE-17</Nb></"
                   "RfrdDocInf><CdtrRefInf><Ref>RF18539007547034</Ref></CdtrRefInf>"
                   "<AddtlRmtInf>März</AddtlRmtInf></Strd>") == "Danke RE-17 RF18539007547034 März");
  CHECK(purpose_of("<Ustrd>" + repeated("ä", 134) + " RE-10</Ustrd><Ustrd>42</Ustrd>").ends_with(" RE-1042"));
  CHECK(report_with(debit(payment("<AddtlTxInf>RE-18</AddtlTxInf>"))).at(0).details.purpose == "RE-18");
}

TEST_CASE("A card payment abroad keeps its original amount") {
  const Entry entry =
      report_with(debit(payment("<AmtDtls><InstdAmt><Amt Ccy='JPY'>5000</Amt></InstdAmt></AmtDtls>"))).at(0);
  CHECK(entry.details.original.value_or(ForeignAmount()).minor == -5000);
}

TEST_CASE("Any character reference leaves valid text") {
  CHECK(purpose_of("<Ustrd>&#228;&#xE4;&#0;&#xD83D;&#99999999999;&#10;A&B &nbsp;</Ustrd>") ==
        "ää\uFFFD\uFFFD\uFFFD A&B &nbsp;");
  CHECK(error_with("238.00", "2&#0;38.00").starts_with("line 12: "));
}

TEST_CASE("Prefixes, comments, CDATA and envelopes change nothing") {
  const std::string expected = Reading(bakery_camt).summary();
  const std::string_view document = bakery_camt.substr(bakery_camt.find("<Document"));
  CHECK(Reading(replaced(replaced(document, "<", "<c:"), "<c:/", "</c:")).summary() == expected);
  CHECK(Reading(replaced(document, "<Ntry>", "<!-- <Ntry> ' --><?note </Stmt> ?><Ntry note='a>b'>")).summary() ==
        expected);
  CHECK(Reading(replaced(document, "238.00", "2<!-- </Amt> -->3<![CDATA[8.00]]>")).summary() == expected);
  CHECK(Reading(concat("<Envelope><AppHdr/>", document, "</Envelope>")).summary() == expected);
  CHECK(purpose_of("<Ustrd><![CDATA[</Ntry> &amp;]]></Ustrd>") == "</Ntry> &amp;");
}

TEST_CASE("A damaged CAMT entry rejects the file, naming the line") {
  for (const std::string_view amount : {"", "2.38E2", "1,000", "1,238.00", "238.001", "-238.00", "238 EUR"}) {
    CAPTURE(amount);
    CHECK(error_with("238.00", amount).starts_with("line 1"));
  }
  CHECK(error_with("238.00", "23B") == "line 12: \"23B\" is not an amount in EUR; expected a number such as 1234.50");
  CHECK(error_with("  <CdtDbtInd>CRDT", "<CdtDbtInd>H").starts_with("line 13: the debit/credit mark"));
  CHECK(error_with("  <Sts>BOOK", "<Sts>RJCT").starts_with("line 14: the status"));
  CHECK(error_with("2026-03-02", "02.03.2026").starts_with("line 15: \"02.03.2026\" is not a date"));
  CHECK(error_with("<BookgDt><Dt>2026-03-04</Dt></BookgDt>", "").starts_with("line 23: the entry has neither"));
  CHECK(error_with("Müller</Nm>", "Müller").starts_with("line 17: the XML is malformed"));
  CHECK(error_with("\"EUR\">238", "EUR>238").starts_with("line 12: the XML is malformed"));
}

TEST_CASE("XML beyond the limits is refused") {
  CHECK(error_with("<Document", "<!DOCTYPE d [<!ENTITY a 'b'>]><Document") ==
        "line 2: XML with a DOCTYPE or entity declarations is not accepted");
  CHECK(error_with("<Stmt>", repeated("<a>", 70)) == "line 4: the XML is nested more than 64 levels deep");
  CHECK(error_with("Abschlag", repeated("x", 40'000)).ends_with("is longer than 32 KB"));
  CHECK(error_with("Abschlag", repeated("x", 1'200'000)) == "line 25: an XML element or comment is larger than 1 MB");
}

}  // namespace
}  // namespace portico::banking::test

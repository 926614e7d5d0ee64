#include <doctest/doctest.h>

#include "tests/worker/banking/formats/examples.hpp"
#include "tests/worker/banking/formats/reading.hpp"

namespace portico::banking::test {
namespace {

TEST_CASE("An OFX 1 statement gives its account, balance and payments") {
  const Reading reading(bakery_ofx);
  CHECK(reading.summary() ==
        "|0532013000|37040044||||||2026-03-05 117810EUR|\n"
        "2026-03-02|2026-03-03|23800|EUR|Café Müller||||||CREDIT|Brötchen RE-2026-1042 danke||||0||\n"
        "2026-03-05|2026-03-05|-5990|EUR|Mehl & Korn||||||DEBIT|A&B < 5 kg||||0||\n");
  CHECK(reading.statement().account.type == AccountType::savings);
}

TEST_CASE("An OFX 2 card statement keeps currencies apart and leaves pending payments out") {
  const Reading reading(R"(<?xml version="1.0"?><?OFX OFXHEADER="200"?><!-- <STMTRS> -->
<OFX><CCSTMTRS><CURDEF>USD</CURDEF><CCACCTFROM><ACCTID>4111</ACCTID></CCACCTFROM><BANKTRANLIST>
<STMTTRN><DTPOSTED>20260302</DTPOSTED><TRNAMT>-1.50</TRNAMT><PAYEE><NAME>J&#228;ger &#x20AC;</NAME></PAYEE>
  <MEMO><![CDATA[<b>&amp;]]></MEMO><ORIGCURRENCY><CURRATE>1.1</CURRATE><CURSYM>EUR</CURSYM></ORIGCURRENCY></STMTTRN>
<STMTTRN><DTPOSTED>20260303</DTPOSTED><TRNAMT>-700</TRNAMT><MEMO/><CURRENCY><CURSYM>JPY</CURSYM></CURRENCY></STMTTRN>
</BANKTRANLIST><BANKTRANLISTP><STMTTRNP><TRNAMT>-9</TRNAMT></STMTTRNP></BANKTRANLISTP></CCSTMTRS></OFX>)");
  CHECK(reading.amounts() == Amounts{-150, -700});
  CHECK(reading.at(0).counterpart.name == "Jäger €");
  CHECK(reading.at(0).details.purpose == "<b>&amp;");
  CHECK(reading.at(0).currency.code() == "USD");
  CHECK(reading.at(1).currency.code() == "JPY");
  CHECK(reading.pending == 1);
  CHECK(reading.statement().account.type == AccountType::credit_card);
}

TEST_CASE("A faulty OFX file is refused with its line") {
  const auto error_with = [](std::string_view from, std::string_view to) {
    return Reading(replaced(bakery_ofx, from, to)).error;
  };
  CHECK(error_with("-59,9", "-1,000").starts_with("line 9: TRNAMT \"-1,000\" is not an exact amount"));
  CHECK(error_with("<DTPOSTED>20260305", "") == "line 9: this STMTTRN has no DTPOSTED");
  CHECK(error_with("danke</STMTTRN>", "danke").starts_with("line 7: this STMTTRN does not end"));
  CHECK(error_with("<STMTTRN><TRNTYPE>DEBIT", "") == "line 9: this TRNAMT is outside any STMTTRN");
  CHECK(error_with("<OFX>", "<!DOCTYPE a [<!ENTITY b 'c'>]><OFX>").starts_with("line 4: DOCTYPE"));
  CHECK(error_with("danke", repeated("x", 40'000)) == "line 8: a text is longer than 32 KB");
}

}  // namespace
}  // namespace portico::banking::test

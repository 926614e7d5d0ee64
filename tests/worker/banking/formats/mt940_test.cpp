#include <doctest/doctest.h>

#include "tests/worker/banking/formats/examples.hpp"
#include "tests/worker/banking/formats/reading.hpp"

namespace portico::banking::test {
namespace {

// The fields start on line 4.
Reading statement_with(std::string_view fields) {
  return Reading(concat(":20:X\n:25:1\n:60F:C260101EUR0,\n", fields, "\n:62F:C260101EUR0,\n"));
}

Entry credit_with(std::string_view narrative) {
  return statement_with(concat(":61:260102C1,NTRF\n:86:", narrative)).at(0);
}

std::string account_in(std::string_view field) {
  const auto account = Reading(replaced(bakery_mt940, "37040044/0532013000", field)).statement().account;
  return concat(account.iban, '|', account.number, '|', account.bank_code, '|', account.bic);
}

TEST_CASE("The baker's MT940 gives each payment whole, although the bank wrapped it inside words and keywords") {
  const Reading reading(bakery_mt940);
  CHECK(reading.statement().format == Format::mt940);
  CHECK(
      reading.summary() ==
      "|0532013000|37040044|||||2026-03-01 100000EUR|2026-03-04 117810EUR|\n"
      "2026-03-02|2026-03-03|23800|EUR|Café Müller am Markt Inhaberin Eva Müller|DE02120300000000202051|BYLADEM1001||||"
      "GUTSCHRIFT|Brötchen RE-2026-1042 danke||||0||\n"
      "2026-03-04|2026-03-04|-5990|EUR|Stadtwerke||||DE98ZZZ09999999999|M-17|"
      "LASTSCHRIFT|Abschlag|STROM-0326|LAUF-9|ELEC|0||\n");
}

TEST_CASE("A reversed credit takes money away, and a reversed debit brings it back") {
  const auto reading =
      statement_with(":61:260102RC1,NRTI\n:61:260102RDR2,NRTI\n:61:260102CR3,NTRF\n:61:260102DR4,NTRF");
  CHECK(reading.amounts() == Amounts{-100, 200, 300, -400});
  CHECK(reading.at(1).details.reversal);
  CHECK(!reading.at(2).details.reversal);
}

TEST_CASE("Amounts are read as different banks spell them") {
  CHECK(statement_with(
            ":61:260102C000000000025,50N102\n:61:260102C7NTRF\n:61:260102    C1,5 NOV NONREF\n:61:260102C2.25S   X")
            .amounts() == Amounts{2550, 700, 150, 225});
  CHECK(Reading(":25:1\n:60F:C260101JPY0,\n:61:260102C1500,NTRF\n:62F:C260102JPY1500,").amounts() == Amounts{1500});
}

TEST_CASE("Bookings around New Year and on 30 February land on the right day") {
  const auto reading =
      statement_with(":61:2512310102D1,NCHG\n:61:2601021230D1,NCHG\n:61:2602300302D1,NCHG\n:61:2402300230D1,NCHG");
  CHECK(to_text(reading.at(0).booking_date) == "2026-01-02");
  CHECK(to_text(reading.at(1).booking_date) == "2025-12-30");
  CHECK(to_text(reading.at(2).value_date) == "2026-02-28");
  CHECK(to_text(reading.at(3).booking_date) == "2024-02-29");
}

TEST_CASE("The account is recognised however the bank names it") {
  CHECK(account_in("DE89 3704 0044 0532 0130 00") == "DE89370400440532013000|||");
  CHECK(account_in("/NL91ABNA0417164300EUR") == "NL91ABNA0417164300|||");
  CHECK(account_in("37040044/532013000 EUR") == "|532013000|37040044|");
  CHECK(account_in("COBADEFFXXX/532013000/EUR") == "|532013000||COBADEFFXXX");
  CHECK(account_in("BCEELULL/LU280019400644750000") == "LU280019400644750000|||BCEELULL");
  CHECK(account_in("MU17BOMM0101101030300200000EUR") == "MU17BOMM0101101030300200000EUR|||");
}

TEST_CASE("A payer's text may look like the format without being taken for it") {
  CHECK(credit_with("166?20SVWZ+Karte 2026-01-02T16\n:20:05 Kasse?211\n-\n7").details.purpose ==
        "Karte 2026-01-02T16:20:05 Kasse1-7");
  CHECK(credit_with("166?20SVWZ+stimmt das?50 Euro a@@b").details.purpose == "stimmt das?50 Euro a@@b");
  CHECK(credit_with("166?20SVWZ+x IBAN+DE11?31DE22").counterpart.iban == "DE22");
  CHECK(credit_with("166?20SVWZ+Miete \n?21Januar").details.purpose == "Miete Januar");
}

TEST_CASE("Dutch banks' keywords give the counterpart and the purpose") {
  const Entry listed = credit_with(
      "/TRTP/SEPA OVERBOEKING/IBAN/NL91ABNA0417164300/BIC/ABNANL2A/NA\nME/J Smit/REMI/Factuur 26/17/EREF/NOTPROVIDED");
  CHECK(listed.details.type == "SEPA OVERBOEKING");
  CHECK(listed.counterpart.name == "J Smit");
  CHECK(listed.counterpart.iban == "NL91ABNA0417164300");
  CHECK(listed.details.purpose == "Factuur 26/17");
  CHECK(listed.details.end_to_end_reference == "");

  const Entry combined = credit_with("/EREF/E-1//CNTP/NL91ABNA0417164300/ABNANL2A/J Smit///REMI/USTD//Factuur 17/");
  CHECK(combined.counterpart.name == "J Smit");
  CHECK(combined.counterpart.bic == "ABNANL2A");
  CHECK(combined.details.purpose == "Factuur 17");
  CHECK(combined.details.end_to_end_reference == "E-1");

  const Entry sides =
      statement_with(":61:260102C1,N541EREF\nNL91ABNA0417164300\n:86:/BENM//NAME/Wij/ORDP//NAME/J Smit/REMI/Huur")
          .at(0);
  CHECK(sides.counterpart.name == "J Smit");
  CHECK(sides.counterpart.iban == "NL91ABNA0417164300");
}

TEST_CASE("Polish subfields, Swiss prose and non-SWIFT fields stay readable") {
  const Entry polish =
      credit_with("020\n:86:020~00PRZELEW~20Faktura 1~217/26\n~310000071219~32Żabka~38PL61109010140000071219812874");
  CHECK(polish.details.purpose == "Faktura 17/26");
  CHECK(polish.counterpart.name == "Żabka");
  CHECK(polish.counterpart.iban == "PL61109010140000071219812874");

  const Entry swiss =
      credit_with("GUTSCHRIFT\nAUFTRAGGEBER: Anna Meier MITTEILUNGEN: BESTEN DANK, RECHNUNG 2026\n17 NAAM: X");
  CHECK(swiss.details.purpose ==
        "GUTSCHRIFT AUFTRAGGEBER: Anna Meier MITTEILUNGEN: BESTEN DANK, RECHNUNG 202617 NAAM: X");
  CHECK(swiss.counterpart.name == "Anna Meier");

  const Entry non_swift = statement_with(":61:260102C1,S051\n:NS:01Rechnung\n0217\n15Anna Meier\n17Gutschrift").at(0);
  CHECK(non_swift.details.purpose == "Rechnung 17");
  CHECK(non_swift.counterpart.name == "Anna Meier");
}

TEST_CASE("A payment made in dollars keeps its original amount") {
  const auto original =
      statement_with(":61:260102D92,NTRF\n/OCMT/USD100,/").at(0).details.original.value_or(ForeignAmount());
  CHECK(original.minor == -10000);
  CHECK(original.currency.code() == "USD");
}

TEST_CASE("The bank's notice after the closing balance is not the last entry's purpose") {
  CHECK(Reading(replaced(bakery_mt940, "\n-\n", "\n:86:Neue Preise\nab April\n")).summary() ==
        Reading(bakery_mt940).summary());
}

TEST_CASE("A damaged MT940 entry rejects the file, naming the line") {
  for (const std::string_view entry :
       {"260102C1O,00NTRF", "260102C1.234,56NTRF", "260102C1.000NTRF", "260102C1 234,56NTRF", "260102C1,005NTRF",
        "260102C12,3x5NTRF", "260102C-5,NTRF", "260102CNTRF", "260102C99999999999999,NTRF", "260102X5,NTRF",
        "2601025,NTRF", "261302C5,NTRF", "260132C5,NTRF", "2601021302C5,NTRF", "20260102C5,NTRF", ""}) {
    CAPTURE(entry);
    CHECK(statement_with(concat(":61:", entry)).error.starts_with("line 4: "));
  }
  CHECK(statement_with(":61:260102X5,NTRF").error == "line 4: the debit/credit mark is \"X\"; expected C, D, RC or RD");
  CHECK(statement_with("61:260102C5,NTRF").error.starts_with("line 4: expected an entry"));
  CHECK(statement_with(":60F:C260101EUR0,").error.starts_with("line 4: a statement starts before"));
}

TEST_CASE("Endless MT940 lines and texts are refused") {
  CHECK(statement_with(repeated("x", 40'000)).error == "line 4: the line is longer than 32 KB");
  CHECK(statement_with(":61:260102C1,NTRF\n:86:" + repeated("0123456789\n", 4000))
            .error.ends_with("text is longer than 32 KB"));
}

}  // namespace
}  // namespace portico::banking::test

#include <doctest/doctest.h>

#include "shared/text/ascii.hpp"
#include "tests/worker/banking/formats/examples.hpp"
#include "tests/worker/banking/formats/reading.hpp"

namespace portico::banking::test {
namespace {

std::string with_amounts(std::string_view first, std::string_view second = "1,00") {
  return concat("Datum;Text;Betrag (EUR)\n02.03.2026;a;", first, "\n03.03.2026;b;", second, '\n');
}

std::string with_dates(std::string_view first, std::string_view second) {
  return concat("Datum;Text;Betrag (EUR)\n", first, ";a;-1,00\n", second, ";b;2,00\n");
}

std::string describe(const Entry& entry) {
  return concat(to_text(entry.booking_date), '|', entry.amount, '|', entry.counterpart.name, '|',
                entry.details.purpose);
}

TEST_CASE("A CSV export gives its account, balances and payments") {
  const Reading reading(bakery_csv);
  CHECK(reading.summary() ==
        "DE89370400440532013000|||||||2026-03-02 100000EUR|2026-03-25 117810EUR|\n"
        "2026-03-02|2026-03-03|23800|EUR|Café Müller|DE02120300000000202051|||||Gutschrift|Brötchen RE-2026-1042 "
        "danke||||0||\n"
        "2026-03-25|2026-03-25|-5990|EUR|Mühle Jäger||||||Lastschrift|Mehl||||0||\n");
  CHECK(reading.warnings.empty());
}

TEST_CASE("A CSV export means the same after a spreadsheet has saved it") {
  const std::string expected = Reading(bakery_csv).summary();
  const std::string points = replaced(replaced(replaced(bakery_csv, "1.000", "1000"), "1.178", "1178"), ",", ".");
  for (const std::string& variant :
       {replaced(bakery_csv, ";", "\t"), replaced(bakery_csv, ";", "|"), replaced(points, ";", ","),
        replaced(bakery_csv, "\n", ";;\n;;;\n"), replaced(bakery_csv, ";", " ; "), concat("sep=;\n", bakery_csv),
        concat('"', replaced(replaced(bakery_csv, ";", "\";\""), "\n", "\"\n\""), '"'),
        replaced(bakery_csv, "Betrag;Währung", "BETRAG;WAEHRUNG"), replaced(bakery_csv, ".03.2026", "/3/26"),
        concat(bakery_csv, "Summe;;;;;;178,10;\n")}) {
    CAPTURE(variant);
    CHECK(Reading(variant).summary() == expected);
  }
}

TEST_CASE("Each bank's layout gives the same payment") {
  for (const std::string_view file : {
           "Buchungsdatum;Status;Zahlungspflichtige*r;Zahlungsempfänger*in;Verwendungszweck;Betrag (€)\n"
           "02.03.26;Gebucht;Ich;Jäger;RE-1042;-1.200 €\n03.03.26;Vorgemerkt;Ich;X;Y;-1,00 €\n"
           "03.03.26;Gebucht;X;Ich;Y;0,01\n",
           "Buchungstag;Wertstellung (Valuta);Vorgang;Buchungstext;Umsatz in EUR;\noffen;--;Karte;X;-1,00;\n"
           "02.03.2026;02.03.2026;Übertrag;Empfänger: JägerKto/IBAN: 12 BLZ/BIC: 3 Buchungstext: RE-1042;-1.200,00;\n",
           "Buchungstag;Wert;Begünstigter / Auftraggeber;Verwendungszweck;Betrag;Soll;Haben;Währung\n"
           "2.3.2026;2.3.2026;Jäger;RE-1042;7,00;-1.200,00;;EUR\nKontostand;9.3.2026;;;5,00;EUR\n",
           "Buchungstag;Empfänger/Zahlungspflichtiger;Vorgang/Verwendungszweck;Umsatz; \n"
           "02.03.2026;Jäger;\"Überweisung\nRE-1042\";1.200,00;S\n",
           "Buchung;Auftraggeber/Empfänger;Verwendungszweck;Saldo;Währung;Betrag;Währung\n"
           "02.03.2026;Jäger;RE-1042;5,00;EUR;-1.200,00;EUR\n",
           "Buchungstag;Beguenstigter/Zahlungspflichtiger;Verwendungszweck;Betrag\n"
           "02.03.26;Jäger;EREF+4711SVWZ+RE-1042;-1200\n",
           "Completed Date,Name,Description,Amount,Fee,Currency,State\n"
           "2026-03-02 9:15:02,Jäger,RE-1042,-1199.50,0.50,EUR,COMPLETED\n",
           "Date,Payee,Memo,Debit,Credit\n\"Mar 2, 2026\",Jäger,RE-1042,\"1,200.00\",0.00\n",
       }) {
    const Reading reading(file);
    CAPTURE(file);
    CHECK(reading.error == "");
    CHECK(describe(reading.at(0)) == "2026-03-02|-120000|Jäger|RE-1042");
    CHECK(reading.pending == (file.contains("offen") || file.contains("Vorgemerkt") ? 1 : 0));
  }
}

TEST_CASE("An invoice number that the bank wrapped is whole again") {
  CHECK(Reading("Datum;Betrag;VWZ2;VWZ1;VWZ3\n02.03.2026;1,00;6-1042;Für Ihre Rechnung Nr RE-202;danke\n")
            .at(0)
            .details.purpose == "Für Ihre Rechnung Nr RE-2026-1042 danke");
}

TEST_CASE("An amount is read however it is spelt") {
  for (const std::string_view spelling :
       {"-1.234,50", "-1,234.5", "-1234,5", "1.234,50-", "(1,234.50)", "−1 234,50", "-1\u00A0234,50 €", "EUR -1'234.50",
        "-€1,234.50", "1.234,50 S", "-1.2345E+03", "-1234.5000"}) {
    CAPTURE(spelling);
    CHECK(Reading(with_amounts(spelling)).amounts() == Amounts{-123450, 100});
  }
  for (const std::string_view spelling :
       {"", "n/a", "ca. 12,00", "12,345", "1.23.456,00", "1 2", "--1", "1,2,3", "1.23457E+11", "12,5 kg"}) {
    CAPTURE(spelling);
    CHECK(Reading(with_amounts(spelling)).error.starts_with("line 2: "));
  }
}

TEST_CASE("A date is read however it is spelt") {
  for (const std::string_view spelling : {"2.3.26", "2026-03-02T23:30:00+01:00", "2026/03/02", "20260302",
                                          "2. März 2026", "02-Mar-26", "02.03.2026 14:30"}) {
    CAPTURE(spelling);
    CHECK(to_text(Reading(with_dates(spelling, "03.03.2026")).at(0).booking_date) == "2026-03-02");
  }
  for (const std::string_view spelling : {"", "32.03.2026", "03.13.2026", "gestern", "46083"})
    CHECK(Reading(with_dates(spelling, "03.03.2026")).error.starts_with("line 2: "));
}

TEST_CASE("A later row settles what an earlier one leaves open; otherwise the message says how to") {
  CHECK(Reading(with_amounts("1.234", "5,00")).amounts() == Amounts{123400, 500});
  CHECK(Reading(with_amounts("1.230", "5.00")).amounts() == Amounts{123, 500});
  CHECK(Reading(with_amounts("5", "1.234")).error ==
        "line 3: \"1.234\" under \"Betrag (EUR)\" may have a thousands or a decimal mark, and the file's other amounts "
        "do not decide it; store the decimalMark with create_csv_mapping");

  CHECK(to_text(Reading(with_dates("01/02/2024", "13/02/2024")).at(0).booking_date) == "2024-02-01");
  CHECK(to_text(Reading(with_dates("01/02/2024", "02/13/2024")).at(0).booking_date) == "2024-01-02");
  CHECK(Reading(with_dates("01/01/2024", "01/02/2024")).error ==
        "line 3: \"01/02/2024\" under \"Datum\" may be 2024-02-01 or 2024-01-02, and no date in the file decides it; "
        "store the dateOrder with create_csv_mapping");
  CHECK(Reading(with_dates("13/02/2024", "02/13/2024")).error.starts_with("line 3: the date has day and month in"));
}

TEST_CASE("No row is lost or shifted without a word") {
  const auto with_row = [](std::string_view row) {
    return Reading(concat("Datum;Text;Betrag;Währung\n01.03.2026;a;-1,00;EUR\n", row));
  };
  CHECK(with_row("02.03.2026;Rechnung;2024;-5,00;EUR\n").error.starts_with("line 3: the row has 5 cells"));
  CHECK(with_row("02.03.2026;\"Ho;-5,00;EUR\n03.03.2026;\"b\" c;1,00;EUR\n").error.starts_with("line 3: a quotation"));
  CHECK(with_row("02.03.2026;b;-5").error.starts_with("line 3: the file ends in the middle"));
  CHECK(with_row("02.03.2026,b,-5.00,EUR\n").error.starts_with("line 3: "));
  CHECK(with_row("Seite 1 von 2\n").warnings.size() == 1);
  CHECK(with_row("02.03.2026;\"Luna\" Café;-5,00;EUR\n").at(1).details.purpose == "\"Luna\" Café");
  CHECK(Reading("Date,Text,Amount,Note\n2026-03-02,a,-12,99,\n").error.starts_with("line 2: the row has 5 cells"));
  CHECK(Reading("Datum;Umsatz;\n01.03.2026;1,00;S\n02.03.2026;1,00;\n").error.contains("does not say debit"));
  CHECK(Reading("Datum;Umsatz;\n01.03.2026;1,00;S\n02.03.2026;-2,00;S\n").amounts() == Amounts{-100, -200});
  CHECK(Reading(with_dates("46083", "46084")).error.contains("a spreadsheet's day number"));
  CHECK(Reading("Datum;Name;Text;Betrag\n01.03.2026;Jäger;Saldo;-1,00\n").amounts() == Amounts{-100});
}

TEST_CASE("Running balances give the opening and closing balance, whichever way the rows run") {
  constexpr std::string_view older = "02.03.2026;-1,00;9,00\n";
  constexpr std::string_view newer = "02.03.2026;-2,00;7,00\n";
  for (const std::string& rows : {concat(older, newer), concat(newer, older)})
    CHECK(Reading("Datum;Betrag;Saldo\n" + rows).summary().contains("|2026-03-02 1000EUR|2026-03-02 700EUR|"));
}

TEST_CASE("A card payment abroad is booked in the unit that the amount's header names") {
  for (const std::string_view file : {
           "Datum;Beschreibung;Originalbetrag;Währung;Betrag (EUR)\n02.03.2026;Hotel;-100,00;USD;-92,10\n",
           "Datum;Betrag;Währung;Kurs;Betrag in EUR\n02.03.2026;-100,00;USD;1,0858;-92,10\n",
           "Datum;Betrag in EUR;Betrag;Währung\n02.03.2026;-92,10;-100,00;USD\n",
       }) {
    CAPTURE(file);
    const Entry entry = Reading(file).at(0);
    const auto original = entry.details.original.value_or(ForeignAmount());
    CHECK(concat(entry.amount, entry.currency.code(), original.minor, original.currency.code()) == "-9210EUR-10000USD");
  }
  CHECK(Reading("Date,Amount ($),Currency\n2026-03-02,-5.00,CAD\n").at(0).currency.code() == "CAD");
}

TEST_CASE("A payment that did not happen is skipped, and an unknown status is named") {
  const auto with_status = [](std::string_view status) {
    return Reading(concat("Datum;Status;Betrag (EUR)\n02.03.2026;Gebucht;-1,00\n03.03.2026;", status, ";-2,00\n"));
  };
  for (const std::string_view status : {"Storniert", "Fehlgeschlagen", "Rückgängig gemacht", "Abgelehnt", "Geplant",
                                        "Denied", "Declined", "Failed", "Cancelled", "REVERTED", "Scheduled"}) {
    CAPTURE(status);
    CHECK(with_status(status).amounts() == Amounts{-100});
    CHECK(with_status(status).pending == 1);
  }
  CHECK(join(with_status("Storniert").warnings, "|").contains("\"Storniert\" were skipped"));
  CHECK(with_status("Unklar").amounts() == Amounts{-100, -200});
  CHECK(join(with_status("Unklar").warnings, "|").contains("\"Unklar\" were taken as booked"));
  CHECK(with_status("Umsatz gebucht").warnings.empty());
}

TEST_CASE("Several accounts in one file stay apart") {
  const Reading tables("Konto;111\n" + with_amounts("-2,00") + "Endsaldo;3,00\nKonto;222\n" + with_amounts("-4,00"));
  CHECK(tables.amounts() == Amounts{-200, 100, -400, 100});
  CHECK(tables.summary().starts_with("|111|||||||2026-03-03 300EUR|\n|222||||||||\n"));

  const Reading rows("Auftragskonto;Datum;Betrag;Währung\n1;02.03.2026;-1;EUR\n2;02.03.2026;5;JPY\n");
  CHECK(rows.amounts() == Amounts{-100, 5});
  CHECK(rows.statements.size() == 2);

  CHECK(Reading("Umsätze Girokonto\n" + with_amounts("-2,00") + "Umsätze Visa-Karte\n" + with_amounts("-4,00"))
            .error.contains("export each account on its own"));
}

}  // namespace
}  // namespace portico::banking::test

#include <set>
#include <tuple>

#include <doctest/doctest.h>

#include "tests/worker/banking/books.hpp"
#include "tests/worker/banking/formats/reading.hpp"
#include "worker/packs/banking/import/periods.hpp"

namespace portico::testing::books {
namespace {

const Payment invoice{"2026-03-02", 238'00, "RE-2026-1042", "Cafe Mueller", cafe_iban};
const Payment flour{"2026-03-03", -59'90, "Mehl", "Muehle", mill_iban};
const Payment coffee{"2026-03-04", -3'50, "Kartenzahlung", "Kiosk"};

Answer rows_of(TestServer& server) { return server.client().call("get_transactions", R"({"order":"asc"})"); }
std::string balance_of(TestServer& server) { return server.client().call("get_accounts").each("balance"); }

TEST_CASE("Mina imports overlapping periods: two equal coffees stay two, and nothing is doubled") {
  TestServer server;
  CHECK(deliver(server, camt053({{invoice, flour, coffee}})) == "3 added, 0 duplicates");
  CHECK(deliver(server, camt053({{coffee, flour, coffee}})) == "1 added, 2 duplicates");
  const auto before = rows_of(server);
  CHECK(before.each("amount") == "238.0 -59.9 -3.5 -3.5");

  server.restart();
  server.wait(std::chrono::hours(1));
  CHECK(deliver(server, camt053({{invoice, coffee, coffee}})) == "0 added, 3 duplicates");
  CHECK(deliver(server, camt053({{coffee}})) == "0 added, 1 duplicates");
  CHECK(rows_of(server).dump() == before.dump());
}

TEST_CASE("payments that differ in account, day, amount, payer or purpose are never taken for one another") {
  TestServer server;
  CHECK(deliver(server, camt053({{invoice}})) == "1 added, 0 duplicates");
  CHECK(deliver(server, camt053({{invoice}, private_iban})) == "1 added, 0 duplicates");
  CHECK(deliver(server, camt053({{invoice}, shop_iban, "USD"})) == "1 added, 0 duplicates");
  std::vector others(5, invoice);
  others[0].date = "2026-03-03";
  others[1].cents = -invoice.cents;
  others[2].iban = mill_iban;
  others[3].purpose = "RE-2026-1043";
  others[4].purpose = "re 2026 10 42";
  CHECK(deliver(server, camt053({others})) == "4 added, 1 duplicates");
  CHECK(deliver(server, camt053({{{"2026-03-05", 5'00, "", "Anna"}}})) == "1 added, 0 duplicates");
  CHECK(deliver(server, camt053({{{"2026-03-05", 5'00, "", "Bert"}}})) == "1 added, 0 duplicates");
}

TEST_CASE("Mina changes from MT940 to CAMT, which words payments differently, and hears of the doubtful ones") {
  TestServer server;
  CHECK(deliver(server, mt940({{invoice, flour, coffee}})) == "3 added, 0 duplicates");
  Statement reworded{{invoice, flour, coffee, invoice}};
  reworded.payments[0].reference = "E2E-1";
  reworded.payments[1].purpose = "Lieferung Weizenmehl";
  reworded.payments[2].purpose = "VISA Debit";
  reworded.payments[3].iban = mill_iban;

  const auto summary = server.admin("import_statement", camt053(reworded));
  CHECK(summary["added"].integer() == 1);
  CHECK(summary["sumCents"].integer() == 238'00);
  CHECK(summary["warnings"].size() == 1);
  CHECK(summary["warnings"].dump().contains("-3.50 EUR on 2026-03-04 was taken for transaction 5000000003"));
  CHECK(rows_of(server).each("endToEndReference") == "E2E-1 null null null");
  CHECK(server.client().call("get_accounts").size() == 1);

  CHECK(deliver(server, camt053(reworded)) == "0 added, 4 duplicates");
  CHECK(deliver(server, mt940({{invoice, flour, coffee}})) == "0 added, 3 duplicates");
}

TEST_CASE("a notification's details join the statement's collective entry, whichever comes first") {
  const Payment collective{"2026-03-02", 476'00, "Sammelgutschrift"};
  Payment detailed{"2026-03-02", 476'00};
  detailed.parts = {invoice, {"", 238'00, "RE-2026-2077", "Hotel Post", mill_iban}};
  const std::string statement = camt053({{collective, flour}});
  const std::string notification = camt054({{detailed}});

  for (const auto& files : {std::array{statement, notification}, std::array{notification, statement}}) {
    TestServer server;
    for (const auto& file : files) deliver(server, file);
    const auto rows = rows_of(server);
    CHECK(rows.each("amount") == "476.0 -59.9");
    CHECK(rows[0]["purpose"].text() == "Sammelgutschrift");
    CHECK(rows[0]["partCount"].integer() == 2);
    CHECK(server.client().call("search_transactions", R"({"query":"RE-2026-2077","mode":"match"})").each("id") ==
          "5000000001");
    for (const auto& file : files) CHECK(deliver(server, file).starts_with("0 added"));
    CHECK(rows_of(server).dump() == rows.dump());
  }
}

std::string table(std::string_view columns, std::string_view rows) {
  return concat("IBAN;", shop_iban, "\nDatum;", columns, ";Betrag (EUR)\n", rows);
}

TEST_CASE("two members pay the same fee on one day, and the export has no IBANs") {
  TestServer server;
  deliver(server, table("Name;Verwendungszweck", "02.03.2026;Anna;Beitrag;50,00\n"));
  const auto both = table("Name;Verwendungszweck", "02.03.2026;Bernd;Beitrag;50,00\n02.03.2026;Anna;Beitrag;50,00\n");
  CHECK(deliver(server, both) == "1 added, 1 duplicates");
  CHECK(rows_of(server)[0].dump().contains("Anna"));
  CHECK(rows_of(server)[1].dump().contains("Bernd"));
}

TEST_CASE("Mina's bank changes its CSV layout: payments are not doubled, or she hears of it") {
  TestServer server;
  deliver(server, table("Name;Kontonummer;Verwendungszweck", "02.03.2026;Anna;202051;Beitrag;50,00\n"));
  CHECK(deliver(server, table("Name;IBAN;Text", concat("02.03.2026;ANNA;", cafe_iban, ";Beitrag;50,00\n"))) ==
        "0 added, 1 duplicates");
  CHECK(deliver(server, table("Text", "02.03.2026;Beitrag;50,00\n")) == "0 added, 1 duplicates");
  const auto summary = server.admin("import_statement", table("Name;Text", "02.03.2026;Anna;Gutschrift;50,00\n"));
  CHECK(summary["added"].integer() == 1);
  CHECK(summary["warnings"].dump().contains("50.00 EUR on 2026-03-02 was added beside transaction 5000000001"));
}

TEST_CASE("a notification that lists a collective booking's payments one by one does not double the money") {
  const std::string statement = camt053({{{"2026-03-02", 338'00, "Sammelgutschrift"}, flour}});
  const std::string notification = camt054({{invoice, {"2026-03-02", 100'00, "RE-2026-2077", "Post", mill_iban}}});
  const std::string archive = banking::test::zipped({{"a.xml", notification}, {"b.xml", statement}});
  for (const auto& [first, second, amounts] :
       {std::tuple(statement, notification, "338.0 -59.9"), std::tuple(notification, statement, "238.0 100.0 -59.9"),
        std::tuple(archive, archive, "338.0 -59.9")}) {
    TestServer server;
    deliver(server, first);
    CHECK(server.admin("import_statement", second)["warnings"].dump().contains("was taken for the"));
    for (const auto& file : {statement, notification, archive}) CHECK(deliver(server, file).starts_with("0 added"));
    CHECK(server.admin("undo_import", R"({"importId":1})").error == "");
    CHECK(rows_of(server).each("amount") == std::string_view(amounts));
    CHECK(server.client().call("search_transactions", R"({"query":"RE-2026-2077"})").size() == 1);
  }
}

Payment fee(std::int64_t cents) { return {"2026-03-02", cents, concat("Beitrag ", cents), "Mitglied", cafe_iban}; }
Payment total(std::int64_t cents) { return {"2026-03-02", cents, concat("Sammler ", cents)}; }

std::string income_of(TestServer& server) {
  return server.client().call("summarize_transactions")["totals"][0]["in"].dump();
}

TEST_CASE("one day's notified payments make up several collective bookings, in any order") {
  const std::string statement = camt053({{total(30'00), total(125'00), flour}});
  for (const auto& payments : {std::vector{fee(11'00), fee(19'00), fee(40'00), fee(41'00), fee(44'00)},
                               std::vector{fee(40'00), fee(11'00), fee(41'00), fee(19'00), fee(44'00)}}) {
    const std::string notification = camt054({payments});
    const std::string archive = banking::test::zipped({{"a.xml", notification}, {"b.xml", statement}});
    for (const auto& files :
         {std::array{statement, notification, archive}, std::array{notification, statement, archive},
          std::array{archive, notification, statement}}) {
      TestServer server;
      for (const auto& file : files) CHECK(deliver(server, file).contains("added"));
      CHECK(income_of(server) == "155.0");
      if (files[0] != notification) CHECK(rows_of(server).each("partCount") == "2 3 null");
    }
  }
}

TEST_CASE("notified payments that fall short of the statement's total are refused, and beside a CSV row reported") {
  const std::string statement = camt053({{total(125'00)}});
  const std::string notification = camt054({{fee(40'00), fee(41'00)}});
  for (const auto& [first, second] : {std::pair(statement, notification), std::pair(notification, statement)}) {
    TestServer server;
    deliver(server, first);
    const auto before = income_of(server);
    CHECK(deliver(server, second).contains("that day's CAMT.054 entries do not add up to it"));
    CHECK(income_of(server) == before);
  }
  TestServer server;
  deliver(server, table("Text", "02.03.2026;Sammler;125,00\n"));
  CHECK(server.admin("import_statement", notification)["warnings"].dump().contains("was added beside transaction"));
}

TEST_CASE("two CSV layouts of one account in one archive pair as they do one after the other") {
  const auto old_layout = table("Name;Text", "02.03.2026;Anna;Beitrag;50,00\n02.03.2026;Bernd;Beitrag;50,00\n");
  const auto new_layout = table("Name;IBAN;Text", concat("02.03.2026;Anna;", cafe_iban, ";Beitrag;50,00\n"));
  TestServer server;
  const auto archive = banking::test::zipped({{"a.csv", old_layout}, {"b.csv", new_layout}});
  CHECK(deliver(server, archive) == "2 added, 1 duplicates");
  CHECK(deliver(server, archive) == "0 added, 3 duplicates");

  TestServer other;
  const auto reworded = table("Name;Text", "02.03.2026;Anna;Gutschrift;50,00\n");
  CHECK(other.admin("import_statement", banking::test::zipped({{"a.csv", old_layout}, {"b.csv", reworded}}))["warnings"]
            .dump()
            .contains("was added beside another entry of the file"));
}

TEST_CASE("Mina finds a payer inside a batch by IBAN, and the sum has only that payer's money") {
  Payment batch = total(262'00);
  batch.parts = std::vector(12, fee(2'00));
  batch.parts.push_back({"", 238'00, "RE-2026-2077", "Muehle", mill_iban});
  TestServer server;
  deliver(server, camt053({{batch, flour, coffee}}));
  const auto filter = concat(R"({"counterpartIban":")", mill_iban, R"("})");
  const auto rows = server.client().call("get_transactions", filter);
  CHECK(rows.each("amount") == "-59.9 262.0");
  CHECK(rows[1]["parts"][0]["purpose"].text() == "RE-2026-2077");
  CHECK(server.client().call("summarize_transactions", filter)["totals"][0]["in"].dump() == "238.0");
}

TEST_CASE("a file that went through a spreadsheet lands in the same account, or is refused") {
  const auto under = [](std::string_view number) {
    return concat("Auftragskonto;Datum;Text;Betrag (EUR)\n", number, ";02.03.2026;Miete;-500,00\n");
  };
  TestServer server;
  deliver(server, under("1234567890"));
  for (const auto* number : {"1234567890.0", "1.234.567.890", "1,234,567,890"})
    CHECK(deliver(server, under(number)) == "0 added, 1 duplicates");
  CHECK(deliver(server, under("1,23457E+09")).starts_with("line 2: a spreadsheet has rounded the account number"));

  const std::string_view rows = "\nDatum;Text;Betrag (EUR)\n02.03.2026;Miete;-500,00\n";
  deliver(server, concat("IBAN;", shop_iban, rows));
  CHECK(deliver(server, concat("IBAN;DE89\u00A03704\u00A00044\u00A00532\u00A00130\u00A000", rows)) ==
        "0 added, 1 duplicates");
}

TEST_CASE("Mina names the encoding of a Czech file that is too short to tell") {
  TestServer server;
  const auto file = table("Name", "02.03.2026;Ji\xF8\xED Dvo\xF8\xE1k;50,00\n");
  CHECK(server.admin("import_statement?encoding=windows-1250", file).error == "");
  CHECK(rows_of(server)[0]["counterpart"]["name"].text() == "Jiří Dvořák");
}

TEST_CASE("the shop behind a payment service is shown and found") {
  TestServer server;
  deliver(server, table("Name;Text", "02.03.2026;Zahldienst AG;SVWZ+Karte 1 ABWA+Tankstelle Nord;-50,00\n"));
  CHECK(server.client().call("search_transactions", R"({"query":"Tankstelle"})")[0]["counterpart"].dump() ==
        R"({"name":"Zahldienst AG","ultimateName":"Tankstelle Nord"})");
}

TEST_CASE("the balance of the day of the export does not stretch January's statement to October") {
  const auto periods_with = [](std::string_view day) {
    TestServer server;
    deliver(server,
            concat("Kontostand vom ", day, ";900,00\n", table("Text", "05.01.2026;a;-1,00\n30.01.2026;b;2,00\n")));
    CHECK(balance_of(server) == "900.0");
    Store store(server.host);
    banking::Account account;
    account.id = 1;
    const auto periods = banking::load_periods(store, {&account, 1});
    std::set<std::string> lines;
    for (const auto& each : periods.at(1))
      lines.insert(concat(to_text(each.first), ' ', to_text(each.last), ' ', each.closing.value_or(0)));
    return lines;
  };
  CHECK(periods_with("15.10.2026") == std::set<std::string>{"2026-01-05 2026-01-30 0", "2026-10-15 2026-10-15 90000"});
  CHECK(periods_with("31.01.2026") == std::set<std::string>{"2026-01-05 2026-01-31 90000"});
}

TEST_CASE("an older statement never replaces a newer balance, not even within one day") {
  TestServer server;
  const Statement morning{{coffee}, shop_iban, "EUR", "2026-03-04", 100'00};
  const Statement noon{{{"2026-03-04", -10'00, "Lunch"}}, shop_iban, "EUR", "2026-03-04", 96'50};
  const Statement evening{{{"2026-03-04", -20'00, "Dinner"}}, shop_iban, "EUR", "2026-03-04", 86'50};
  deliver(server, camt053(noon));
  deliver(server, camt053({{flour}, shop_iban, "EUR", "2026-03-03", 159'90}));
  deliver(server, camt053(morning));
  CHECK(balance_of(server) == "86.5");
  deliver(server, camt053(evening));
  deliver(server, camt053(noon));
  CHECK(balance_of(server) == "66.5");
}

TEST_CASE("a file with one unreadable amount changes nothing, and the corrected one lands whole") {
  TestServer server;
  deliver(server, camt053({{invoice}, shop_iban, "EUR", "2026-03-02"}));
  const auto rows = rows_of(server).dump();
  const auto accounts = server.client().call("get_accounts").dump();

  const Statement statements[]{{{flour}, shop_iban, "EUR", "2026-03-03", 238'00}, {{invoice, coffee}, private_iban}};
  const auto good = camt053(statements);
  const auto refusal = deliver(server, std::string(good).replace(good.find(">3.50<"), 6, ">3.5O<"));
  CHECK_MESSAGE(refusal.contains("line 3"), refusal);
  CHECK(!deliver(server, good.substr(0, good.size() - 30)).contains("added"));
  CHECK(rows_of(server).dump() == rows);
  CHECK(server.client().call("get_accounts").dump() == accounts);
  CHECK(deliver(server, good) == "3 added, 0 duplicates");
}

std::size_t stored_bytes(const MemoryHost& host) {
  std::size_t bytes = 0;
  for (const auto& [key, value] : host.rows) bytes += key.size() + value.size();
  return bytes;
}

// The budgets are 5,000 rows for 100,000 transactions, and 200 bytes for each.
TEST_CASE("a large import keeps to the budgets for rows written and bytes stored") {
  constexpr std::size_t count = 100'000;
  Statement statement;
  for (std::size_t number = 0; number < count; ++number) {
    statement.payments.push_back({to_text(Date(std::chrono::days(20'000 + number / 100))),
                                  static_cast<std::int64_t>(number * 7919 % 500'000) - 200'000,
                                  concat("Rechnung RE-2026-", number, " Kundennummer ", 40'000 + number % 2000),
                                  concat("Handelshaus Nord ", number % 2000), cafe_iban, "",
                                  concat("E2E-", 7'000'000 + number)});
  }
  TestServer server;
  const auto rows_before = server.host.rows_written;
  const auto bytes_before = stored_bytes(server.host);
  CHECK(deliver(server, mt940(statement)) == concat(count, " added, 0 duplicates"));
  CHECK(server.host.rows_written - rows_before < count / 20);
  CHECK((stored_bytes(server.host) - bytes_before) / count < 200);
}

}  // namespace
}  // namespace portico::testing::books

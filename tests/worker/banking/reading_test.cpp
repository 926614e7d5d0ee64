#include <doctest/doctest.h>

#include "shared/text/ascii.hpp"
#include "tests/worker/banking/books.hpp"
#include "tests/worker/banking/formats/examples.hpp"

namespace portico::testing::books {
namespace {

// Transactions are named by their place in the order of import, from 1.
std::string places(const Answer& answer) {
  std::vector<std::string> found;
  for (const auto row : answer.items()) found.push_back(concat(row["id"].integer().value_or(0) - 5'000'000'000));
  return answer.error.empty() ? join(found, " ") : answer.error;
}

// The shop's account is 1, with transactions 1 to 4. The private one is 2, with 5 and 6, imported a day later.
struct Bakery {
  TestServer server;
  Client owner = server.client();

  Bakery() {
    deliver(server, camt053({{{"2026-03-02", 238'00, "RE-2026-1042 danke", "Café Müller", cafe_iban, "2026-03-03"},
                              {"2026-03-01", -59'90, "Mehl Typ 550", "Mühle Süd", mill_iban, "2026-03-05"},
                              {"2026-03-02", 238'00, "RE-2026-1043", "CAFE MUELLER", cafe_iban},
                              {"2026-03-31", -3'50, "Lotto", "Kiosk", "", "", "KS-7781"}}}));
    server.wait(std::chrono::days(1));
    deliver(server, camt053({{{"2026-02-28", -900'00, "Geheim re 2026 10 42", "Café Müller", cafe_iban},
                              {"2026-04-01", 1, "RE-2026-10421", "Otto"}},
                             private_iban}));
  }

  std::string list(std::string_view members) const {
    return places(owner.call("get_transactions", concat('{', members, '}')));
  }
  Answer find(std::string_view query, std::string_view members = R"("mode":"search")") const {
    return owner.call("search_transactions", concat(R"({"query":")", query, "\",", members, '}'));
  }
};

TEST_CASE("an account and its transactions have the fields that clients expect, and none that is empty") {
  TestServer server;
  CHECK(deliver(server, std::string(banking::test::bakery_camt)) == "2 added, 0 duplicates");
  const auto client = server.client();
  const auto account = json(R"({"id":1,"name":"Laden","holderName":"Bäckerei Krüger","iban":"DE89370400440532013000",
      "accountNumber":"532013000","accountType":"Checking","currency":"EUR","balance":78.1,
      "balanceDate":"2026-03-04T00:00:00.000Z","bank":{"id":1,"name":"Hausbank","blz":"37040044","bic":"COBADEFFXXX"},
      "createdAt":"2027-01-04T09:30:00.000Z","updatedAt":"2027-01-04T09:30:00.000Z"})")
                           .dump();
  CHECK(client.call("get_accounts").dump() == concat('[', account, ']'));
  for (const auto* id : {"1", R"("1")", R"("de89 3704 0044 0532 0130 00")"}) {
    CHECK(client.call("get_accounts", concat(R"({"accountId":)", id, '}')).dump() == account);
  }

  const auto rows = client.call("get_transactions");
  const auto credit = json(R"({"id":5000000001,"accountId":1,"amount":238.0,"currency":"EUR",
      "account":{"name":"Laden","iban":"DE89370400440532013000","bankName":"Hausbank"},
      "bookingDate":"2026-03-02T00:00:00.000Z","valueDate":"2026-03-03T00:00:00.000Z",
      "importDate":"2027-01-04T09:30:00.000Z","type":"Gutschrift","purpose":"Brötchen & Brot RE-2026-1042",
      "counterpart":{"name":"Café Müller","iban":"DE02120300000000202051","bic":"BYLADEM1001"}})");
  for (const auto& [name, value] : credit.members()) CHECK(rows[1][name].dump() == value.dump());
  for (const auto* name : {"endToEndReference", "sepaPurposeCode", "originalAmount", "parts", "score"}) {
    CHECK(!rows[1][name].exists());
  }
  CHECK(rows[0]["amount"].dump() == "-59.9");
  CHECK(rows[0]["counterpart"].dump() == json(R"({"name":"Stadtwerke","mandateReference":"M-17",
      "creditorId":"DE98ZZZ09999999999","customerReference":"LAUF-9"})")
                                             .dump());
  CHECK(rows[0]["endToEndReference"].text() == "STROM-0326");
  CHECK(rows[0]["sepaPurposeCode"].text() == "ELEC");
}

TEST_CASE_FIXTURE(Bakery, "filters narrow the list, bounds are inclusive, and a bare date is its first midnight") {
  CHECK(list(R"("accountId":2)") == "6 5");
  CHECK(list(concat(R"("accountId":")", shop_iban, '"')) == "4 3 2 1");
  CHECK(list(R"("counterpartIban":"de02 1203 0000 0000 2020 51")") == "5 3 1");
  CHECK(list(R"("counterpartIban":"DE02120300000000202051","accountId":1)") == "3 1");
  CHECK(list(R"("counterpartIban":"DE02")") == "");
  CHECK(list(R"("startDate":"2026-03-01","endDate":"2026-03-31")") == "4 3 2 1");
  CHECK(list(R"("startDate":"2026-03-02","endDate":"2026-03-02")") == "3 1");
  CHECK(list(R"("startDate":"2026-03-02T00:00:00.001Z")") == "6 4");
  CHECK(list(R"("endDate":"2026-03-02T00:59:59+01:00")") == "5 2");
  CHECK(list(R"("endDate":"2026-03-02T01:00:00+01:00")") == "5 3 2 1");
  CHECK(list(R"("valuedAfter":"2026-03-03","valuedBefore":"2026-03-05")") == "2 1");
  CHECK(list(R"("importedAfter":"2027-01-05")") == "6 5");
  CHECK(list(R"("importedBefore":"2027-01-05")") == "4 3 2 1");
  CHECK(list(R"("importedAfter":"2027-01-05T09:30:00Z","importedBefore":"2027-01-05T09:30:00Z")") == "6 5");
  CHECK(list(R"("startDate":"2026-03-02","endDate":"2026-03-01")") == "startDate: must not be later than endDate");
  CHECK(list(R"("endDate":"31.03.2026")").starts_with("endDate: must be a date such as"));
}

TEST_CASE_FIXTURE(Bakery, "the list is newest first unless sorted otherwise, ties go by id, and pages end short") {
  CHECK(list("") == "6 5 4 3 2 1");
  CHECK(list(R"("sortBy":"_id","order":"asc")") == "1 2 3 4 5 6");
  CHECK(list(R"("sortBy":"amount")") == "3 1 6 4 2 5");
  CHECK(list(R"("sortBy":"amount","order":"asc")") == "5 2 4 6 1 3");
  CHECK(list(R"("sortBy":"bookingDate","order":"asc")") == "5 2 1 3 4 6");
  CHECK(list(R"("sortBy":"valueDate")") == "6 4 2 1 3 5");
  CHECK(list(R"("sortBy":"importDate","order":"asc","offset":3,"limit":2)") == "4 5");
  CHECK(list(R"("limit":4,"offset":4)") == "2 1");
  CHECK(list(R"("sortBy":"amount","offset":6)") == "");
  CHECK(list(R"("limit":251)") == "limit: must be at most 250");
  CHECK(list(R"("offset":-1)") == "offset: must be at least 0");
  CHECK(find("a", R"("limit":51)").error == "limit: must be at most 50");
}

TEST_CASE_FIXTURE(Bakery, "search finds every word, in any field and however umlauts are spelt") {
  for (const auto* query : {"müller", "MUELLER", "Müller cafe"}) CHECK(places(find(query)) == "5 3 1");
  CHECK(places(find("Muller")) == "5 1");
  CHECK(places(find("müller danke")) == "1");
  CHECK(places(find("müller mehl")) == "");
  CHECK(places(find("otto")) == "6 4");
  CHECK(places(find("ks-7781")) == "4");
  CHECK(places(find("DE02 5001 0517 0137 0750 30")) == "2");
  CHECK(places(find("müller", R"("accountId":1,"startDate":"2026-03-02","limit":1,"offset":1)")) == "1");
  CHECK(!find("otto")[0]["score"].exists());
  CHECK(find("--").error == "query: must have a letter or a digit");
  CHECK(find("").error == "query: must not be empty");

  deliver(server, camt053({{{"2026-04-02", -9'00, "Kartenzahlung KOLN", "DROGERIE MULLER"}}}));
  CHECK(places(find("Müller")) == "7 5 3 1");
  CHECK(places(find("Müller Köln")) == "7");
}

TEST_CASE_FIXTURE(Bakery, "match puts the exact reference first, however spaced, and its neighbours clearly lower") {
  const auto found = find("RE-2026-1042", R"("mode":"match")");
  CHECK(places(found) == "5 1 6 3");
  CHECK(found.each("score") == "1.0 1.0 0.78 0.78");
  CHECK(places(find("RE-2026-1042", R"("mode":"match","endDate":"2026-03-31","offset":1)")) == "1 3");
  CHECK(places(find("RE-2025-7777", R"("mode":"match")")) == "");
  CHECK(find("Muehle Sued", R"("mode":"match")").each("score") == "1.0");
  CHECK(find("KS-778199", R"("mode":"match")").each("score") == "0.6");
  CHECK(places(find(std::string(200, 'e'), R"("mode":"match")")) == "");
}

TEST_CASE_FIXTURE(Bakery, "an adviser sees one account, and cannot tell the other from one that does not exist") {
  owner = server.integration(R"({"name":"A","slug":"a","allTools":true,"accountIds":[1]})");
  CHECK(owner.call("get_accounts").each("id") == "1");
  CHECK(list(R"("sortBy":"amount","order":"asc","limit":1)") == "2");
  CHECK(list(R"("counterpartIban":"DE02120300000000202051")") == "3 1");
  CHECK(places(find("geheim")) == "");
  CHECK(places(find(cafe_iban)) == "3 1");
  CHECK(places(find("RE-2026-1042", R"("mode":"match")")) == "1 3");
  for (const std::string_view id : {std::string_view("2"), private_iban, std::string_view("3"), mill_iban}) {
    const auto member = concat(R"("accountId":")", id, '"');
    const auto refusal = concat("accountId: there is no account \"", id, "\"; get_accounts lists them");
    CHECK(list(member) == refusal);
    CHECK(find("re", member).error == refusal);
    CHECK(owner.call("get_accounts", concat('{', member, '}')).error == refusal);
  }

  CHECK(server.admin("update_integration", R"({"id":2,"clear":["accountIds"]})").error == "");
  CHECK(owner.call("get_accounts").dump() == "[]");
  CHECK(list("") == "");
}

TEST_CASE("a batch is one transaction, found by any of its payments, and shows the ones that were sought") {
  TestServer server;
  Payment collected{"2026-03-02", 30 * 10'00};
  for (int number = 1; number <= 30; ++number) {
    collected.parts.push_back({"", 10'00, concat("Beitrag MB-", 4000 + number * 111), concat("Mitglied Nr", number),
                               number == 25 ? cafe_iban : mill_iban});
  }
  CHECK(deliver(server, camt053({{collected}})) == "1 added, 0 duplicates");
  const auto client = server.client();
  const auto listed = client.call("get_transactions");
  CHECK(listed.each("partCount") == "30");
  CHECK(listed[0]["parts"].size() == 10);
  CHECK(listed[0]["parts"][0].dump() == json(R"({"amount":10.0,"name":"Mitglied Nr1","purpose":"Beitrag MB-4111",
                                                 "iban":"DE02500105170137075030"})")
                                            .dump());
  for (const auto* arguments : {R"({"query":"nr25"})", R"({"query":"MB 6775","mode":"match"})"}) {
    const auto found = client.call("search_transactions", arguments);
    CHECK(found.each("amount") == "300.0");
    CHECK(found[0]["parts"][0]["name"].text() == "Mitglied Nr25");
  }
}

TEST_CASE("categories are listed with their children, and category and parentCategory together mean either") {
  TestServer server({.demo = "data"});
  const auto client = server.client();
  const auto categories = client.call("get_categories");
  const auto sales = json(R"({"id":2,"name":"Sales","children":null})").dump();
  CHECK(categories[0]["name"].text() == "Income");
  CHECK(categories[0]["children"][0].dump() == sales);
  CHECK(categories[1].dump() == sales);
  CHECK(client.call("get_categories", R"({"categoryId":1})").dump() == categories[0].dump());
  CHECK(client.call("get_categories", R"({"categoryId":999})").error == "categoryId: there is no category 999");

  const auto all = client.call("get_transactions", R"({"limit":250})");
  const auto having = [&](std::string_view category, std::string_view parent) {
    std::vector<std::string> ids;
    for (const auto row : all.items()) {
      if (row["category"]["name"].text() == category || row["parentCategory"]["name"].text() == parent) {
        ids.push_back(row["id"].dump());
      }
    }
    CHECK(ids.size() >= 12);
    return join(ids, " ");
  };
  const auto list = [&](std::string_view members) {
    return client.call("get_transactions", concat(R"({"limit":250,)", members, '}')).each("id");
  };
  CHECK(list(R"("category":"Sales")") == having("Sales", ""));
  CHECK(list(R"("category":2)") == having("Sales", ""));
  CHECK(list(R"("parentCategory":"Premises")") == having("", "Premises"));
  CHECK(list(R"("category":"VAT","parentCategory":1)") == having("VAT", "Income"));
  CHECK(list(R"("category":"Premises")") == "");
  CHECK(list(R"("category":"sales")").starts_with("category: there is no category \"sales\""));

  CHECK(client.call("get_transactions").size() == 50);
  CHECK(client.call("search_transactions", R"({"query":"Rechnung"})").size() == 10);
}

}  // namespace
}  // namespace portico::testing::books

#include <algorithm>
#include <map>
#include <random>
#include <set>

#include <doctest/doctest.h>

#include "shared/text/concat.hpp"
#include "tests/worker/banking/books/books.hpp"

namespace portico::banking::books {
namespace {

const Payment rent{2, -900'00, "Büromiete März", "Hafenkontor"};
const Payment coffee{3, -3'50, "Kaffee", "Rösterei Quast"};
const Payment sale{9, 238'00, "RE-1042", "Eva Zwirner"};

TEST_CASE("Mina previews a file, which changes nothing, and the import then does as it said") {
  Books books;
  books.import(mt940({coffee}));
  const auto file = mt940({rent, coffee, sale}) + mt940({sale}, savings_iban);
  const auto before = books.host.rows;

  const auto preview = books.admin("preview_statement", file);
  CHECK(books.host.rows == before);
  CHECK_FALSE(preview["importId"].exists());
  CHECK(preview["accounts"][0]["id"].integer() == 1);
  CHECK(preview["accounts"][0]["balance"].dump() == "-665.5");
  CHECK(preview["accounts"][1]["iban"].text() == savings_iban);
  CHECK_FALSE(preview["accounts"][1]["id"].exists());
  CHECK(preview["rows"][0]["category"].text() == "Rent");
  CHECK(preview["rows"][1]["duplicate"].boolean() == true);

  const auto summary = books.admin("import_statement", file);
  CHECK(summary["importId"].integer() == 2);
  CHECK(summary["added"].integer() == 3);
  for (const auto* figure : {"added", "duplicates", "sums", "warnings"}) {
    CHECK(preview[figure].dump() == summary[figure].dump());
  }
  CHECK(books.admin("get_accounts").each("id") == "1 2");
  CHECK(books.admin("preview_statement", "no bank file").error ==
        books.admin("import_statement", "no bank file").error);
}

TEST_CASE("Imports are listed newest first, page by page") {
  Books books;
  for (const auto& payment : {rent, coffee, sale}) books.import(mt940({rent, payment}));
  const auto page = books.admin("list_imports", R"({"limit":2})");
  CHECK(page.each("id") == "3 2");
  CHECK(page.each("duplicates") == "1 1");
  CHECK(page.each("lastBookingDate") == "2026-03-09 2026-03-03");
  CHECK(books.admin("list_imports", concat(R"({"cursor":)", page["nextCursor"].dump(), '}')).each("added") == "2");
}

TEST_CASE("Undoing the earlier of two overlapping exports keeps what the later one contained") {
  Books books;
  const auto first = books.import(mt940({rent, coffee, coffee}));
  const auto second = books.import(mt940({coffee, sale}));
  books.admin("set_transaction_category", R"({"transactionIds":[5000000002],"category":"Travel"})");

  CHECK(books.undo(first).dump() == R"({"kept":1,"removed":2,"removedAccountIds":[]})");
  CHECK(books.transactions().each("id") == "5000000002 5000000004");
  CHECK(books.categories() == "Travel|none");
  CHECK(books.undo(first).error == "importId: there is no import 1");
  CHECK(books.undo(second).dump() == R"({"kept":0,"removed":2,"removedAccountIds":[1]})");
  CHECK(books.admin("list_imports").each("id") == "");
}

TEST_CASE("After an undo the balance is the earlier statement's, and the names are gone from storage") {
  Books books;
  books.import(mt940({rent}));
  const auto periods = [&] {
    return std::ranges::count_if(books.host.rows, [](auto& row) { return row.first.contains("periods"); });
  };
  const auto periods_before = periods();
  const auto wrong = books.import(mt940({rent, sale}));
  CHECK(books.stores("Zwirner"));

  books.undo(wrong);
  CHECK(books.admin("get_accounts").each("balance") == "-900.0");
  CHECK(periods() == periods_before);
  CHECK_FALSE(books.stores("Zwirner"));
  CHECK_FALSE(books.stores("zwirner"));
  books.import(mt940({sale}));
  CHECK(books.admin("search_transactions", R"({"query":"Zwirner"})").each("id") == "5000000003");
}

TEST_CASE("Details that a notification added go with it, and stay when the statement goes") {
  Books books;
  const auto statement = books.import(mt940({{5, -50'00, "Sammler"}}));
  const auto details = notification({{5, -50'00, "Mobilfunk", "Telekom Deutschland"}});
  const auto plain = books.transactions().dump();
  const auto notified = books.import(details);
  CHECK(books.transactions().each("purpose") == "Sammler Mobilfunk");
  CHECK(books.categories() == "Phone and internet");

  SUBCASE("the notification") {
    const auto again = books.import(details);
    books.undo(notified);
    CHECK(books.transactions().each("purpose") == "Sammler Mobilfunk");
    books.undo(again);
    CHECK(books.transactions().dump() == plain);
    CHECK_FALSE(books.stores("Mobilfunk"));
  }
  SUBCASE("the statement") {
    books.undo(statement);
    CHECK(books.transactions().each("purpose") == "Mobilfunk");
    CHECK_FALSE(books.admin("get_accounts")[0]["balance"].exists());
    CHECK_FALSE(books.stores("Sammler"));
    CHECK(books.admin("import_statement", details)["added"].integer() == 0);
  }
}

TEST_CASE("An assistant that was given an undone account does not see the next one") {
  Books books;
  const auto wrong = books.import(mt940({rent}));
  const auto assistant = books.integration(R"({"name":"A","slug":"a","allTools":true,"accountIds":[1]})");
  books.undo(wrong);
  books.import(mt940({sale}, savings_iban));
  CHECK(books.admin("get_accounts").each("id") == "2");
  CHECK(assistant.call("get_transactions").dump() == "[]");
}

TEST_CASE("An account that a rule names outlives its import") {
  Books books;
  const auto first = books.import(mt940({sale}));
  books.admin("create_category_rule", concat(R"({"accountId":1,"categoryId":)", books.category_id("Sales"), '}'));
  CHECK(books.undo(first)["removedAccountIds"].dump() == "[]");
  books.import(mt940({sale}));
  CHECK(books.categories() == "Sales");
}

TEST_CASE("The demo's data can be undone like any import") {
  Books books({.demo = "data"});
  CHECK(books.admin("list_imports").each("source") == "demo");
  CHECK(books.undo("1")["removedAccountIds"].dump() == "[1,2]");
  CHECK(books.transactions().dump() == "[]");
}

TEST_CASE("After any imports and undos, the ledger holds what the remaining files contain") {
  std::mt19937 dice(4);  // NOLINT(cert-msc32-c,cert-msc51-cpp): the same stories every time.
  const auto below = [&](std::size_t bound) { return static_cast<int>(dice() % bound); };
  Books books;
  std::map<std::string, std::pair<int, int>> files;
  for (int turn = 0; turn < 30; ++turn) {
    if (files.empty() || below(5) < 3) {
      const int first = below(2000);
      const int end = first + 1 + below(900);
      std::vector<Payment> payments;
      for (int n = first; n < end; ++n) payments.push_back({1 + n / 120, n + 1, concat("No ", n), concat("Payer ", n)});
      files[books.import(below(2) == 0 ? mt940(payments) : notification(payments))] = {first, end};
    } else {
      const auto chosen = std::next(files.begin(), below(files.size()));
      CHECK(books.undo(chosen->first).error == "");
      files.erase(chosen);
    }
    std::set<int> expected;
    for (const auto& [id, range] : files) {
      for (int n = range.first; n < range.second; ++n) expected.insert(n);
    }
    const auto exported = books.admin("export_transactions");
    CHECK(exported["rows"].integer() == std::ssize(expected));
    const int probe = below(2900);
    CHECK(exported["csv"].text().value_or("").contains(concat("\"Payer ", probe, "\";;;\"No ", probe, '"')) ==
          expected.contains(probe));
  }
  for (const auto& [id, range] : files) books.undo(id);
  CHECK_FALSE(books.stores("Payer"));
}

}  // namespace
}  // namespace portico::banking::books

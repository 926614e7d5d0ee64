#include <doctest/doctest.h>

#include "shared/text/ascii.hpp"
#include "shared/text/concat.hpp"
#include "tests/worker/banking/books/books.hpp"

namespace portico::banking::books {
namespace {

std::string csv(Books& books, std::string arguments = "{}") {
  return std::string(books.admin("export_transactions", std::move(arguments))["csv"].text().value_or(""));
}

TEST_CASE("The export has numbers and separators as each Excel reads them") {
  Books books;
  books.import(mt940({{2, -1234'50, R"(Büromiete "Nord"; 100,- EUR)", "Müller, Eva"}, {3, 1'00, "other"}}));
  books.admin("update_account", R"({"id":1,"name":"Laden"})");

  const auto german = csv(books, R"({"direction":"out"})");
  CHECK(german.starts_with("\uFEFFId;Account;Account IBAN;Booking date;"));
  CHECK(german.substr(german.find('\n') + 1) ==
        R"(5000000001;"Laden";"DE89370400440532013000";2026-03-02;2026-03-02;-1234,50;"EUR";"Müller, Eva";;;)"
        R"("Büromiete ""Nord""; 100,- EUR";"NTRF";"Rent";"Premises";;;;;;)"
        "\r\n");
  CHECK(csv(books, R"({"locale":"en"})").contains(R"(,2026-03-02,-1234.50,"EUR","Müller, Eva",)"));
}

TEST_CASE("What a payer or a colleague wrote stays text in a spreadsheet") {
  Books books;
  books.import(mt940({{1, 1'00, "=1+1", "@SUM(A1)"},
                      {2, -2'00, "+49 431", "-Meier"},
                      {3, 3'00, "danke,=2+2", "a;-SUM(A1)"},
                      {4, 4'00, "0012", "1234567890123456"}}));
  for (const auto* name : {R"(\t=A1)", R"(\r=A1)", " =A1", "＝A1"}) {
    books.admin("update_account", concat(R"({"id":1,"name":")", name, "\"}"));
    CHECK(csv(books).contains("5000000001;\"'"));
  }
  const auto german = csv(books);
  for (const auto* cell : {"'=1+1", "'@SUM(A1)", "'+49 431", "'-Meier", "danke,'=2+2", "'0012", "'1234567890123456"}) {
    CHECK_MESSAGE(german.contains(concat(";\"", cell, "\";")), cell);
  }
  CHECK(german.contains(";-2,00;"));
  CHECK(csv(books, R"({"locale":"en"})").contains("a;'-SUM(A1)"));
}

TEST_CASE("The pages of a large export join to one file, each row once") {
  Books books;
  std::vector<Payment> payments;
  payments.reserve(6000);
  for (int n = 0; n < 6000; ++n) payments.push_back({1 + n / 300, n + 1, concat("Rechnung ", n)});
  books.import(mt940(payments));

  std::string file;
  int pages = 0;
  for (std::string cursor = "null"; pages == 0 || cursor != "null"; ++pages) {
    const auto page = books.admin("export_transactions", concat(R"({"cursor":)", cursor, '}'));
    file += page["csv"].text().value_or("");
    cursor = page["nextCursor"].dump();
  }
  const auto lines = split(file, '\n');
  CHECK(pages == 2);
  CHECK(lines.size() == 6001);
  for (std::size_t n = 1; n < lines.size(); ++n) CHECK(lines[n].starts_with(concat(5'000'000'000 + n, ';')));
  CHECK(books.admin("export_transactions", R"({"cursor":"x"})").error.starts_with("cursor: pass the nextCursor"));
}

}  // namespace
}  // namespace portico::banking::books

#include <doctest/doctest.h>

#include "tests/worker/banking/analysis/bank.hpp"

namespace portico::banking::bank {
namespace {

const Party miller{"Müller Bau GmbH", "DE39999999990000000003"};
const Party paper{"Papier OHG", "DE12999999990000000004"};
const Party savings{"Laden", std::string(savings_iban)};
constexpr std::string_view dollar_iban = "DE82999999990000000005";

Statement month(std::string_view first, std::string_view last, std::int64_t opening, std::int64_t change) {
  return {.lines = {{day(first) + std::chrono::days(9), change, miller, std::string(first)}},
          .opening = opening,
          .first = day(first),
          .last = day(last)};
}

void import_spring(Books& books) {
  books.import(camt({{{{day("2026-03-02"), 500'10, miller, "a"},
                       {day("2026-03-06"), -80'20, paper, "b"},
                       {day("2026-03-09"), -80'20, paper, "c"},
                       {day("2026-03-20"), -200'00, savings, "d"},
                       {day("2026-04-01"), -80'20, paper, "e"}}},
                     {{{day("2026-03-20"), 200'00, {"Laden", std::string(shop_iban)}, "d"}}, savings_iban},
                     {{{day("2026-03-03"), 70'00, miller, "f"}}, dollar_iban, "USD"}}));
}

TEST_CASE("amounts filter by size, and direction by sign") {
  Books books;
  import_spring(books);
  const auto purposes = [&](std::string_view filter) {
    return books.client()
        .call("get_transactions", concat(R"({"order":"asc","accountId":1,)", filter, '}'))
        .each("purpose");
  };
  CHECK(purposes(R"("minAmount":200)") == "a d");
  CHECK(purposes(R"("minAmount":80.2,"maxAmount":80.20)") == "b c e");
  CHECK(purposes(R"("minAmount":80.201,"direction":"out")") == "d");
  CHECK(purposes(R"("direction":"in")") == "a");
  CHECK(purposes(R"("maxAmount":-50)") ==
        R"(maxAmount: is a size and takes no sign; for money going out, add direction "out")");
  CHECK(purposes(R"("minAmount":2,"maxAmount":1)") == "minAmount: must not be more than maxAmount");
}

TEST_CASE("a summary keeps currencies and own transfers apart, and flags a payment made twice") {
  Books books;
  import_spring(books);
  const auto client = books.client();
  const auto months = client.call("summarize_transactions");
  CHECK(text_of(months).starts_with(R"({"totals":[{"currency":"EUR","count":4,"in":500.10,"out":-240.60,"net":259.50,)"
                                    R"("transfers":{"count":2,"in":200.00,"out":-200.00,"net":0.00}},)"
                                    R"({"currency":"USD","count":1,"in":70.00,"out":0.00,"net":70.00}])"));
  CHECK(column(months["groups"], "month") == "2026-03 2026-03 2026-04");
  CHECK(column(months["groups"], "net") == "339.7 70.0 -80.2");
  CHECK(column(months["possibleDuplicates"]["items"], "transactionIds") == "[5000000002,5000000003]");

  const auto parties = client.call("summarize_transactions", R"({"groupBy":"counterpart","limit":2})");
  CHECK(column(parties["groups"], "name") == "Müller Bau GmbH Papier OHG");
  CHECK(parties["nextOffset"].dump() == "2");
  CHECK(parties["totals"].dump() == months["totals"].dump());
  CHECK(column(client.call("summarize_transactions", R"({"groupBy":"account","direction":"in"})")["groups"],
               "accountId") == "1 2 3");
}

TEST_CASE("repeated payments are found across thousands of others, in whatever order the files came") {
  constexpr int others_a_day = 100;
  const auto statement = [](int first_day, int days) {
    Statement made;
    for (int offset = first_day; offset < first_day + days; ++offset) {
      const Date date = day("2026-01-01") + std::chrono::days(offset);
      made.lines.push_back({date, -900'00, miller, "every day"});
      // Fridays and Mondays. Only a weekend joins them.
      if (offset % 7 == 1 || offset % 7 == 4) made.lines.push_back({date, -800'00, miller, "twice a week"});
      for (int other = 1; other <= others_a_day; ++other)
        made.lines.push_back({date, -(offset * others_a_day + other), paper, "once"});
    }
    return camt({made});
  };
  Books books;
  for (const int first_day : {42, 0, 21}) books.import(statement(first_day, 21));
  const auto summary = books.client().call("summarize_transactions");
  CHECK(summary["possibleDuplicates"]["count"].dump() == "10");
  CHECK(column(summary["possibleDuplicates"]["items"], "count") == "63 2 2 2 2 2 2 2 2 2");
  CHECK(column(summary["possibleDuplicates"]["items"], "lastDate").starts_with("2026-03-04 2026-01-05 2026-01-12"));
}

TEST_CASE("a sum beyond 64 bits is still exact") {
  Books books;
  // This currency has four decimals, and one file's sum must fit 64 bits.
  for (const auto* date : {"2026-03-02", "2026-03-03"})
    books.import(camt({{std::vector(500, Line{day(date), 999'999'999'999'99, miller}), shop_iban, "CLF"}}));
  CHECK(text_of(books.client().call("summarize_transactions")).contains(R"("in":999999999999990.0000,)"));
}

TEST_CASE("the balance history shows the missing month until it is imported, and again after an undo") {
  Books books;
  books.import(camt({month("2026-03-01", "2026-03-31", 1300'00, -50'00)}));
  books.import(camt({month("2026-01-01", "2026-01-31", 1000'00, 100'00)}));
  const auto history = [&](std::string_view arguments = "{}") {
    return testing::json(books.client().call("get_balance_history", arguments)["accounts"][0].dump());
  };
  const auto with_gap = history();
  CHECK(column(with_gap["periods"], "opening") == "1000.0 1100.0 1300.0");
  CHECK(column(with_gap["periods"], "closing") == "1100.0 1300.0 1250.0");
  CHECK(column(with_gap["periods"], "complete") == "true false true");
  CHECK(with_gap["missingPeriods"].dump() ==
        R"([{"difference":200.0,"endDate":"2026-02-28","reason":"balances_differ","startDate":"2026-02-01"}])");
  CHECK_FALSE(history(R"({"endDate":"2026-02-14"})")["closing"].exists());

  const auto february = books.import(camt({month("2026-02-01", "2026-02-28", 1100'00, 200'00)}));
  CHECK(history()["missingPeriods"].dump() == "[]");
  CHECK(column(history(R"({"interval":"day","startDate":"2026-02-09","endDate":"2026-02-10"})")["periods"],
               "closing") == "1100.0 1300.0");
  CHECK(history(R"({"endDate":"2026-04-30"})")["missingPeriods"].dump() ==
        R"([{"endDate":"2026-04-30","reason":"no_statement","startDate":"2026-04-01"}])");

  CHECK(books.undo(february).error == "");
  CHECK(history().dump() == with_gap.dump());
  CHECK(books.undo("1").error == "");
  CHECK(history()["endDate"].text() == "2026-01-31");
}

TEST_CASE("pages, overlaps and quiet days are no gaps") {
  Books books;
  const auto statement = [](const char* first, const char* last, std::int64_t opening, std::vector<Line> lines) {
    return Statement{.lines = std::move(lines), .opening = opening, .first = day(first), .last = day(last)};
  };
  const Line a{day("2026-03-03"), 10'00, miller, "a"};
  const Line b{day("2026-03-04"), 20'00, miller, "b"};
  const Line c{day("2026-03-04"), 30'00, miller, "c"};
  const Line d{day("2026-03-20"), 40'00, miller, "d"};
  books.import(
      camt({statement("2026-03-03", "2026-03-04", 0, {a, b}), statement("2026-03-04", "2026-03-04", 30'00, {c})}));
  books.import(camt({statement("2026-03-20", "2026-03-20", 60'00, {d})}));
  CHECK(books.client().call("get_balance_history")["accounts"][0]["missingPeriods"].dump() == "[]");
  books.import(camt({statement("2026-03-01", "2026-03-31", 0, {a, b, c, d})}));
  const auto history = books.client().call("get_balance_history");
  CHECK(history["accounts"][0]["missingPeriods"].dump() == "[]");
  CHECK(history["accounts"][0]["closing"].dump() == "100.0");
}

TEST_CASE("statements without balances give no balance, and still show a missing month") {
  Books books;
  books.import(camt({{{{day("2026-01-02"), 1, miller}, {day("2026-01-30"), 2, miller}}}}));
  books.import(camt({{{{day("2026-03-02"), 3, miller}}}}));
  const auto history = books.client().call("get_balance_history");
  CHECK(column(history["accounts"][0]["periods"], "closing") == "- - -");
  CHECK(column(history["accounts"][0]["missingPeriods"], "startDate") == "2026-01-31");
}

TEST_CASE("years of daily statements take few rows, and a long history comes in pages") {
  std::vector<Statement> daily;
  for (int i = 0; i < 3000; ++i) {
    const Date date = day("2018-01-01") + std::chrono::days(i);
    daily.push_back(
        {.lines = {{date, 1'000'000'00, miller}}, .opening = i * 1'000'000'00LL, .first = date, .last = date});
  }
  Books books;
  const auto before = books.host.rows_written;
  books.import(camt(daily));
  CHECK(books.host.rows_written - before < 100);
  const auto history = books.client().call("get_balance_history", R"({"interval":"day","startDate":"2018-01-01"})");
  CHECK(history["accounts"][0]["complete"].dump() == "true");
  CHECK(history["accounts"][0]["nextStartDate"].text() == "2018-05-06");
  CHECK(text_of(history).size() < 25'000);
}

TEST_CASE("a key limited to one account gets the same answers whether or not others exist") {
  const auto year_of = [](std::string_view account, const Party& other, std::int64_t cents) {
    Statement statement{
        .account = account, .opening = cents * 50, .first = day("2026-07-01"), .last = day("2026-12-31")};
    for (const auto* date : {"2026-09-10", "2026-10-10", "2026-11-10", "2026-12-10"}) {
      statement.lines.push_back({day(date), -cents, other, "Rücklage"});
      statement.lines.push_back({day(date), cents + 1, miller, "RE-2026-1042"});
    }
    return statement;
  };
  const auto answers = [&](bool with_hidden, std::string_view accounts) {
    Books books;
    books.import(camt({year_of(shop_iban, savings, 100'00)}));
    if (with_hidden) {
      auto hidden = year_of(savings_iban, {"Laden", std::string(shop_iban)}, 900'00);
      hidden.lines.push_back({day("2026-12-12"), -100'01, miller, "Retoure RE-2026-1042", true});
      books.import(camt({hidden, year_of(dollar_iban, paper, 5'00)}));
      books.import(camt({{{{day("2027-01-03"), 1, paper}}, dollar_iban, "USD"}}));
    }
    const auto client = books.integration(concat(R"({"name":"Tax","slug":"tax","allTools":true,)", accounts, '}'));
    std::vector<std::string> all;
    const std::pair<std::string_view, std::string_view> calls[]{
        {"summarize_transactions", R"("groupBy":"account")"},
        {"summarize_transactions", R"("groupBy":"counterpart")"},
        {"get_balance_history", R"("offset":0)"},
        {"get_recurring_payments", R"("offset":0)"},
        {"forecast_liquidity", R"("openingBalance":5)"},
        {"forecast_liquidity", R"("items":[{"amount":1,"date":"2027-02-01","currency":"USD"}])"},
        {"match_invoices", R"("invoices":[{"number":"RE-2026-1042","gross":900.01,"date":"2026-09-01"}])"}};
    for (const auto& [tool, arguments] : calls) {
      all.push_back(text_of(client.call(tool, concat('{', arguments, '}'))));
      for (const auto account : {"2"sv, savings_iban})
        all.push_back(text_of(client.call(tool, concat('{', arguments, R"(,"accountId":")", account, "\"}"))));
    }
    return all;
  };
  const auto alone = answers(false, R"("accountIds":[1])");
  const auto limited = answers(true, R"("accountIds":[1])");
  const auto unlimited = answers(true, R"("allAccounts":true)");
  for (std::size_t i = 0; i < alone.size(); ++i) {
    CHECK(limited[i] == alone[i]);
    CHECK(unlimited[i] != alone[i]);
  }
}

}  // namespace
}  // namespace portico::banking::bank

#include <doctest/doctest.h>

#include "tests/worker/banking/analysis/bank.hpp"

namespace portico::banking::bank {
namespace {

using std::chrono::days;

// The server's day is Monday, 4 January 2027.
Statement half_year(std::vector<Line> lines) {
  std::int64_t opening = 10'000'00;
  for (const Line& line : lines) opening -= line.cents;
  return {.lines = std::move(lines), .opening = opening, .first = day("2026-07-01"), .last = day("2027-01-03")};
}

void add(std::vector<Line>& lines, const Party& party, std::int64_t cents, std::initializer_list<const char*> dates) {
  for (const auto* date : dates) lines.push_back({day(concat("2026-", date)), cents, party});
}

TEST_CASE("rent, a varying bill and a quarterly premium recur; shopping and a cancelled plan do not go on") {
  std::vector<Line> lines;
  add(lines, {"Rent", "DE39999999990000000003"}, -1000'00, {"07-15", "08-17", "09-15", "10-15", "11-16", "12-15"});
  add(lines, {"Phone"}, -50'00, {"09-07", "11-09"});
  add(lines, {"Phone"}, -54'00, {"10-07", "12-07"});
  add(lines, {"Insurance"}, -300'00, {"08-03", "11-02"});
  add(lines, {"Gym"}, -30'00, {"07-06", "08-06", "09-07"});
  add(lines, {"Shop"}, -20'00, {"07-09", "07-28", "10-02", "10-05", "12-22"});
  add(lines, {"Client"}, 100'00, {"10-01", "12-01"});
  add(lines, {"Client"}, 140'00, {"11-01"});
  for (int week = 0; week < 8; ++week) lines.push_back({day("2026-11-12") + days(7 * week), 25'00, {"Market"}});
  Books books;
  books.import(camt({half_year(lines)}));

  const auto found = books.client().call("get_recurring_payments");
  CHECK(column(found["payments"], "name") == "Rent Insurance Phone Market Gym");
  CHECK(column(found["payments"], "interval") == "monthly quarterly monthly weekly monthly");
  CHECK(column(found["payments"], "amount") == "-1000.0 -300.0 -52.0 25.0 -30.0");
  CHECK(column(found["payments"], "nextDate") == "2027-01-15 2027-02-02 2027-01-07 2027-01-07 -");
  CHECK(column(books.client().call("get_recurring_payments", R"({"direction":"in"})")["payments"], "name") == "Market");
}

TEST_CASE("two contracts with one party are two series, at one price or at two") {
  std::vector<Line> lines;
  for (const std::int64_t cents : {-40'00, -40'00, -900'00})
    add(lines, {"Insurance"}, cents, {"09-10", "10-12", "11-10", "12-10"});
  Books books;
  books.import(camt({half_year(lines)}));
  CHECK(column(books.client().call("get_recurring_payments")["payments"], "amount") == "-900.0 -40.0 -40.0");
}

TEST_CASE("an owner sees in which week the tax payment hurts most") {
  std::vector<Line> lines;
  add(lines, {"Rent"}, -1000'00, {"07-15", "08-15", "09-15", "10-15", "11-15", "12-15"});
  // The six months have 184 days: 70 a week come in, and 140 go out.
  add(lines, {"Client"}, 1840'00, {"09-03"});
  add(lines, {"Shop"}, -3680'00, {"07-04"});
  Books books;
  books.import(camt({half_year(lines)}));
  const auto answer = books.client().call("forecast_liquidity", R"({
    "openInvoices":[{"amount":6000,"dueDate":"2027-02-01"},{"amount":5,"dueDate":"2026-11-01"},{"amount":9,"dueDate":"2027-06-01"}],
    "items":[{"amount":-8000,"date":"2027-01-25","label":"VAT"}]})");
  const auto euro = answer["forecasts"][0];
  CHECK(euro["dataAgeDays"].dump() == "1");
  CHECK(column(euro["normal"]["weeks"], "closing") ==
        "9935.0 8865.0 8795.0 725.0 655.0 6585.0 5515.0 5445.0 5375.0 5305.0 4235.0 4165.0 4095.0");
  CHECK(euro["normal"]["lowest"].dump() == R"({"closing":655.0,"startDate":"2027-02-01","week":5})");
  // 10,000 - 8,000 - 2 * 1,000 + 5 + 7 * (56 - 154)
  CHECK(euro["cautious"]["lowest"].dump() == R"({"closing":-681.0,"startDate":"2027-02-15","week":7})");
  CHECK(euro["warnings"].size() == 2);

  books.host.time += days(14);
  const auto later = books.client().call("forecast_liquidity", R"({"irregularIncome":false})");
  CHECK(later["forecasts"][0]["normal"]["opening"].dump() == "8720.0");
  CHECK(later["forecasts"][0]["warnings"].dump().contains("data ends on 2027-01-03"));
}

TEST_CASE("a forecast never mixes currencies, and says when a balance is unknown") {
  Books books;
  CHECK(books.client().call("forecast_liquidity").error == "there is no account to forecast; import a statement first");
  books.import(camt({half_year({}), {{{day("2027-01-02"), 5'00, {"Client"}}}, savings_iban, "USD"}}));
  const auto answer = books.client().call("forecast_liquidity");
  CHECK(column(answer["forecasts"], "currency") == "EUR USD");
  CHECK(column(answer["forecasts"], "balance") == "10000.0 0.0");
  CHECK(answer["forecasts"][1]["warnings"].dump().contains("no balance is known"));
  CHECK(books.client().call("forecast_liquidity", R"({"items":[{"amount":1,"date":"2027-02-01"}]})").error ==
        "items[0].currency: is required, since the accounts have several currencies");
}

TEST_CASE("the demo has complete statements, and its savings transfer is spending only for the current account") {
  Books books({.demo = "data"});
  const auto client = books.client();
  CHECK(column(client.call("get_balance_history")["accounts"], "complete") == "true true");
  CHECK(column(client.call("get_balance_history")["accounts"], "closing") ==
        client.call("get_accounts").each("balance"));
  CHECK(column(client.call("summarize_transactions", R"({"groupBy":"category","limit":1})")["groups"], "name") ==
        "Sales");
  const auto second_week = [&](std::string_view arguments) {
    const auto answer = client.call("forecast_liquidity", arguments);
    return Money::parse(answer["forecasts"][0]["normal"]["weeks"][1]["recurring"].dump(), 2).value_or(Money{}).minor;
  };
  CHECK(second_week(R"({"accountId":1})") == second_week("{}") - 500'00);
}

}  // namespace
}  // namespace portico::banking::bank

#include "tests/worker/banking/analysis/year.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <ranges>

#include <doctest/doctest.h>

#include "shared/text/ascii.hpp"

namespace portico::banking::bank {
namespace {

struct Score {
  int paid = 0;
  int called_paid = 0;
  int called_probable = 0;
  int unpaid = 0;
  int wrongly_called_paid = 0;
  int wrongly_called_probable = 0;

  void add(const YearInvoice& invoice, JsonView result) {
    const auto status = result["status"].text().value_or("");
    const bool says_paid = status.starts_with("paid") || status == "collective" || status == "overpaid";
    ++(invoice.is_paid ? paid : unpaid);
    if (says_paid) ++(invoice.is_paid ? called_paid : wrongly_called_paid);
    if (status == "probable") ++(invoice.is_paid ? called_probable : wrongly_called_probable);
    if (says_paid != invoice.is_paid && std::getenv("YEAR_MISSES"))
      MESSAGE(concat(says_paid ? "WRONG " : "missed ", invoice.story, invoice.json, result.dump()));
  }
};

std::int64_t cents_of(JsonView amount) { return Money::parse(amount.dump(), 2).value_or(Money{}).minor; }

using Calls = std::vector<std::vector<const YearInvoice*>>;

// Against the advice: cut by date, and without every third paid invoice, as if it had been ticked off before.
Calls by_date_with_holes(const Year& year) {
  Calls calls(1);
  for (const YearInvoice& invoice : year.invoices) {
    if (invoice.is_paid && invoice.serial % 3 == 0) continue;
    if (calls.back().size() == 200) calls.emplace_back();
    calls.back().push_back(&invoice);
  }
  return calls;
}

// Up to 200 invoices a call, with each customer's in one of them.
Calls by_customer(const Year& year) {
  std::map<std::size_t, std::vector<const YearInvoice*>> grouped;
  for (const YearInvoice& invoice : year.invoices) grouped[invoice.customer].push_back(&invoice);
  Calls calls(1);
  for (const auto& invoices : grouped | std::views::values) {
    if (calls.back().size() + invoices.size() > 200) calls.emplace_back();
    calls.back().append_range(invoices);
  }
  return calls;
}

void reconcile(std::uint32_t seed, Calls (*calls_for)(const Year&), Score& score) {
  CAPTURE(seed);
  const Year year = generate_year(seed);
  Books books;
  books.import(camt({{year.lines}}));
  const auto client = books.client();
  for (const auto& invoices : calls_for(year)) {
    const auto listed = join(invoices | std::views::transform(&YearInvoice::json), ",");
    const auto answer = client.call("match_invoices", concat(R"({"invoices":[)", listed, "]}"));
    CHECK(text_of(answer).size() < 25'000);
    CHECK(answer["invoices"].size() == invoices.size());
    std::map<std::int64_t, std::int64_t> allocated;
    for (std::size_t i = 0; i < invoices.size(); ++i) {
      score.add(*invoices[i], answer["invoices"][i]);
      for (const auto payment : answer["invoices"][i]["payments"].items())
        allocated[payment["id"].integer().value_or(0)] += cents_of(payment["amount"]);
    }
    // Ids follow the order of the file.
    CHECK(std::ranges::all_of(allocated, [&](const auto& entry) {
      const auto index = static_cast<std::size_t>(entry.first - 5'000'000'001);
      return index < year.lines.size() && entry.second <= year.lines[index].cents;
    }));
  }
}

Score measure(Calls (*calls_for)(const Year&)) {
  const auto setting = [](const char* name, std::int64_t otherwise) {
    const char* text = std::getenv(name);
    return static_cast<std::uint32_t>(parse_integer(text ? text : "").value_or(otherwise));
  };
  const auto first_seed = setting("YEAR_SEED", 1001);
  Score score;
  for (std::uint32_t i = 0; i < setting("YEARS", 2); ++i) reconcile(first_seed + i, calls_for, score);

  const auto figures = concat(score.paid, " paid: ", score.called_paid, " called paid, ", score.called_probable,
                              " probable. ", score.unpaid, " not paid: ", score.wrongly_called_paid, " called paid, ",
                              score.wrongly_called_probable, " probable.");
  MESSAGE(figures);
  return score;
}

TEST_CASE("a generated year: at least 98% of the paid invoices are called paid, and no other is") {
  const Score score = measure(by_customer);
  CHECK(score.called_paid * 100 >= score.paid * 98);
  CHECK(score.wrongly_called_paid == 0);
}

TEST_CASE("a generated year in lists with holes: more is only probable, and no unpaid invoice is called paid") {
  const Score score = measure(by_date_with_holes);
  CHECK((score.called_paid + score.called_probable) * 100 >= score.paid * 98);
  CHECK(score.wrongly_called_paid == 0);
}

}  // namespace
}  // namespace portico::banking::bank

#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "shared/schema/field.hpp"
#include "tests/worker/banking/books/books.hpp"

// Statements over any days, with balances, batches and returns.
namespace portico::banking::bank {

using books::Books;
using books::savings_iban;
using books::shop_iban;

[[nodiscard]] Date day(std::string_view text);

struct Party {
  std::string name;
  std::string iban;
};

struct Payment {
  std::int64_t cents;
  Party party;
  std::string purpose;
};

struct Line {
  Date date;
  std::int64_t cents;
  Party party;
  std::string purpose;
  bool returned = false;
  std::vector<Payment> parts;
};

struct Statement {
  std::vector<Line> lines;
  std::string_view account = shop_iban;
  std::string_view currency = "EUR";
  // With an opening balance, it covers the days from `first` to `last`.
  std::optional<std::int64_t> opening;
  Date first;
  Date last;
};

[[nodiscard]] std::string camt(const std::vector<Statement>& statements);

// The text of a tool's result, as the client got it.
[[nodiscard]] std::string text_of(const testing::Answer& answer);
// One member of each item of a list, as in `1 2 3`; `-` where it is missing.
[[nodiscard]] std::string column(JsonView list, std::string_view member);

}  // namespace portico::banking::bank

#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "shared/money.hpp"
#include "shared/time.hpp"
#include "worker/packs/banking/formats/csv/mapping.hpp"

// Amounts and dates as banks and spreadsheets write them. One cell may not tell what it means; the file then has to.
namespace portico::banking::csv {

// A well-known code in any case, or a symbol.
[[nodiscard]] std::optional<Currency> known_currency(std::string_view text);

// -1 for `S`, `Debit` and the like, 1 for their opposites, otherwise 0.
[[nodiscard]] int sign_of_word(std::string_view text);

// `-1.234,56 €`, `(1,234.56)`, `1'234.56-`, `EUR 12,5 S`, `1.25E+01`.
struct WrittenAmount {
  // Only digits, points and commas.
  std::string digits;
  int exponent = 0;
  bool negative = false;
  std::optional<Currency> currency;

  [[nodiscard]] static std::optional<WrittenAmount> parse(std::string_view text);

  // `1.234`: a thousand, or one and a bit.
  [[nodiscard]] bool is_ambiguous() const;
  // The mark that the spelling proves, if any.
  [[nodiscard]] std::optional<DecimalMark> decimal_mark() const;
  // Signed. Empty if it is wrongly grouped or would need rounding. `usual` counts only where the spelling proves
  // nothing.
  [[nodiscard]] std::optional<std::int64_t> minor_units(DecimalMark usual, Currency unit) const;
};

// `31.01.26`, `2026-01-31 14:30`, `1/31/2026`, `31. Jan. 2026`, `20260131`.
struct WrittenDate {
  // For each DateOrder. All are the same where the order is plain, and at least one is set.
  std::array<std::optional<Date>, 3> readings;

  // With `order`, a date of three short numbers is read in that order alone.
  [[nodiscard]] static std::optional<WrittenDate> parse(std::string_view text, std::optional<DateOrder> order);
};

// An IBAN or account number, without the grouping or the `.0` that a spreadsheet gives to a number.
[[nodiscard]] std::string account_identifier(std::string_view cell);

}  // namespace portico::banking::csv

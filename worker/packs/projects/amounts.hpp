#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "shared/sum.hpp"
#include "worker/packs/projects/records/entities.hpp"

namespace portico::projects {

// So that all of an organisation's records of a kind add up within 64 bits.
inline constexpr std::int64_t most_cents = 100'000'000'000;
// So that it fits a sheet's cell.
inline constexpr std::int64_t most_cents_an_hour = 1'000'000'000;

// The errors start with `argument`.
[[nodiscard]] Result<> check_range(Sum number, std::string_view argument, std::int64_t least = -most_cents,
                                   std::int64_t most = most_cents);
// Catches a mistyped year, and keeps all arithmetic on days in range.
[[nodiscard]] Result<> check_year(std::optional<Date> day, std::string_view argument);

// In upper case. The error starts with `currency`.
[[nodiscard]] Result<std::string> read_currency(std::string_view code);

// For a derived figure, which absurd inputs could take beyond 64 bits.
[[nodiscard]] constexpr std::int64_t saturated(Sum number) {
  return static_cast<std::int64_t>(std::clamp<Sum>(number, -INT64_MAX, INT64_MAX));
}

// For minutes times an hourly rate.
[[nodiscard]] constexpr Sum cents_of(Sum cent_minutes) { return divide_rounded(cent_minutes, 60); }

// The rare amount that is too large for its cell is read from the record.
template <class T>
[[nodiscard]] std::int64_t amount_in(Workspace& workspace, const Sheet::Row& row, std::size_t column,
                                     std::int64_t T::* member) {
  if (size_of(row[column]) < INT32_MAX) return row[column];
  return Entities<T>(workspace).get(row.id).value_or(T{}).*member;
}

}  // namespace portico::projects

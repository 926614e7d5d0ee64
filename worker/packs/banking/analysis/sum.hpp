#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "shared/json/writer.hpp"
#include "shared/result.hpp"
#include "shared/sum.hpp"
#include "worker/packs/banking/account.hpp"

namespace portico::banking {

[[nodiscard]] inline Currency currency_of(const Account& account) {
  return Currency::parse(account.currency).value_or(Currency{});
}

// As a JSON number with all its digits.
[[nodiscard]] RawJson sum_json(Sum sum, std::uint8_t decimals);

// A caller's amount and currency. The error starts with `argument`.
[[nodiscard]] Result<std::int64_t> to_minor_units(Money amount, Currency currency, std::string_view argument);
[[nodiscard]] Result<Currency> to_currency(std::string_view code, std::string_view argument);

}  // namespace portico::banking

#include "worker/packs/banking/analysis/sum.hpp"

#include <algorithm>

#include "shared/text/utf8.hpp"

namespace portico::banking {

RawJson sum_json(Sum sum, std::uint8_t decimals) {
  std::string text;
  Sum rest = size_of(sum);
  for (int digits = 0; rest > 0 || digits <= decimals; ++digits, rest /= 10) {
    if (digits > 0 && digits == decimals) text += '.';
    text += static_cast<char>('0' + rest % 10);
  }
  if (sum < 0) text += '-';
  std::ranges::reverse(text);
  return {text};
}

Result<std::int64_t> to_minor_units(Money amount, Currency currency, std::string_view argument) {
  const auto unit = Money{1, currency.decimals()}.at_most_decimals();
  if (amount.at_most_decimals() % unit == 0) return amount.at_most_decimals() / unit;
  return fail(Code::invalid, argument, ": ", currency.code(), " has ", int{currency.decimals()},
              " decimals; round the amount");
}

Result<Currency> to_currency(std::string_view code, std::string_view argument) {
  if (const auto currency = Currency::parse(code)) return *currency;
  return fail(Code::invalid, argument, ": ", quote(code), " is no currency code such as EUR");
}

}  // namespace portico::banking

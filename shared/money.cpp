#include "shared/money.hpp"

#include <algorithm>
#include <iterator>

#include "shared/text/ascii.hpp"

namespace portico {

std::optional<Currency> Currency::parse(std::string_view text) {
  Currency currency;
  if (text.size() != currency.letters.size() || !std::ranges::all_of(text, is_letter)) return std::nullopt;
  std::ranges::transform(text, currency.letters.begin(), to_upper);
  return currency;
}

std::uint8_t Currency::decimals() const {
  if (*this == Currency{}) return 2;
  const auto is_in = [this](std::string_view codes) { return codes.contains(code()); };
  if (is_in("BIF CLP DJF GNF ISK JPY KMF KRW PYG RWF UGX UYI VND VUV XAF XOF XPF")) return 0;
  if (is_in("BHD IQD JOD KWD LYD OMR TND")) return 3;
  if (is_in("CLF UYW")) return 4;
  return 2;
}

std::optional<Money> Money::parse(std::string_view text, std::uint8_t decimals) {
  const bool negative = text.starts_with('-');
  if (negative || text.starts_with('+')) text.remove_prefix(1);
  const auto point = std::min(text.find_first_of(".,"), text.size());
  auto whole = text.substr(0, point);
  auto fraction = text.substr(std::min(point + 1, text.size()));
  if (whole.empty() && fraction.empty()) return std::nullopt;
  if (!std::ranges::all_of(whole, is_digit) || !std::ranges::all_of(fraction, is_digit)) return std::nullopt;

  while (whole.starts_with('0')) whole.remove_prefix(1);
  while (fraction.ends_with('0')) fraction.remove_suffix(1);
  if (whole.size() > most_whole_digits || fraction.size() > decimals) return std::nullopt;

  std::int64_t minor = 0;
  for (const char digit : whole) minor = minor * 10 + (digit - '0');
  for (std::size_t i = 0; i < decimals; ++i) minor = minor * 10 + (i < fraction.size() ? fraction[i] - '0' : 0);
  return Money{negative ? -minor : minor, decimals};
}

char* to_chars(char* out, Money money) {
  char text[24];
  char* first = std::end(text);
  auto rest = money.minor < 0 ? 0 - static_cast<std::uint64_t>(money.minor) : static_cast<std::uint64_t>(money.minor);
  for (int digits = 0; rest > 0 || digits <= money.decimals; ++digits, rest /= 10) {
    if (digits > 0 && digits == money.decimals) *--first = '.';
    *--first = static_cast<char>('0' + rest % 10);
  }
  if (money.minor < 0) *--first = '-';
  return std::copy(first, std::end(text), out);
}

std::string to_text(Money money) {
  char text[24];
  return {text, to_chars(text, money)};
}

}  // namespace portico

#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace portico {

// An ISO 4217 code.
struct Currency {
  std::array<char, 3> letters{'E', 'U', 'R'};

  // Any three letters, in either case.
  [[nodiscard]] static std::optional<Currency> parse(std::string_view text);

  [[nodiscard]] std::string_view code() const { return {letters.data(), letters.size()}; }
  // Digits of the minor unit: 2 for EUR, 0 for JPY, 3 for KWD.
  [[nodiscard]] std::uint8_t decimals() const;

  friend auto operator<=>(const Currency&, const Currency&) = default;
};

// An exact amount: 12.30 is {1230, 2}. Amounts compare by value, whatever their decimals.
struct Money {
  static constexpr std::uint8_t most_decimals = 4;
  // Keeps every amount, at any number of decimals, far from overflow.
  static constexpr std::size_t most_whole_digits = 12;

  std::int64_t minor = 0;
  std::uint8_t decimals = 2;

  // Reads `-1234.5`, `1234,`, `+,50` and the like: a sign, digits and one point or comma, without grouping.
  // Empty if the text is anything else, is too large, or would have to be rounded to fit `decimals`.
  [[nodiscard]] static std::optional<Money> parse(std::string_view text, std::uint8_t decimals);

  friend std::strong_ordering operator<=>(Money a, Money b) {
    return a.decimals == b.decimals ? a.minor <=> b.minor : a.at_most_decimals() <=> b.at_most_decimals();
  }
  friend bool operator==(Money a, Money b) { return std::is_eq(a <=> b); }

  // The amount in ten-thousandths.
  [[nodiscard]] constexpr std::int64_t at_most_decimals() const {
    constexpr std::int64_t factors[most_decimals + 1]{10'000, 1'000, 100, 10, 1};
    return minor * factors[decimals];
  }
};

// `-1234.50`, which is also a JSON number. `to_chars` needs 24 bytes at `out`, and returns the end.
char* to_chars(char* out, Money money);
[[nodiscard]] std::string to_text(Money money);

}  // namespace portico

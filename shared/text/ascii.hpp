#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Helpers for protocol text. Bytes outside ASCII pass through unchanged, whatever the locale.
namespace portico {

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_upper(char c) { return c >= 'A' && c <= 'Z'; }
constexpr bool is_lower(char c) { return c >= 'a' && c <= 'z'; }
constexpr bool is_letter(char c) { return is_upper(c) || is_lower(c); }
constexpr bool is_alphanumeric(char c) { return is_letter(c) || is_digit(c); }
constexpr bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
constexpr char to_lower(char c) { return is_upper(c) ? static_cast<char>(c + ('a' - 'A')) : c; }
constexpr char to_upper(char c) { return is_lower(c) ? static_cast<char>(c - ('a' - 'A')) : c; }

[[nodiscard]] std::string_view trim(std::string_view text);
[[nodiscard]] std::string lower_case(std::string_view text);
[[nodiscard]] std::string upper_case(std::string_view text);
[[nodiscard]] bool equal_ignoring_case(std::string_view a, std::string_view b);

// True for one or more digits and nothing else.
[[nodiscard]] bool is_digits(std::string_view text);

// The whole text must be a decimal integer, with an optional minus sign.
[[nodiscard]] std::optional<std::int64_t> parse_integer(std::string_view text);

// Empty pieces are left out.
[[nodiscard]] std::vector<std::string_view> split(std::string_view text, char separator);

template <class Range>
[[nodiscard]] std::string join(const Range& pieces, std::string_view separator) {
  std::string out;
  for (std::string_view before; const auto& piece : pieces) {
    out.append(before) += piece;
    before = separator;
  }
  return out;
}

}  // namespace portico

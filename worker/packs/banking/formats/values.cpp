#include "worker/packs/banking/formats/values.hpp"

#include <algorithm>

#include "shared/text/ascii.hpp"
#include "shared/text/utf8.hpp"

namespace portico::banking {
namespace {

constexpr std::string_view no_break_space = "\u00A0";

constexpr bool is_blank(char c) { return static_cast<unsigned char>(c) <= ' ' || c == '\x7F'; }

std::string with_valid_utf8(std::string_view bytes) {
  std::string out;
  while (const auto fault = find_invalid_utf8(bytes)) {
    out.append(bytes.substr(0, *fault)).append("\uFFFD");
    bytes.remove_prefix(*fault + 1);
  }
  return out.append(bytes);
}

}  // namespace

std::string clean_text(std::string_view text) {
  std::string out(text);
  auto end = out.begin();
  bool after_blank = true;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (c == '\0') continue;
    const bool is_no_break = c == no_break_space.front() && text.substr(at).starts_with(no_break_space);
    const bool blank = is_no_break || is_blank(c);
    if (is_no_break) ++at;
    if (!blank || !after_blank) *end++ = blank ? ' ' : c;
    after_blank = blank;
  }
  out.erase(end, out.end());
  if (out.ends_with(' ')) out.pop_back();
  if (find_invalid_utf8(out)) return with_valid_utf8(out);
  return out;
}

std::string clean_reference(std::string_view text) {
  std::string reference = clean_text(text);
  for (const std::string_view nothing : {"NONREF", "NOTPROVIDED", "NOT PROVIDED"})
    if (equal_ignoring_case(reference, nothing)) return {};
  return reference;
}

std::string clean_identifier(std::string_view text) {
  std::string identifier = clean_reference(text);
  std::erase(identifier, ' ');
  for (char& c : identifier) c = to_upper(c);
  return identifier;
}

void add_words(std::string& text, std::string_view words) {
  const std::string cleaned = clean_text(words);
  if (!text.empty() && !cleaned.empty()) text += ' ';
  text += cleaned;
}

bool looks_like_iban(std::string_view identifier) {
  return identifier.size() >= 15 && identifier.size() <= 34 && is_upper(identifier[0]) && is_upper(identifier[1]) &&
         is_digits(identifier.substr(2, 2)) && std::ranges::all_of(identifier, is_alphanumeric);
}

bool looks_like_bic(std::string_view identifier) {
  return (identifier.size() == 8 || identifier.size() == 11) &&
         std::ranges::all_of(identifier.substr(0, 6), is_upper) && std::ranges::all_of(identifier, is_alphanumeric);
}

std::optional<std::int64_t> parse_magnitude(std::string_view text, char decimal_mark, Currency currency) {
  if (text.starts_with('-')) return std::nullopt;
  const char grouping_mark = decimal_mark == '.' ? ',' : '.';
  if (text.size() > 4 && text[text.size() - 4] == grouping_mark) return std::nullopt;
  return Money::parse(text, currency.decimals()).transform([](Money money) { return money.minor; });
}

std::optional<Date> make_bank_date(std::string_view year, std::string_view month, std::string_view day) {
  const auto number = [](std::string_view digits) {
    return is_digits(digits) ? static_cast<int>(parse_integer(digits).value_or(0)) : 0;
  };
  constexpr int shortest_month = 28;
  constexpr int longest_month = 31;
  int day_number = number(day);
  if (day_number > longest_month) return std::nullopt;
  std::optional<Date> date = make_date(number(year), number(month), day_number);
  while (!date && day_number > shortest_month) date = make_date(number(year), number(month), --day_number);
  return date;
}

}  // namespace portico::banking

#include "worker/packs/projects/named_amounts.hpp"

#include <algorithm>

#include "shared/text/ascii.hpp"

namespace portico::projects {
namespace {

constexpr std::string_view signs[]{"€", "$", "£"};
constexpr std::string_view currencies[]{"eur", "euro",    "euros", "usd",   "dollar", "dollars",
                                        "chf", "franken", "gbp",   "pfund", "pounds"};
constexpr std::string_view scales[]{"k", "tsd", "tausend", "thousand", "m", "mio", "million", "millionen"};
constexpr std::string_view separators = ".,'";

bool is_currency(std::string_view token) {
  return std::ranges::contains(signs, token) || std::ranges::contains(currencies, token);
}

// Of the number, word or sign that the text starts with; 0 for anything else.
std::size_t token_length(std::string_view text) {
  for (const auto sign : signs) {
    if (text.starts_with(sign)) return sign.size();
  }
  const auto digit_at = [text](std::size_t at) { return at < text.size() && is_digit(text[at]); };
  const auto belongs = [&](std::size_t at) {
    if (!digit_at(0)) return is_letter(text[at]);
    return digit_at(at) || (separators.contains(text[at]) && digit_at(at + 1));
  };
  std::size_t length = 0;
  while (length < text.size() && belongs(length)) ++length;
  return length;
}

std::vector<std::string_view> tokens_of(std::string_view text) {
  std::vector<std::string_view> tokens;
  while (!text.empty()) {
    const auto length = token_length(text);
    if (length > 0) tokens.push_back(text.substr(0, length));
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return tokens;
}

// A separator before three digits groups thousands, in either language.
std::string plain_number(std::string_view number) {
  const auto last = number.find_last_of(separators);
  const bool has_cents = last != std::string_view::npos && number.size() - last <= 3;
  std::string plain(number.substr(0, has_cents ? last : number.size()));
  std::erase_if(plain, [](char c) { return !is_digit(c); });
  auto cents = has_cents ? number.substr(last + 1) : "";
  while (cents.ends_with('0')) cents.remove_suffix(1);
  if (!cents.empty()) plain.append(".").append(cents);
  return plain;
}

}  // namespace

std::vector<std::string> amounts_in_text(std::string_view text) {
  const auto lower = lower_case(text);
  const auto tokens = tokens_of(lower);
  const auto token = [&tokens](std::size_t at) { return at < tokens.size() ? tokens[at] : ""; };
  std::vector<std::string> amounts;
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    const bool currency_first = is_currency(token(at)) && at + 1 < tokens.size();
    const auto number = currency_first ? at + 1 : at;
    if (!is_digit(tokens[number].front())) continue;
    const auto scale = std::ranges::contains(scales, token(number + 1)) ? token(number + 1) : "";
    const auto after = number + (scale.empty() ? 1 : 2);
    if (!currency_first && !is_currency(token(after))) continue;
    amounts.push_back(plain_number(tokens[number]).append(scale));
    // A currency belongs to one number.
    at = currency_first ? after - 1 : after;
  }
  return amounts;
}

std::vector<std::string> amounts_in_json(JsonView json) {
  auto amounts = amounts_in_text(json.text().value_or(""));
  for (const auto item : json.items()) amounts.append_range(amounts_in_json(item));
  for (const auto& [name, member] : json.members()) amounts.append_range(amounts_in_json(member));
  return amounts;
}

}  // namespace portico::projects

#include "worker/pages/language.hpp"

#include <algorithm>
#include <string>

#include "shared/text/ascii.hpp"

namespace portico::pages {
namespace {

// In thousandths: 800 for `de;q=0.8`.
std::int64_t weight_of(std::string_view preference) {
  const auto at = preference.find("q=0");
  if (at == std::string_view::npos) return 1000;
  const auto decimals = trim(preference.substr(std::min(at + 4, preference.size())));
  return parse_integer(concat(decimals, "000").substr(0, 3)).value_or(0);
}

}  // namespace

std::string_view tag_of(Language language) { return language == Language::german ? "de" : "en"; }

std::optional<Language> language_of(std::string_view tag) {
  const auto primary = trim(tag.substr(0, tag.find_first_of("-;")));
  for (const auto language : {Language::english, Language::german}) {
    if (equal_ignoring_case(primary, tag_of(language))) return language;
  }
  return std::nullopt;
}

Language preferred_language(const HttpRequest& request) {
  const auto cookies = split(request.header("cookie").value_or(""), ';');
  for (const auto language : {Language::english, Language::german}) {
    if (std::ranges::contains(cookies, concat(language_cookie, '=', tag_of(language)), trim)) return language;
  }
  Language best = Language::english;
  std::int64_t best_weight = 0;
  for (const auto preference : split(request.header("accept-language").value_or(""), ',')) {
    const auto language = language_of(preference);
    if (!language || weight_of(preference) <= best_weight) continue;
    best = *language;
    best_weight = weight_of(preference);
  }
  return best;
}

}  // namespace portico::pages

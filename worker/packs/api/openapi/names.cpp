#include "worker/packs/api/openapi/names.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "shared/text/ascii.hpp"
#include "shared/text/replace.hpp"

namespace portico::api {

using std::string_view_literals::operator""sv;

std::string letters_of(std::string_view name) {
  // The only characters beyond ASCII that ignoring case turns into ASCII, as Go's and Java's JSON readers do.
  constexpr std::pair<std::string_view, std::string_view> twins[]{
      {"\u017F", "s"}, {"\u212A", "k"}, {"\u0130", "i"}, {"\u0131", "i"}};
  auto letters = lower_case(name);
  std::erase_if(letters, [](char c) { return !is_alphanumeric(c) && static_cast<unsigned char>(c) < 0x80; });
  for (const auto& [twin, letter] : twins) {
    if (letters.contains(twin)) letters = replace_all(letters, twin, letter);
  }
  return letters;
}

bool is_same_name(std::string_view a, std::string_view b) { return letters_of(a) == letters_of(b); }

std::vector<std::string_view> parts_of(std::string_view name) {
  std::vector<std::string_view> parts;
  while (!name.empty()) {
    const auto part = name.substr(0, name.find_first_of("[]."));
    if (!part.empty()) parts.push_back(part);
    name.remove_prefix(std::min(part.size() + 1, name.size()));
  }
  return parts;
}

// PHP reads a dot in a name as an underscore, and skips spaces before it.
bool is_method_override(std::string_view name) {
  return name.find_first_of("_.") < name.find_first_of("mM") && is_same_name(name, "method");
}

bool is_ordinary_header(std::string_view lower_case_name) {
  constexpr std::array steering{
      "accept"sv,    "cf-"sv,        "connection"sv,   "content-"sv,       "cookie"sv,    "expect"sv,
      "forwarded"sv, "host"sv,       "keep-alive"sv,   "portico-"sv,       "proxy-"sv,    "te"sv,
      "trailer"sv,   "upgrade"sv,    "x-forwarded-"sv, "x-http-"sv,        "x-method-"sv, "x-original-"sv,
      "x-real-ip"sv, "x-rewrite-"sv, "transfer-"sv,    "accept-encoding"sv};
  // Some servers read an underscore as a hyphen.
  std::string name(lower_case_name);
  std::ranges::replace(name, '_', '-');
  const auto covers = [&name](std::string_view it) { return it.ends_with('-') ? name.starts_with(it) : name == it; };
  return !name.empty() && consists_of(name, "-.") && std::ranges::none_of(steering, covers);
}

bool consists_of(std::string_view text, std::string_view punctuation) {
  return std::ranges::all_of(text, [&](char c) { return is_alphanumeric(c) || punctuation.contains(c); });
}

}  // namespace portico::api

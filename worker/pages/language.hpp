#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "shared/http.hpp"
#include "worker/pages/html.hpp"

namespace portico::pages {

enum class Language : std::uint8_t { english, german };

struct Phrase {
  Markup english;
  Markup german;
};

inline constexpr std::string_view language_cookie = "__Host-language";

// `en` or `de`.
[[nodiscard]] std::string_view tag_of(Language language);
// Also for a regional tag such as `de-CH`.
[[nodiscard]] std::optional<Language> language_of(std::string_view tag);

// What the user chose before, or else what the browser prefers.
[[nodiscard]] Language preferred_language(const HttpRequest& request);

}  // namespace portico::pages

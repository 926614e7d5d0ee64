#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "worker/packs/projects/records/workspace.hpp"

// What drafts and briefings share.
namespace portico::projects {

enum class Language : std::uint8_t { de, en };
constexpr auto choices(Language) { return std::array{"de"sv, "en"sv}; }

// Who wrote a text.
enum class Writer : std::uint8_t { caller, pattern, model };
constexpr auto choices(Writer) { return std::array{"caller"sv, "template"sv, "model"sv}; }

struct Phrase {
  std::string_view de;
  std::string_view en;

  [[nodiscard]] constexpr std::string_view in(Language language) const { return language == Language::de ? de : en; }
};

inline constexpr Phrase language_name{"German", "English"};

[[nodiscard]] inline Language language_for(const Workspace& workspace, std::optional<Language> wanted) {
  const auto& country = workspace.profile().country;
  return wanted.value_or(country == "DE" || country == "AT" || country == "CH" ? Language::de : Language::en);
}

}  // namespace portico::projects

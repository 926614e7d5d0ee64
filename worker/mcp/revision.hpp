#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "shared/schema/field.hpp"

namespace portico::mcp {

// The first four open with `initialize` and are called legacy; the last is stateless and called modern.
enum class Revision : std::uint8_t { v2024_11_05, v2025_03_26, v2025_06_18, v2025_11_25, v2026_07_28 };

constexpr auto choices(Revision) {
  return std::array{"2024-11-05"sv, "2025-03-26"sv, "2025-06-18"sv, "2025-11-25"sv, "2026-07-28"sv};
}

inline constexpr Revision modern = Revision::v2026_07_28;
inline constexpr Revision newest_legacy = Revision::v2025_11_25;

[[nodiscard]] constexpr std::optional<Revision> parse_revision(std::optional<std::string_view> text) {
  constexpr auto names = choices(Revision{});
  const auto found = std::ranges::find(names, text);  // NOLINT(readability-qualified-auto): not always a pointer.
  if (found == names.end()) return std::nullopt;
  return static_cast<Revision>(found - names.begin());
}

}  // namespace portico::mcp

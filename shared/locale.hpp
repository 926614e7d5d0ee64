#pragma once

#include <array>
#include <cstdint>

#include "shared/schema/field.hpp"

namespace portico {

// The language of a file that is made for people, with its way of writing numbers and dates.
enum class Locale : std::uint8_t { de, en };
constexpr auto choices(Locale) { return std::array{"de"sv, "en"sv}; }

}  // namespace portico

#pragma once

#include <string>
#include <string_view>

#include "shared/result.hpp"
#include "shared/time.hpp"

// An ISO week, such as `2026-W53`, goes by its Monday.
namespace portico::projects {

// For an argument that `read_week` reads.
inline constexpr std::string_view week_hint = "Such as 2027-W05. Default: this week.";

[[nodiscard]] Date monday_of(Date day);
[[nodiscard]] std::string week_of(Date day);

// Takes a week, or any date in it. An empty text means the week of `today`. The error starts with `week`.
[[nodiscard]] Result<Date> read_week(std::string_view text, Date today);

}  // namespace portico::projects

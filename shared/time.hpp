#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

namespace portico {

using Date = std::chrono::sys_days;
using Duration = std::chrono::milliseconds;
using Instant = std::chrono::sys_time<Duration>;

// Empty unless the day exists, in the years 1 to 9999.
[[nodiscard]] std::optional<Date> make_date(int year, int month, int day);

// `2026-09-02`.
[[nodiscard]] std::optional<Date> parse_date(std::string_view text);

// ISO 8601, as in `2026-09-02T14:30:00.250+02:00`. No zone means UTC; a bare date means the midnight that starts it.
[[nodiscard]] std::optional<Instant> parse_instant(std::string_view text);

// `2026-09-02` and `2026-09-02T12:30:00.250Z`. The `to_chars` forms need 24 bytes at `out`, and return the end.
char* to_chars(char* out, Date date);
char* to_chars(char* out, Instant instant);
[[nodiscard]] std::string to_text(Date date);
[[nodiscard]] std::string to_text(Instant instant);

}  // namespace portico

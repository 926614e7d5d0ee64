#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

#include "shared/result.hpp"
#include "shared/time.hpp"

namespace portico {

using Minutes = std::chrono::minutes;

// `19:30` and back. 24:00 is the end of a day; `to_clock` wraps around.
[[nodiscard]] std::optional<Minutes> parse_clock(std::string_view text);
[[nodiscard]] std::string to_clock(Minutes since_midnight);

// An IANA time zone, with its rules from the year 2000 on. Cheap to copy.
class Zone {
 public:
  // When a wall clock shows a time. Both are the same, unless the clocks go back over it.
  struct Showings {
    Instant first;
    Instant last;
  };

  // UTC.
  Zone();

  // By a name such as `Europe/Berlin`, in any letter case. The error starts with `argument`.
  [[nodiscard]] static Result<Zone> find(std::string_view name, std::string_view argument);
  // For a name that `find` has accepted before.
  [[nodiscard]] static Zone known(std::string_view name);

  [[nodiscard]] std::string_view name() const;
  [[nodiscard]] Minutes offset_at(Instant instant) const;
  [[nodiscard]] Date date_of(Instant instant) const;
  [[nodiscard]] Minutes clock_of(Instant instant) const;

  // `clock` may be past 24:00. Empty if the clocks skip it.
  [[nodiscard]] std::optional<Showings> showings(Date date, Minutes clock) const;
  // The first instant at which the wall clock shows that time or a later one.
  [[nodiscard]] Instant reaches(Date date, Minutes clock = Minutes(0)) const;

  // `2027-03-27T19:30:00+01:00`.
  [[nodiscard]] std::string to_text(Instant instant) const;
  // ISO 8601. Without an offset it is this zone's wall-clock time, which must exist exactly once.
  [[nodiscard]] Result<Instant> parse(std::string_view text, std::string_view argument) const;

 private:
  struct Rules;
  explicit Zone(const Rules* rules) : rules_(rules) {}

  const Rules* rules_;
};

}  // namespace portico

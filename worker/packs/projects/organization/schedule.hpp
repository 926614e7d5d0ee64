#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "worker/packs/projects/records/workspace.hpp"

namespace portico::projects {

enum class Weekday : std::uint8_t { mon, tue, wed, thu, fri, sat, sun };
constexpr auto choices(Weekday) { return std::array{"mon"sv, "tue"sv, "wed"sv, "thu"sv, "fri"sv, "sat"sv, "sun"sv}; }

struct WorkingHours {
  std::vector<Weekday> weekdays{Weekday::mon, Weekday::tue, Weekday::wed, Weekday::thu, Weekday::fri};
  std::string from = "09:00";
  std::string to = "17:00";

  static constexpr Field fields[]{
      field<&WorkingHours::weekdays>("weekdays", "", {.required = true, .min = 1, .max = 7}),
      field<&WorkingHours::from>("from", "Such as 09:00.", {.required = true}),
      field<&WorkingHours::to>("to", "Later on the same day, up to 24:00.", {.required = true})};
};

struct Absence {
  Date from;
  Date to;

  static constexpr Field fields[]{field<&Absence::from>("from", "The first day away.", {.required = true}),
                                  field<&Absence::to>("to", "The last day away.", {.required = true})};
};

// From `start` up to, but without, `end`.
struct Period {
  Instant start;
  Instant end;
};

// When a member works for an organisation.
struct Schedule {
  std::optional<std::string> time_zone;
  std::vector<WorkingHours> working_hours = std::vector<WorkingHours>(1);
  std::vector<Absence> absences;

  static constexpr Field fields[]{
      field<&Schedule::time_zone>("timeZone", "If not the organisation's.", {.min = 1, .max = 60}),
      field<&Schedule::working_hours>("workingHours", "A day can have several periods.", {.max = 21}),
      field<&Schedule::absences>("absences", "Leave and other days away.", {.max = 500})};

  // Monday to Friday from nine to five, until one is saved.
  [[nodiscard]] static Schedule of(const Workspace& workspace, Id member_id);
  [[nodiscard]] Result<> save(const Workspace& workspace, Id member_id);

  [[nodiscard]] Zone zone(const Workspace& workspace) const {
    return time_zone ? Zone::known(*time_zone) : workspace.zone();
  }
  [[nodiscard]] std::int64_t weekly_minutes() const;
  // On the member's own days from `first` to `last`, less absences and holidays; in order.
  [[nodiscard]] std::vector<Period> working_periods(const Workspace& workspace, Date first, Date last) const;
  [[nodiscard]] std::int64_t working_minutes(const Workspace& workspace, Date first, Date last) const;
};

}  // namespace portico::projects

#include "worker/packs/projects/organization/schedule.hpp"

#include <algorithm>
#include <utility>

#include "shared/schema/binary.hpp"
#include "shared/sort.hpp"

namespace portico::projects {
namespace {

struct Shift {
  Weekday weekday;
  Minutes from;
  Minutes to;

  friend auto operator<=>(const Shift&, const Shift&) = default;
};

std::string key(const Workspace& workspace, Id member_id) {
  return concat("workspace/", workspace.organization_id, "/schedule/", member_id);
}

// In the order of the week.
std::vector<Shift> shifts_of(const Schedule& schedule) {
  std::vector<Shift> shifts;
  for (const WorkingHours& hours : schedule.working_hours) {
    for (const Weekday day : hours.weekdays) shifts.push_back({day, *parse_clock(hours.from), *parse_clock(hours.to)});
  }
  sort_by(shifts);
  return shifts;
}

}  // namespace

Schedule Schedule::of(const Workspace& workspace, Id member_id) {
  const auto stored =
      workspace.store.cached(key(workspace, member_id), [](std::string&& bytes) { return unpack<Schedule>(bytes); });
  return stored ? *stored : Schedule();
}

Result<> Schedule::save(const Workspace& workspace, Id member_id) {
  if (time_zone) time_zone = TRY(Zone::find(*time_zone, "timeZone")).name();
  for (const WorkingHours& hours : working_hours) {
    const auto from = parse_clock(hours.from);
    if (!from || parse_clock(hours.to) <= from) {
      return fail(Code::invalid, "workingHours: from and to must be times of one day, such as 09:00 and 17:00");
    }
  }
  const auto shifts = shifts_of(*this);
  const auto overlap = std::ranges::adjacent_find(
      shifts, [](const Shift& a, const Shift& b) { return a.weekday == b.weekday && b.from < a.to; });
  if (overlap != shifts.end())
    return fail(Code::invalid, "workingHours: two periods overlap on ", name_of(overlap->weekday));
  for (const Absence& absence : absences) TRY(check_order(absence.from, absence.to, "absences: to"));
  workspace.store.put(key(workspace, member_id), pack(*this));
  return {};
}

std::int64_t Schedule::weekly_minutes() const {
  Minutes sum{};
  for (const Shift& shift : shifts_of(*this)) sum += shift.to - shift.from;
  return sum.count();
}

std::vector<Period> Schedule::working_periods(const Workspace& workspace, Date first, Date last) const {
  const auto own = zone(workspace);
  const auto shifts = shifts_of(*this);
  std::vector<Period> periods;
  for (Date day = first; day <= last; day += std::chrono::days(1)) {
    const auto covers = [day](const Absence& absence) { return absence.from <= day && day <= absence.to; };
    if (std::ranges::binary_search(workspace.profile().holidays, day) || std::ranges::any_of(absences, covers))
      continue;
    const auto weekday = static_cast<Weekday>(std::chrono::weekday(day).iso_encoding() - 1);
    for (const Shift& shift : shifts) {
      if (shift.weekday == weekday) periods.push_back({own.reaches(day, shift.from), own.reaches(day, shift.to)});
    }
  }
  return periods;
}

std::int64_t Schedule::working_minutes(const Workspace& workspace, Date first, Date last) const {
  Duration sum{};
  for (const auto& [start, end] : working_periods(workspace, first, last)) sum += end - start;
  return std::chrono::floor<Minutes>(sum).count();
}

}  // namespace portico::projects

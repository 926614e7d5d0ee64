#include "worker/packs/projects/calendar/slots.hpp"

#include <algorithm>

#include "shared/sort.hpp"

namespace portico::projects {
namespace {

using Quarters = std::chrono::duration<std::int64_t, std::ratio<15 * 60>>;

constexpr std::size_t most_slots = 10;

Result<std::vector<Period>> busy_periods(const GoogleCall& call) {
  const auto answer = TRY(call.read());
  const auto calendar = answer["calendars"]["primary"];
  // A calendar that failed comes with an empty `busy` beside its errors.
  if (calendar["errors"].size() > 0) return fail(Code::not_available, "Google could not read this calendar");
  std::vector<Period> periods;
  for (const auto busy : calendar["busy"].items()) {
    const auto start = parse_instant(busy["start"].text().value_or(""));
    const auto end = parse_instant(busy["end"].text().value_or(""));
    if (start && end && start <= end) periods.push_back({*start, *end});
  }
  if (calendar["busy"].is_array() && periods.size() == calendar["busy"].size()) return periods;
  return fail(Code::not_available, "Google Calendar's answer cannot be read");
}

// The gaps in a member's working hours, whose days may begin before the period's or end after them.
std::vector<Period> time_off(const Workspace& workspace, Id member_id, Period period) {
  const auto schedule = Schedule::of(workspace, member_id);
  const auto zone = schedule.zone(workspace);
  std::vector<Period> gaps;
  Instant from = period.start;
  for (const Period& work : schedule.working_periods(workspace, zone.date_of(period.start), zone.date_of(period.end))) {
    gaps.push_back({from, work.start});
    from = work.end;
  }
  gaps.push_back({from, Instant::max()});
  return gaps;
}

}  // namespace

GoogleCall ask_when_busy(Id member_id, Period period) {
  JsonWriter out;
  out.begin_object().member("timeMin", period.start).member("timeMax", period.end);
  return {member_id, GoogleAccess::free_busy, "/freeBusy",
          out.key("items").raw(R"([{"id":"primary"}])").end_object().take()};
}

FreeSlots find_slots(Workspace& workspace, std::span<const GoogleCall> calls, Period period, Minutes length,
                     Zone zone) {
  FreeSlots found{std::string(zone.name())};
  std::vector<Period> taken;
  for (const GoogleCall& call : calls) {
    taken.append_range(time_off(workspace, call.member_id, period));
    if (const auto busy = busy_periods(call)) {
      taken.append_range(*busy);
      found.checked_member_ids.push_back(call.member_id);
    } else {
      found.unknown.push_back({call.member_id, workspace.name_of_member(call.member_id), busy.error().message});
    }
  }
  if (!found.unknown.empty()) {
    workspace.warnings.emplace_back(
        "for those listed as unknown only the working hours were checked; they may be busy");
  }

  std::erase_if(taken, [](const Period& block) { return block.end <= block.start; });
  sort_by(taken, &Period::start);
  // Every zone's offset is a multiple of a quarter of an hour, so they all share this grid.
  Instant start = std::chrono::ceil<Quarters>(std::max(period.start, workspace.store.now()));
  for (const Period& block : taken) {
    for (; start + length <= std::min(block.start, period.end); start += Quarters(1)) {
      found.has_more = found.slots.size() == most_slots;
      if (found.has_more) return found;
      found.slots.push_back({zone.to_text(start), zone.to_text(start + length), found.unknown.empty()});
    }
    start = std::max<Instant>(start, std::chrono::ceil<Quarters>(std::min(block.end, period.end)));
  }
  return found;
}

}  // namespace portico::projects

#pragma once

#include <span>
#include <string>
#include <vector>

#include "worker/packs/projects/google/exchange.hpp"
#include "worker/packs/projects/organization/schedule.hpp"

namespace portico::projects {

struct Slot {
  std::string start;
  std::string end;
  // False if somebody's calendar is unknown.
  bool confirmed = false;

  static constexpr Field fields[]{computed<&Slot::start>("start"), computed<&Slot::end>("end"),
                                  computed<&Slot::confirmed>("confirmed")};
};

struct UnknownCalendar {
  Id member_id = 0;
  std::string name;
  std::string reason;

  static constexpr Field fields[]{computed<&UnknownCalendar::member_id>("memberId"),
                                  computed<&UnknownCalendar::name>("name"),
                                  computed<&UnknownCalendar::reason>("reason")};
};

struct FreeSlots {
  std::string time_zone;
  std::vector<Slot> slots;
  bool has_more = false;
  std::vector<Id> checked_member_ids;
  std::vector<UnknownCalendar> unknown;

  static constexpr Field fields[]{computed<&FreeSlots::time_zone>("timeZone"), computed<&FreeSlots::slots>("slots"),
                                  computed<&FreeSlots::has_more>("hasMore"),
                                  computed<&FreeSlots::checked_member_ids>("checkedMemberIds"),
                                  computed<&FreeSlots::unknown>("unknown")};
};

[[nodiscard]] GoogleCall ask_when_busy(Id member_id, Period period);

// The first ten from now on, given the ended call for each member. They are shown in `zone`.
[[nodiscard]] FreeSlots find_slots(Workspace& workspace, std::span<const GoogleCall> calls, Period period,
                                   Minutes length, Zone zone);

}  // namespace portico::projects

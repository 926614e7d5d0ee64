#pragma once

#include <cstdint>
#include <string>

#include "shared/time.hpp"

namespace portico {

struct CalendarEvent {
  // The same in every file about this event, and unique in the world, as in `K7M2QX@example.com`.
  std::string uid;
  // A calendar takes a file in place of an earlier one only if this is higher.
  std::int64_t sequence = 0;
  Instant written_at;
  Instant start;
  Instant end;
  std::string summary;
  std::string description;
  std::string location;
  std::string url;
  bool cancelled = false;
};

// An iCalendar file (RFC 5545) with this one event, in UTC. It asks for no reply.
[[nodiscard]] std::string to_icalendar(const CalendarEvent& event);

}  // namespace portico

#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "shared/json/json.hpp"
#include "worker/packs/projects/organization/schedule.hpp"

namespace portico::projects {

struct Attendee {
  std::string email;
  std::string response;

  static constexpr Field fields[]{computed<&Attendee::email>("email"), computed<&Attendee::response>("response")};
};

struct CalendarEvent {
  std::string id;
  std::string title;
  // Times in the member's zone; or for a whole day, the first and the last date.
  std::string start;
  std::string end;
  bool all_day = false;
  std::string status;
  std::optional<std::string> location;
  std::optional<std::string> description;
  std::vector<Attendee> attendees;
  std::optional<std::string> url;

  static constexpr Field fields[]{computed<&CalendarEvent::id>("id"),
                                  computed<&CalendarEvent::title>("title"),
                                  computed<&CalendarEvent::start>("start"),
                                  computed<&CalendarEvent::end>("end"),
                                  computed<&CalendarEvent::all_day>("allDay"),
                                  computed<&CalendarEvent::status>("status"),
                                  computed<&CalendarEvent::location>("location"),
                                  computed<&CalendarEvent::description>("description"),
                                  computed<&CalendarEvent::attendees>("attendees"),
                                  computed<&CalendarEvent::url>("url")};
};

// From Google's form. A cancelled event may have nothing but its id.
[[nodiscard]] Result<CalendarEvent> read_event(JsonView event, Zone zone);

struct NewEvent {
  std::string title;
  std::string start;
  std::string end;
  std::string description;
  std::string location;
  std::vector<std::string> attendees;

  static constexpr Field fields[]{
      field<&NewEvent::title>("title", "", {.required = true, .min = 1}),
      field<&NewEvent::start>("start", "Such as 2027-03-01T14:00, or a date for whole days.", {.required = true}),
      field<&NewEvent::end>("end", "", {.required = true}),
      field<&NewEvent::description>("description", "", {.max = 8000}),
      field<&NewEvent::location>("location", ""),
      field<&NewEvent::attendees>("attendees", "Email addresses.", {.max = 100})};

  // In Google's form.
  [[nodiscard]] Result<std::string> to_google(std::string_view id, Zone zone) const;
};

// The arguments `from` and `to`: times, or dates that count whole. By default, seven days from today.
[[nodiscard]] Result<Period> read_period(std::string_view from, std::string_view to, Zone zone, Instant now,
                                         std::chrono::days longest);

}  // namespace portico::projects

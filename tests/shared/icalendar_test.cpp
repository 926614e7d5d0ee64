#include "shared/icalendar.hpp"

#include <doctest/doctest.h>

#include "shared/text/ascii.hpp"
#include "shared/text/utf8.hpp"

namespace portico {
namespace {

CalendarEvent dinner() {
  return {.uid = "K7M2@example.com",
          .written_at = *parse_instant("2027-01-04T09:30:00.250Z"),
          .start = *parse_instant("2027-01-09T19:30:00+01:00"),
          .end = *parse_instant("2027-01-09T21:30:00+01:00"),
          .summary = "Table for 4"};
}

TEST_CASE("A dinner becomes a calendar file, and its cancellation replaces it") {
  auto event = dinner();
  CHECK(to_icalendar(event) ==
        "BEGIN:VCALENDAR\r\nVERSION:2.0\r\nPRODID:-//Portico//EN\r\nBEGIN:VEVENT\r\nUID:K7M2@example.com\r\n"
        "SEQUENCE:0\r\nDTSTAMP:20270104T093000Z\r\nDTSTART:20270109T183000Z\r\nDTEND:20270109T203000Z\r\n"
        "STATUS:CONFIRMED\r\nSUMMARY:Table for 4\r\nEND:VEVENT\r\nEND:VCALENDAR\r\n");
  event.cancelled = true;
  event.sequence = 2;
  CHECK(to_icalendar(event).contains("UID:K7M2@example.com\r\nSEQUENCE:2\r\n"));
  CHECK(to_icalendar(event).contains("STATUS:CANCELLED\r\n"));
}

TEST_CASE("A guest's words stay text in a calendar file") {
  auto event = dinner();
  event.description = "Nuts; fish, a\\b\r\nEND:VEVENT\x01";
  event.url = "https://example.com/a,b\r\nX:y";
  CHECK(to_icalendar(event).contains("\r\nDESCRIPTION:Nuts\\; fish\\, a\\\\b\\nEND:VEVENT\r\n"));
  CHECK(to_icalendar(event).contains("\r\nURL:https://example.com/a,bX:y\r\n"));
}

TEST_CASE("Long lines are folded between characters, and lose nothing") {
  auto event = dinner();
  for (int i = 0; i < 60; ++i) event.location += "ü€🍝";
  const auto file = to_icalendar(event);
  std::string unfolded;
  for (auto line : split(file, '\n')) {
    line.remove_suffix(1);
    CHECK(line.size() <= 75);
    CHECK(!find_invalid_utf8(line));
    unfolded += line.starts_with(' ') ? std::string(line.substr(1)) : '\n' + std::string(line);
  }
  CHECK(unfolded.contains("\nLOCATION:" + event.location + '\n'));
}

}  // namespace
}  // namespace portico

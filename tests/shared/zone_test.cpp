#include "shared/zone.hpp"

#include <doctest/doctest.h>

namespace portico {
namespace {

std::string read(std::string_view zone, std::string_view text) {
  const auto instant = Zone::known(zone).parse(text, "at");
  return instant ? to_text(*instant) : instant.error().message;
}

TEST_CASE("a wall-clock time is read in its zone, and must exist exactly once") {
  CHECK(read("Europe/Berlin", "2027-03-27T19:30") == "2027-03-27T18:30:00.000Z");
  CHECK(read("europe/berlin", "2027-03-28 19:30:15") == "2027-03-28T17:30:15.000Z");
  CHECK(read("Europe/Berlin", "2027-03-28T02:30") == "at: the clocks in Europe/Berlin skip 02:30 on that day");
  CHECK(read("Europe/Berlin", "2027-10-31T02:30") ==
        "at: 02:30 comes twice on that day; give 2027-10-31T02:30:00+02:00 or 2027-10-31T02:30:00+01:00");
  CHECK(read("Europe/Berlin", "2027-10-31T02:30+01:00") == "2027-10-31T01:30:00.000Z");
  CHECK(read("Asia/Kathmandu", "2090-01-01T05:45") == "2090-01-01T00:00:00.000Z");
  CHECK(read("Europe/Berlin", "2027-10-31") == "at: must be a date and time, such as 2027-03-27T19:30");
  CHECK(Zone::find("../etc", "zone").error().message.starts_with("zone: "));
}

TEST_CASE("days follow the zone, also where the clocks change at midnight") {
  const auto santiago = Zone::known("America/Santiago");
  const auto start = santiago.reaches(*make_date(2026, 9, 6));
  CHECK(santiago.to_text(start) == "2026-09-06T01:00:00-03:00");
  CHECK(to_text(santiago.date_of(start - Duration(1))) == "2026-09-05");
  const auto berlin = Zone::known("Europe/Berlin");
  CHECK(berlin.to_text(berlin.reaches(*make_date(2027, 3, 27), Minutes(24 * 60 + 30))) == "2027-03-28T00:30:00+01:00");
  CHECK(Zone().name() == "UTC");
}

TEST_CASE("a clock time has hours and minutes") {
  CHECK(parse_clock("9:05") == Minutes(545));
  CHECK(parse_clock("24:00") == Minutes(1440));
  for (const auto* wrong : {"", ":30", "24:01", "12:60", "12", "1230", "12:3", "-1:30"}) CHECK(!parse_clock(wrong));
  CHECK(to_clock(Minutes(1470)) == "00:30");
}

}  // namespace
}  // namespace portico

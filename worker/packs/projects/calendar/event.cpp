#include "worker/packs/projects/calendar/event.hpp"

#include "shared/text/utf8.hpp"
#include "worker/identity/user.hpp"

namespace portico::projects {
namespace {

constexpr std::chrono::days one_day(1);
constexpr std::size_t longest_text = 2000;

std::optional<std::string> text_of(JsonView value) {
  const auto text = value.text();
  if (!text) return std::nullopt;
  return concat(utf8_prefix(*text, longest_text), text->size() > longest_text ? "…" : "");
}

// `is_end` makes a date the midnight that ends it.
Result<Instant> read_moment(std::string_view text, Zone zone, bool is_end, std::string_view argument) {
  const auto date = parse_date(text);
  const Instant instant = date ? zone.reaches(*date + one_day * (is_end ? 1 : 0)) : TRY(zone.parse(text, argument));
  if (instant >= *make_date(2000, 1, 1) && instant < *make_date(3000, 1, 1)) return instant;
  return fail(Code::invalid, argument, ": must be in the years 2000 to 2999");
}

void write_moment(JsonWriter& out, Instant instant, Zone zone, bool all_day) {
  out.begin_object();
  if (all_day) {
    out.member("date", zone.date_of(instant));
  } else {
    out.member("dateTime", zone.to_text(instant)).member("timeZone", zone.name());
  }
  out.end_object();
}

}  // namespace

Result<CalendarEvent> read_event(JsonView event, Zone zone) {
  CalendarEvent read{.id = text_of(event["id"]).value_or(""),
                     .title = text_of(event["summary"]).value_or(""),
                     .status = text_of(event["status"]).value_or("confirmed"),
                     .location = text_of(event["location"]),
                     .description = text_of(event["description"]),
                     .url = text_of(event["htmlLink"])};
  for (const auto guest : event["attendees"].items()) {
    read.attendees.push_back({text_of(guest["email"]).value_or(""), text_of(guest["responseStatus"]).value_or("")});
  }
  const auto date = [&event](std::string_view key) { return parse_date(event[key]["date"].text().value_or("")); };
  const auto time = [&event](std::string_view key) {
    return parse_instant(event[key]["dateTime"].text().value_or(""));
  };
  if (date("start") && date("end")) {
    read.all_day = true;
    read.start = to_text(*date("start"));
    // Google's is the day after.
    read.end = to_text(std::max(*date("start"), *date("end") - one_day));
  } else if (time("start") && time("end")) {
    read.start = zone.to_text(*time("start"));
    read.end = zone.to_text(*time("end"));
  }
  if (!read.id.empty() && (!read.start.empty() || read.status == "cancelled")) return read;
  return fail(Code::not_available, "Google Calendar's answer holds an event that cannot be read");
}

Result<std::string> NewEvent::to_google(std::string_view id, Zone zone) const {
  const bool all_day = parse_date(start).has_value();
  const Instant from = TRY(read_moment(start, zone, false, "start"));
  const Instant until = TRY(read_moment(end, zone, true, "end"));
  if (all_day != parse_date(end).has_value()) {
    return fail(Code::invalid, "end: must be a ", all_day ? "date, the last day" : "date and time", ", like start");
  }
  if (until <= from) return fail(Code::invalid, "end: must be after start");

  JsonWriter out;
  out.begin_object().member("id", id).member("summary", title);
  out.optional_member("description", description).optional_member("location", location);
  write_moment(out.key("start"), from, zone, all_day);
  write_moment(out.key("end"), until, zone, all_day);
  out.key("attendees").begin_array();
  for (const auto& email : attendees)
    out.begin_object().member("email", TRY(read_email(email, "attendees"))).end_object();
  return out.end_array().end_object().take();
}

Result<Period> read_period(std::string_view from, std::string_view to, Zone zone, Instant now,
                           std::chrono::days longest) {
  const Instant start = from.empty() ? zone.reaches(zone.date_of(now)) : TRY(read_moment(from, zone, false, "from"));
  const Date first = zone.date_of(start);
  const Instant end = to.empty() ? zone.reaches(first + 7 * one_day) : TRY(read_moment(to, zone, true, "to"));
  if (end <= start) return fail(Code::invalid, "to: must be after ", zone.to_text(start));
  if (end > zone.reaches(first + longest))
    return fail(Code::invalid, "to: at most ", longest.count(), " days at a time");
  return Period{start, end};
}

}  // namespace portico::projects

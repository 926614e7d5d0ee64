#include <map>

#include <doctest/doctest.h>

#include "tests/worker/projects/google.hpp"

namespace portico::testing {
namespace {

const std::string rate_limit = args("'error':{'errors':[{'domain':'usageLimits','reason':'rateLimitExceeded'}]}");

std::string starts_of(const Answer& found) {
  std::string starts;
  for (const auto slot : found["slots"].items()) starts += (starts.empty() ? "" : " ") + at(slot, "start").substr(8, 8);
  return starts;
}

TEST_CASE("Anna lists her events across Google's pages, in her own zone, without the cancelled ones") {
  GoogleStudio studio;
  studio.server.forgetful = true;
  auto anna = studio.hire("anna");
  studio.connect(anna);
  CHECK(anna.browser.post("set_working_hours", args("'timeZone':'America/New_York'")).error == "");
  const std::map<std::string, std::string> pages{
      {"", args("'nextPageToken':'a+b','items':[{'id':'gone','status':'cancelled'},{'id':'1','summary':'Call',"
                "'start':{'dateTime':'2027-01-05T15:00:00+01:00'},'end':{'dateTime':'2027-01-05T14:30:00Z'},"
                "'attendees':[{'email':'ben@example.com','responseStatus':'accepted'}]}]")},
      {"a+b", args("'nextPageToken':'c','items':[]")},
      {"c", args("'items':[{'id':'2','summary':'Fair','start':{'date':'2027-01-06'},'end':{'date':'2027-01-08'}}]")}};
  std::string asked;
  studio.api = [&](const auto&, const OutboundRequest& request) {
    asked = request.url;
    const auto page = pages.find(parameter(asked, "pageToken"));
    return page == pages.end() ? answered(400, "{}") : answered(200, page->second);
  };

  const auto all = anna.call("list_calendar_events", args("'query':'a&b=c'"));
  CHECK(asked ==
        "https://www.googleapis.com/calendar/v3/calendars/primary/events?timeMin=2027-01-04T05%3A00%3A00.000Z&"
        "timeMax=2027-01-11T05%3A00%3A00.000Z&singleEvents=true&orderBy=startTime&maxAttendees=50&maxResults=49&"
        "q=a%26b%3Dc&pageToken=c");
  CHECK(all.each("start") + ' ' + all.each("end") ==
        "2027-01-05T09:00:00-05:00 2027-01-06 2027-01-05T09:30:00-05:00 2027-01-07");
  CHECK(all.each("allDay") + at(all, "items.0.attendees.0.response") + at(all, "nextCursor") ==
        "false trueacceptednull");
  const auto first = anna.call("list_calendar_events", args("'limit':1"));
  CHECK(first.each("title") + ' ' + at(first, "nextCursor") + ' ' + at(first, "totalIsCapped") == "Call a+b true");
  CHECK(anna.call("list_calendar_events", args("'cursor':'a+b'")).each("title") == "Fair");

  const auto error_for = [&](std::string_view more) { return anna.call("list_calendar_events", args(more)).error; };
  CHECK(error_for("'cursor':'x'").starts_with("cursor: pass the nextCursor"));
  CHECK(error_for("'from':'soon'").starts_with("from: must be a date and time"));
  CHECK(error_for("'to':'9999-12-31'") == "to: must be in the years 2000 to 2999");
  CHECK(error_for("'to':'2028-01-05'") == "to: at most 366 days at a time");
  CHECK(error_for("'to':'2027-01-03'") == "to: must be after 2027-01-04T00:00:00-05:00");

  const auto error_after = [&](const OutboundReply& reply) {
    studio.api = [reply](const auto&, const auto&) { return reply; };
    return error_for("");
  };
  CHECK(error_after(answered(403, rate_limit)) == "Google Calendar is limiting requests; try again in 60 seconds");
  CHECK(error_after(answered(403, "{}")).contains("check that its API is enabled"));
  CHECK(error_after(answered(200, "<html>")).contains("is not JSON"));
  CHECK(error_after(answered(200, "{}")).contains("holds no events"));
  CHECK(error_after(answered(200, args("'items':[{'id':'1','start':7}]"))).contains("an event that cannot be read"));
  studio.traffic.clear();
  CHECK(error_after(answered(200, args("'items':[],'nextPageToken':'again'"))) == "");
  CHECK(studio.traffic == "events events events events events");
}

TEST_CASE("an event is created once, mails nobody, and an unknown outcome is said plainly") {
  GoogleStudio studio;
  studio.server.forgetful = true;
  auto anna = studio.hire("anna");
  studio.connect(anna);
  std::map<std::string, std::string> events;
  std::optional<OutboundReply> fault;
  studio.api = [&](const auto&, const OutboundRequest& request) {
    if (request.method == "GET") return answered(200, events[request.url.substr(request.url.rfind('/') + 1)]);
    CHECK(request.url.ends_with("/calendars/primary/events?sendUpdates=none"));
    const auto id = at(json(request.body), "id");
    CHECK(id.find_first_not_of("0123456789abcdefghijklmnopqrstuv") == std::string::npos);
    if (!events.emplace(id, request.body).second) return answered(409, "{}");
    return fault.value_or(answered(200, request.body));
  };
  const auto create = [&](std::string_view more) {
    return anna.call("create_calendar_event", args("'title':'Kick-off',", more));
  };

  studio.access_tokens.clear();
  const auto meeting = create("'start':'2027-03-29T14:00','end':'2027-03-29T15:00','attendees':['Ben@example.com']");
  CHECK(studio.traffic == "events token events");
  CHECK(at(json(events[at(meeting, "id")]), "start") ==
        R"({"dateTime":"2027-03-29T14:00:00+02:00","timeZone":"Europe/Berlin"})");
  CHECK(at(meeting, "attendees.0.email") + ' ' + at(meeting, "warnings.0") ==
        "ben@example.com no invitation was mailed, so tell the attendees");
  const std::string day = "'start':'2027-02-01','end':'2027-02-01'";
  const auto whole_day = create(day);
  CHECK(at(whole_day, "end") + ' ' + at(json(events[at(whole_day, "id")]), "end.date") == "2027-02-01 2027-02-02");

  for (const auto& lost : {stalled(), answered(503, ""), answered(200, "<html>")}) {
    const auto before = events.size();
    const auto keyed = concat(day, ",'idempotencyKey':'", before, "'");
    fault = lost;
    const auto error = create(keyed).error;
    CHECK((error.starts_with("unknown: the event may or may not") && error.ends_with("the same idempotencyKey")));
    CHECK(at(create(keyed), "warnings.0") == "an earlier call had already created this event");
    studio.traffic.clear();
    CHECK(at(create(keyed), "title") + studio.traffic == "Kick-off");
    CHECK(events.size() == before + 1);
  }
  CHECK(create(day).error.ends_with("look with list_calendar_events before you try again"));
  fault.reset();
  for (const std::string date : {"2027-02-02", "2027-02-03"}) {
    CHECK(at(create(concat("'start':'", date, "','end':'", date, "','idempotencyKey':'daily'")), "start") == date);
    studio.server.wait(std::chrono::days(1));
  }
  fault = answered(429, "");
  CHECK(create(day).error.starts_with("Google Calendar is limiting requests"));
  fault = answered(400, "{}");
  CHECK(create(day).error == "Google Calendar answered HTTP 400");

  CHECK(create("'start':'2027-02-01T10:00','end':'2027-02-01T10:00'").error == "end: must be after start");
  CHECK(create("'start':'2027-02-01T10:00','end':'2027-02-01'").error == "end: must be a date and time, like start");
  CHECK(create("'start':'2027-03-28T02:30','end':'2027-03-28T04:00'").error.contains("skip 02:30"));
  CHECK(create(day + ",'attendees':['ben']").error.starts_with("attendees: "));

  const auto logged = [&] {
    return studio.console("list_audit_entries", args("'tool':'google_event_created'"))["items"].size();
  };
  const auto before = logged();
  studio.api = [&](const auto&, const OutboundRequest& request) {
    CHECK(studio.console("delete_membership", args("'id':2")).error == "");
    return answered(200, request.body);
  };
  CHECK(create(day).error != "");
  CHECK(logged() == before + 1);
}

TEST_CASE("free slots heed each member's zone, absences and busy times, and an unknown calendar is never free") {
  GoogleStudio studio;
  studio.server.forgetful = true;
  auto anna = studio.hire("anna");
  auto ben = studio.hire("ben");
  studio.connect(anna);
  studio.connect(ben);
  // From 15:00 in Berlin.
  CHECK(ben.browser
            .post("set_working_hours", args("'timeZone':'America/New_York',"
                                            "'absences':[{'from':'2027-01-05','to':'2027-01-05'}]"))
            .error == "");
  std::map<std::string, OutboundReply> calendars;
  const auto busy = [](std::string_view periods) {
    return answered(200, args("'calendars':{'primary':{'busy':[", periods, "]}}"));
  };
  calendars["anna"] = busy("{'start':'2027-01-04T14:00:00Z','end':'2027-01-04T14:20:00Z','summary':'Dentist'}");
  calendars["ben"] = busy("{'start':'2027-01-06T09:00:00-05:00','end':'2027-01-06T10:00:00-05:00'}");
  studio.api = [&](const std::string& account, const auto&) { return calendars[account]; };
  const auto both = concat("'memberIds':[", anna.id, ',', ben.id, ',', anna.id, ']');
  const auto find = [&](std::string_view more) { return anna.call("find_free_slots", args(both, more)); };

  studio.access_tokens.erase(studio.access_tokens.begin());
  const auto found = find(",'minutes':60,'to':'2027-01-06'");
  CHECK(studio.traffic == "freeBusy freeBusy token freeBusy");
  CHECK(starts_of(found) == "04T15:30 04T15:45 04T16:00 06T16:00");
  CHECK(at(found, "slots.0") ==
        R"({"confirmed":true,"end":"2027-01-04T16:30:00+01:00","start":"2027-01-04T15:30:00+01:00"})");
  CHECK_FALSE(found.dump().contains("Dentist"));
  CHECK(find("")["slots"].size() == 10);
  CHECK(at(find(""), "hasMore") + at(found, "hasMore") == "truefalse");
  CHECK(starts_of(find(",'from':'2027-01-07T15:01','to':'2027-01-07T16:00'")) == "07T15:15 07T15:30");
  CHECK(starts_of(find(",'minutes':121")) == "");
  // New York's clocks go forward two weeks before Berlin's.
  CHECK(starts_of(find(",'from':'2027-03-15','to':'2027-03-15','minutes':180")) == "15T14:00");

  for (const auto& fault :
       {stalled(), answered(500, ""), answered(403, rate_limit), answered(200, "{}"), busy("{'start':'noon'}"),
        answered(200, args("'calendars':{'primary':{'busy':[],'errors':[{'reason':'notFound'}]}}"))}) {
    calendars["ben"] = fault;
    const auto unsure = find("");
    CHECK(at(unsure, "unknown.0.memberId") + at(unsure, "checkedMemberIds") + at(unsure, "slots.0.confirmed") ==
          concat(ben.id, '[', anna.id, "]false"));
  }

  CHECK(find(",'to':'2027-03-07'").error == "to: at most 62 days at a time");
  CHECK(find(",'from':'2027-01-01','to':'2027-01-02'").error.starts_with("to: must be in the future"));
  CHECK(studio.outsider().call("find_free_slots", args(both)).error.starts_with("memberIds: there is no member"));
}

TEST_CASE("a night shift is an hour shorter or longer when the clocks change, for slots and for capacity") {
  Studio studio;
  const auto hours = args("'memberId':1,'workingHours':[{'weekdays':['sun'],'from':'01:00','to':'04:00'}]");
  CHECK(studio.console("set_working_hours", hours).error == "");
  const auto slots = [&](std::string_view day, int minutes) {
    const auto found = studio.owner.call(
        "find_free_slots", args("'memberIds':[1],'from':'", day, "','to':'", day, "','minutes':", minutes));
    return concat(found["slots"].size(), ' ', at(found, "slots.0.start"), ' ', at(found, "slots.0.end"));
  };
  CHECK(slots("2027-03-28", 120) == "1 2027-03-28T01:00:00+01:00 2027-03-28T04:00:00+02:00");
  CHECK(slots("2027-10-31", 240) == "1 2027-10-31T01:00:00+02:00 2027-10-31T04:00:00+01:00");

  const auto capacity = [&](std::string_view day) {
    const auto id =
        studio.owner.make("create_sprint", args("'name':'Night','startDate':'", day, "','endDate':'", day, "'"));
    return at(studio.owner.call("get_sprint", args("'id':", id)), "capacityMinutes");
  };
  CHECK(capacity("2027-03-28") + ' ' + capacity("2027-10-31") == "96 192");
}

TEST_CASE("without Google, slots go by working hours from now on, and say so") {
  const Studio studio;
  const auto found = studio.owner.call("find_free_slots", args("'memberIds':[1]"));
  CHECK(at(found, "slots.0.start") + at(found, "slots.0.confirmed") == "2027-01-04T10:30:00+01:00false");
  CHECK(at(found, "unknown.0.reason").starts_with("not_configured"));
  CHECK(studio.owner.call("create_calendar_event", args("'title':'a','start':'2027-02-01','end':'2027-02-01'"))
            .error.starts_with("not_configured"));
}

}  // namespace
}  // namespace portico::testing

#include "tests/worker/projects/google.hpp"

#include <utility>

#include <doctest/doctest.h>

namespace portico::testing {
namespace {

using namespace std::chrono_literals;

OutboundReply empty_calendar(const std::string&, const OutboundRequest&) {
  return answered(200, args("'items':[],'calendars':{'primary':{'busy':[]}}"));
}

std::string status_of(Colleague& who) { return at(who.browser.post("get_google_connection"), "status"); }

TEST_CASE("a consent link works once, for ten minutes, and only in the session that asked for it") {
  GoogleStudio studio;
  studio.server.forgetful = true;
  studio.api = empty_calendar;
  auto anna = studio.hire("anna");
  auto ben = studio.hire("ben");
  CHECK(status_of(anna) == "not_connected");
  CHECK(anna.call("list_calendar_events").error.starts_with("not_connected: anna@example.com has yet to connect"));
  CHECK(studio.console("start_google_connection").error.starts_with("only members themselves"));
  CHECK(anna.call("start_google_connection").error != "");

  auto back = studio.consent(anna);
  CHECK(studio.come_back(ben, back) + studio.come_back({}, back) == "stalestale");
  CHECK(studio.come_back(anna, "state=other&code=anna") + studio.come_back(anna, "") == "stalestale");
  CHECK(anna.browser.sign_in("anna@example.com", Person::password).error == "");
  CHECK(studio.come_back(anna, back) == "stale");
  back = studio.consent(anna);
  studio.server.wait(10min);
  CHECK(studio.come_back(anna, back) == "stale");
  CHECK(studio.come_back(anna, "error=access_denied&state=" + parameter(studio.consent(anna), "state")) == "denied");
  CHECK(studio.traffic == "");

  for (const auto& [fault, ending] : {std::pair{stalled(), "failed"},
                                      {answered(200, "<html>"), "failed"},
                                      {answered(200, args("'access_token':'only'")), "failed"},
                                      {answered(401, args("'error':'invalid_client'")), "refused"}}) {
    studio.token_faults = {fault};
    CHECK(studio.come_back(anna, studio.consent(anna)) + ' ' + status_of(anna) == concat(ending, " not_connected"));
  }

  back = studio.consent(anna, "{}", "calendar.events");
  CHECK(studio.come_back(anna, back) == "partial");
  CHECK(studio.come_back(anna, back) == "stale");
  CHECK(at(anna.browser.post("get_google_connection"), "granted") == R"(["free_busy"])");
  CHECK(anna.call("list_calendar_events")
            .error.contains("has not granted https://www.googleapis.com/auth/calendar.events"));
  CHECK(at(anna.call("find_free_slots", args("'memberIds':[", anna.id, ']')), "unknown") == "[]");
  CHECK(studio.console("list_google_connections").each("status") == "not_connected connected not_connected");
  CHECK_FALSE((is_stored(studio.server, "anna.refresh") || is_stored(studio.server, "anna.access") ||
               is_stored(studio.server, "s3cret")));
  CHECK(studio.server.send({"GET", "/google/callback", "result=partial&lang=de"}).body.contains("nur einen Teil"));
}

TEST_CASE("access tokens are kept, renewed in time and after a 401, and a withdrawn consent asks to reconnect") {
  GoogleStudio studio;
  studio.server.forgetful = true;
  studio.api = empty_calendar;
  auto anna = studio.hire("anna");
  studio.connect(anna);
  const auto list = [&] {
    const auto error = anna.call("list_calendar_events").error;
    return std::exchange(studio.traffic, "") + (error.empty() ? "" : ": " + error);
  };
  CHECK(list() == "events");
  studio.server.wait(59min);
  CHECK(list() == "token events");
  CHECK(list() == "events");
  studio.access_tokens.clear();
  CHECK(list() == "events token events");

  studio.api = [](const auto&, const auto&) { return answered(401, "{}"); };
  CHECK(list().starts_with("events token events: reconnect: Google refuses the token"));
  studio.api = [](const auto&, const auto&) { return answered(503, ""); };
  studio.server.wait(1h);
  CHECK(list() == "token events: Google Calendar answered HTTP 503");
  CHECK(list() == "events: Google Calendar answered HTTP 503");

  studio.api = empty_calendar;
  studio.server.wait(1h);
  studio.token_faults = {answered(500, ""), answered(429, "", {{"retry-after", "7"}}), answered(200, "[]")};
  CHECK(list() == "token: Google answered HTTP 500");
  CHECK(list() == "token: Google is limiting requests; try again in 7 seconds");
  CHECK(list() == "token: Google's answer holds no access token");
  CHECK(status_of(anna) == "connected");

  studio.refresh_tokens.clear();
  CHECK(list() == "token: reconnect: anna@example.com must connect Google again, in the console");
  CHECK(list().starts_with(": reconnect"));
  CHECK(status_of(anna) == "reconnect");
  studio.connect(anna);

  // A new secret keeps the connections. Another address must not get their tokens.
  const auto set_client = [&](std::string_view more) {
    return studio.console("set_google_client", args("'clientId':'portico.apps','clientSecret':'new'", more));
  };
  CHECK(at(set_client(""), "redirectUri") == "https://portico.example/google/callback");
  CHECK(list() == "events");
  CHECK(set_client(",'calendarUrl':'http://calendar.example'").error.starts_with("calendarUrl: must be an https URL"));
  CHECK_FALSE(set_client(",'calendarUrl':'https://calendar.example'").dump().contains("ecret"));
  CHECK(list().starts_with(": reconnect"));
  CHECK(at(studio.console("remove_google_client"), "configured") == "false");
  CHECK(list().starts_with(": not_configured"));
  CHECK(status_of(anna) == "not_configured");
}

TEST_CASE("a connection ends with a disconnection or a membership, and rests while its user is switched off") {
  GoogleStudio studio;
  studio.api = empty_calendar;
  auto anna = studio.hire("anna");
  const auto unknown = [&] {
    return at(studio.owner.call("find_free_slots", args("'memberIds':[", anna.id, ']')), "unknown.0.reason");
  };
  studio.connect(anna);
  CHECK(reason(anna.browser.post("disconnect_google", args("'memberId':1"))) ==
        "only an admin disconnects another member");
  CHECK(at(anna.browser.post("disconnect_google"), "status") == "not_connected");
  CHECK(studio.refresh_tokens.empty());
  CHECK(unknown().starts_with("not_connected"));

  // Disconnecting while a new token is on its way must not bring the connection back.
  studio.connect(anna);
  studio.server.wait(1h);
  const auto google = studio.server.network;
  studio.server.network = [&](const OutboundRequest& request) {
    auto reply = google(request);
    if (request.url.ends_with("/token")) CHECK(anna.browser.post("disconnect_google").error == "");
    return reply;
  };
  CHECK(unknown().starts_with("not_connected"));
  CHECK(studio.traffic + ' ' + status_of(anna) == "token revoke not_connected");
  studio.server.network = google;

  studio.connect(anna);
  CHECK(studio.console("update_user", args("'id':", anna.id, ",'active':false")).error == "");
  CHECK(unknown() == "not_connected: anna@example.com is no longer an active member");
  CHECK(studio.console("update_user", args("'id':", anna.id, ",'active':true")).error == "");
  CHECK(studio.traffic == "");
  CHECK(unknown() == "(absent)");

  CHECK(studio.console("delete_membership", args("'id':2")).error == "");
  CHECK(studio.console("create_membership", args("'organizationId':1,'userId':", anna.id)).error == "");
  CHECK(unknown().contains("has yet to connect"));
  CHECK(is_stored(studio.server, "sealedRefreshToken"));
  studio.server.wait(24h);
  CHECK_FALSE(is_stored(studio.server, "sealedRefreshToken"));
}

}  // namespace
}  // namespace portico::testing

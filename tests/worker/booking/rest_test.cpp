#include <set>

#include <doctest/doctest.h>

#include "tests/support/people.hpp"
#include "worker/packs/booking/pack.hpp"
#include "worker/packs/booking/rest/routes.hpp"

namespace portico::testing {
namespace {

constexpr std::string_view dinner = R"({"date_from":"2027-01-09T19:30","number":2,"contact":{"name":"Ada"}})";

struct Till : TestServer {
  using TestServer::TestServer;

  std::string key = client("booking").key;

  // As in `GET /api/v2/venue?a=b`.
  Answer rest(std::string_view line, std::string_view body = "", NamedValues headers = {}) {
    const auto method_and_target = split(line, ' ');
    const auto parts = split(method_and_target.back(), '?');
    headers.emplace_back("authorization", "Bearer " + key);
    return to_answer(send({std::string(method_and_target.front()), std::string(parts.front()),
                           std::string(parts.size() > 1 ? parts.back() : ""), std::move(headers), std::string(body)}));
  }
};

TEST_CASE("A till books, changes and cancels over REST, and each call is audited") {
  Till till;
  CHECK(till.rest("GET /api/v2/availability?date=2027-01-09&time=19%3A30&number=2")["available"].boolean() == true);
  const auto booked = till.rest("POST /api/v2/bookings", dinner);
  CHECK(booked.response.status == 201);
  CHECK(booked.response.header("cache-control") == "no-store");
  const auto path = " /api/v2/bookings/" + text(booked["reference"]);
  CHECK(till.rest("PATCH" + path, R"({"number":3})")["number"].integer() == 3);
  CHECK(till.rest("GET" + path, "", {{"manage-token", text(booked["manage_token"])}}).response.status == 200);
  CHECK(till.rest("GET" + path, "", {{"manage-token", "wrong"}}).response.status == 404);
  CHECK(text(till.rest("DELETE" + path + "?reason=ill")["status"]) == "cancelled");

  const auto arguments = concat(R"({"reference":)", booked["reference"].dump(), '}');
  CHECK(till.rest("POST /api/v1/booking_get", arguments).dump() ==
        till.client("booking").call("booking_get", arguments).dump());
  CHECK(till.admin("list_audit_entries", R"({"tool":"booking_cancel"})").each("door") == "booking");
}

TEST_CASE("A repeat under the same Idempotency-Key books nothing, in either version") {
  Till till;
  const NamedValues key{{"idempotency-key", "order-17"}};
  const auto first = till.rest("POST /api/v2/bookings", dinner, key);
  CHECK(first.error == "");
  CHECK(till.rest("POST /api/v1/booking_create", dinner, key).dump() == first.dump());
  CHECK(till.rest("POST /api/v2/bookings", R"({"number":4})", key).response.status == 409);
  CHECK(till.rest("POST /api/v2/bookings", dinner).dump() != first.dump());
}

TEST_CASE("REST opens to the booking door's keys alone, under the same rights and switches") {
  Till till;
  const auto booking_key = till.key;
  for (const auto& other :
       {till.client("config").key, till.client("banking").key, text(till.credentials["adminKey"]), std::string()}) {
    till.key = other;
    for (const auto* line : {"GET /api/v2/venue", "POST /api/v1/venue_info"}) {
      const auto refused = till.rest(line);
      CHECK(refused.response.status == 401);
      CHECK(refused.response.header("www-authenticate").has_value());
    }
  }
  const Person host(till, "host", R"(["tool_use","tool_venue_info","tool_booking_create"])");
  till.key = host.key().key;
  CHECK(till.rest("GET /api/v2/venue").error == "");
  CHECK(reason(till.rest("POST /api/v2/bookings", dinner)) == "booking_create needs the right booking_create");

  till.key = booking_key;
  CHECK(till.rest("POST /api/v1/list_users").response.status == 404);
  CHECK(till.rest("GET /api/v2/events").response.status == 403);
  CHECK(till.admin("update_door_settings", R"({"agentActive":false})").error == "");
  CHECK(reason(till.rest("GET /api/v2/venue")) == "the agent is switched off");
}

TEST_CASE("REST and MCP count against one rate") {
  Till till({.variables = {{"PORTICO_CALLS_PER_SECOND", "1"}}});
  for (int call = 0; call < 40; ++call) till.client("booking").call("venue_info");
  const auto refused = till.rest("GET /api/v2/venue");
  CHECK(refused.response.status == 429);
  CHECK(refused.response.header("retry-after").has_value());
}

TEST_CASE("A mistaken REST request is told what is wrong") {
  Till till;
  CHECK(till.rest("GET /api/v2/tables").error == "no such route; see /api/v2/openapi.json");
  CHECK(till.rest("PUT /api/v2/bookings/X").response.header("allow") == "GET, PATCH, DELETE");
  CHECK(till.rest("GET /api/v1/venue_info").response.status == 405);
  CHECK(till.rest("POST /api/v2/bookings", "[1]").error == "the body must be a JSON object");
  CHECK(till.rest("POST /api/v2/bookings", "{").response.status == 400);
  CHECK(till.rest("GET /api/v2/availability?date=soon&number=2").error.starts_with("date: must be"));
  CHECK(till.rest("GET /api/v2/bookings/%FF").response.status == 400);
  CHECK(till.rest("PATCH /api/v2/bookings/A", R"({"reference":"B"})")
            .error.ends_with("is given twice, with different values"));
  CHECK(till.rest("GET /api/v2/bookings/A?reference=B").error.ends_with("is given twice, with different values"));
  CHECK(till.rest("GET /api/v2/bookings/A?manage_token=t").error.starts_with("manage_token: must be in the header"));
}

TEST_CASE("Every tool of the booking door has one resource route, and every route a tool") {
  std::multiset<std::string_view> routed;
  std::multiset<std::string_view> offered;
  for (const auto& route : booking::rest::routes) routed.insert(route.tool);
  for (const auto& [door, tools] : booking::booking_pack().toolsets) {
    for (const Tool& tool : tools) {
      if (door == Door::booking) offered.insert(tool.about.name);
    }
  }
  CHECK(join(routed, " ") == join(offered, " "));
}

}  // namespace
}  // namespace portico::testing

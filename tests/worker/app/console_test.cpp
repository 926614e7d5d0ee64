// The actions that exist for the console's screens.
#include <algorithm>

#include <doctest/doctest.h>

#include "shared/text/ascii.hpp"
#include "tests/support/people.hpp"

namespace portico::testing {
namespace {

using namespace std::chrono_literals;

JsonView item_named(const Answer& answer, std::string_view name) {
  for (const auto item : answer["items"].items()) {
    if (item["name"].text() == name) return item;
  }
  return {};
}

std::string layer_for(TestServer& server, std::string_view tool, std::string_view arguments) {
  const auto answer = server.admin("explain_access", concat('{', arguments, '}'));
  const auto item = item_named(answer, tool);
  if (!item.exists()) return answer.error;
  return item["layer"].exists() ? text(item["layer"]) : "allowed";
}

Answer try_tool(Browser& browser, std::string_view path, std::string_view tool) {
  return browser.post(concat("try_endpoint?path=", path),
                      concat(R"({"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":")", tool, "\"}}"));
}

TEST_CASE("opening the console tells a stranger whether to sign in, and logs no refusal") {
  TestServer server;
  Person mina(server, "mina");
  const auto strangers = Browser{&server}.post("get_session");
  CHECK(strangers.dump() == R"({"baseUrl":"https://portico.example","signedIn":false,"tenantExists":true})");
  CHECK(mina.browser.post("get_session")["signedIn"].boolean() == true);
  CHECK(server.admin("list_security_events")["items"].size() == 0);
  CHECK(server.send({"GET", "/"}).header("location") == "/console/");
  CHECK(server.send({"GET", "/signin", "", {{"cookie", mina.browser.cookie}}}).body.contains(R"(href="/console/")"));
}

TEST_CASE("Mina learns her organisations, and which actions she may run") {
  TestServer server;
  Person mina(server, "mina", R"(["logs:read"])");
  server.admin("create_membership", concat(R"({"organizationId":1,"role":"viewer","userId":)", mina.id, '}'));
  CHECK(mina.browser.post("who_am_i")["organizations"].dump() ==
        R"([{"id":1,"name":"Studio Nordlicht GmbH","role":"viewer"}])");
  const auto tools = mina.browser.post("describe_tools");
  CHECK(item_named(tools, "list_audit_entries")["allowed"].boolean() == true);
  CHECK(item_named(tools, "list_users")["allowed"].boolean() == false);
}

TEST_CASE("the owner finds the layer that hides a tool from a user or a key") {
  TestServer server(with_door_tools());
  Person mina(server, "mina", R"(["tool_use","tool_test_hours"])");
  const auto for_mina = concat(R"("path":"/mcp","userId":)", mina.id);
  CHECK(layer_for(server, "test_hours", for_mina) == "allowed");
  CHECK(layer_for(server, "test_guest_search", for_mina) == "tool_right");

  CHECK(layer_for(server, "test_hours", R"("path":"/mcp","userKeyId":1)") == "allowed");
  CHECK(!server.admin("list_user_keys")["items"][0]["lastUsedAt"].exists());
  CHECK(layer_for(server, "test_table_plan", R"("path":"/mcpconfig","userKeyId":1)") == "credential");
  server.admin("revoke_user_key", R"({"id":1})");
  CHECK(layer_for(server, "test_hours", R"("path":"/mcp","userKeyId":1)") == "credential");

  server.admin("update_integration", R"({"id":1,"tools":["get_accounts"]})");
  CHECK(layer_for(server, "get_accounts", R"("path":"/i/banking/mcp","integrationKeyId":1)") == "allowed");
  CHECK(layer_for(server, "get_categories", R"("path":"/i/banking/mcp","integrationKeyId":1)") == "selection");
  CHECK(layer_for(server, "", R"("path":"/mcp","userId":1,"userKeyId":1)").starts_with("userId: give only one"));

  CHECK(mina.browser.post("explain_access", R"({"path":"/mcp"})").error.empty());
  for (const auto* other : {"userId", "userKeyId", "integrationKeyId"}) {
    CHECK(mina.browser.post("explain_access", concat(R"({"path":"/mcp",")", other, "\":1}")).response.status == 403);
  }
}

TEST_CASE("the tool console meets an endpoint's limits as a client does, and leaves the same audit row") {
  TestServer server(with_door_tools());
  Person mina(server, "mina", R"(["accounts:read","categories:read"])");
  server.admin("update_integration", R"({"id":1,"tools":["get_accounts","get_transactions"]})");
  const auto refusal = [&](std::string_view tool) { return reason(try_tool(mina.browser, "/i/banking/mcp", tool)); };
  CHECK(refusal("get_categories") == "get_categories is not among this integration's tools");
  CHECK(refusal("get_transactions") == "get_transactions needs the right transactions:read");
  CHECK(refusal("list_users") == R"(unknown tool "list_users")");

  CHECK(try_tool(mina.browser, "/i/banking/mcp", "get_accounts")["result"]["content"].size() == 1);
  const auto rows = server.admin("list_audit_entries", R"({"client":"tool console"})");
  CHECK(rows["items"].size() == 1);
  CHECK(text(rows["items"][0]["door"]) == "integration");
  CHECK(text(rows["items"][0]["actor"]) == mina.email);

  server.admin("update_integration", R"({"id":1,"oauth":false})");
  CHECK(try_tool(mina.browser, "/i/banking/mcp", "get_accounts").response.status == 404);
  CHECK(!item_named(mina.browser.post("list_endpoints"), "Banking").exists());
  CHECK(item_named(server.admin("list_endpoints"), "Banking").exists());
  CHECK(server.admin("try_endpoint?path=/mcp").response.status == 400);
  mina.browser.origin = "https://elsewhere.example";
  CHECK(try_tool(mina.browser, "/mcp", "test_hours").response.status == 403);
}

TEST_CASE("calls and refusals are counted by the hour, each once") {
  TestServer server;
  const auto counts = [&server] {
    std::vector<std::string> hours;
    for (const auto answer = server.admin("count_activity"); const auto hour : answer["hours"].items())
      hours.push_back(concat(hour["calls"].dump(), '/', hour["refusals"].dump()));
    return join(hours, " ");
  };
  const Client stranger{&server, "/mcp"};
  CHECK(counts().empty());
  for (int i = 0; i < 3; ++i) server.client().call("get_accounts");
  stranger.post("{}");
  CHECK(counts() == "3/1");
  stranger.post("{}");
  CHECK(counts() == "3/2");

  server.wait(2h);
  server.client().call("get_accounts");
  CHECK(counts() == "3/2 1/0");
  server.restart();
  CHECK(counts() == "3/2 1/0");
  server.wait(std::chrono::days(32));
  CHECK(counts().empty());
}

TEST_CASE("a change of the OAuth settings keeps what it does not name") {
  TestServer server;
  server.admin("update_oauth_settings", R"({"metadataDocuments":false})");
  CHECK(server.admin("update_oauth_settings").dump() == R"({"metadataDocuments":false})");
}

}  // namespace
}  // namespace portico::testing

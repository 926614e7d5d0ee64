// Every kind of credential at every endpoint of two tenants, with every tool of the build. New tools join by
// themselves.
#include <algorithm>
#include <map>
#include <random>
#include <set>

#include <doctest/doctest.h>

#include "shared/text/ascii.hpp"
#include "tests/fixture_pack/door_tools.hpp"
#include "tests/support/oauth_flow.hpp"
#include "tests/support/people.hpp"

namespace portico::testing {
namespace {

struct Credential {
  std::string label;
  std::string secret;
  // The one endpoint that it opens, if any.
  std::string path;
};

ServerOptions with_every_tool(std::string tenant) {
  auto options = with_door_tools(std::move(tenant));
  options.packs = product_packs();
  options.packs.push_back(&door_fixtures());
  options.variables.emplace_back("PORTICO_CALLS_PER_SECOND", "100000");
  return options;
}

// A random two thirds of all rights, so that each layer refuses some tools and lets others through.
std::string some_rights(TestServer& server, std::minstd_rand& dice) {
  std::vector<std::string> rights;
  for (const auto all = server.admin("list_rights"); const auto right : all["items"].items()) {
    if (dice() % 3 != 0) rights.push_back(right["name"].dump());
  }
  return '[' + join(rights, ",") + ']';
}

std::vector<Credential> make_credentials(TestServer& server) {
  std::vector<Credential> credentials{{"admin key", text(server.credentials["adminKey"])},
                                      {"operator token", std::string(TestServer::operator_token)}};
  const auto add = [&credentials](std::string label, const Client& client) {
    credentials.push_back({std::move(label), client.key, client.path});
  };
  for (const auto* name : {"banking", "booking", "config", "operations", "projects", "visitor"})
    add(name, server.client(name));
  add("narrow", server.integration(R"({"name":"N","slug":"narrow","tools":["get_categories"]})"));

  std::minstd_rand dice(3);
  for (const auto* role : {"viewer", "member", "manager"}) {
    Person person(server, role, some_rights(server, dice));
    server.admin("create_membership",
                 concat(R"({"organizationId":1,"role":")", role, R"(","userId":)", person.id, '}'));
    credentials.push_back(
        {concat(role, "'s cookie"), person.browser.cookie.substr(person.browser.cookie.find('=') + 1)});
    for (const auto* door : {R"("booking")", R"("config")", R"("operations")",
                             R"("projects","organizationId":1,"scopes":["read","delete"])"}) {
      add(concat(role, "'s key for ", door), person.key(concat(R"("door":)", door)));
    }
    for (const auto* path : {"/i/banking/mcp", "/mcp", "/mcpconfig", "/mcpoperations", "/api/mcp"}) {
      const auto token =
          oauth_token(person.browser, path, "accounts:read categories:read read delete", {{"organization", "1"}});
      add(concat(role, "'s token for ", path), token);
    }
  }
  return credentials;
}

// No tool takes this argument, so a call that is let in fails as a result and changes nothing.
bool may_call(const Client& client, const std::string& tool) {
  return client
      .post(concat(R"({"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":")", tool,
                   R"(","arguments":{"?":1}}})"),
            {{"mcp-protocol-version", "2025-11-25"}})["result"]
      .exists();
}

TEST_CASE("a tool is listed exactly when it may be called, and nothing crosses doors or tenants") {
  TestServer server(with_every_tool("main"));
  TestServer neighbour(with_every_tool("neighbour"));
  const auto credentials = make_credentials(server);
  std::ignore = make_credentials(neighbour);
  const std::map<std::string, std::string> door_at{
      {"/i/banking/mcp", "integration"}, {"/i/narrow/mcp", "integration"}, {"/mcp", "booking"},
      {"/mcp/visitor", "booking"},       {"/mcpconfig", "config"},         {"/mcpoperations", "operations"},
      {"/api/mcp", "projects"}};
  const auto tools = server.admin("describe_tools");

  std::set<std::string> ever_listed;
  int refused_at_own_door = 0;
  const auto compare_list_with_calls = [&](const Client& client, const std::string& door) {
    const auto names = client.tools();
    const auto listed = split(names, ' ');
    // Another door may have a tool of the same name.
    std::set<std::string> own_names;
    for (const auto tool : tools["items"].items()) {
      if (text(tool["door"]) == door) own_names.insert(text(tool["name"]));
    }
    for (const auto tool : tools["items"].items()) {
      const auto name = text(tool["name"]);
      const bool is_listed = std::ranges::contains(listed, name);
      CHECK_MESSAGE(is_listed == may_call(client, name), name);
      if (!own_names.contains(name)) CHECK_MESSAGE(!is_listed, name);
      if (text(tool["door"]) != door) continue;
      if (is_listed) ever_listed.insert(concat(door, ' ', name));
      if (!is_listed) ++refused_at_own_door;
    }
  };
  const auto set_mode = [&server](std::string_view mode) {
    CHECK(server.admin("update_door_settings", concat(R"({"agentMode":")", mode, "\"}")).error == "");
  };
  // Selling tickets takes an event.
  const auto plan =
      server.admin("event_create_plan",
                   R"({"name":"E","capacity":1,"date_from":"2027-02-01T19:00","date_till":"2027-02-01T20:00"})");
  server.admin("event_create_apply", concat(R"({"plan_id":)", plan["plan_id"].dump(), '}'));

  for (const auto& [label, secret, own_path] : credentials) {
    for (const auto& [path, door] : door_at) {
      INFO(label, " at ", path);
      if (!secret.empty()) CHECK(Client{&neighbour, path, secret}.post("{}").response.status == 401);
      const Client client{&server, path, secret};
      if (path != own_path) {
        CHECK(client.post("{}").response.status == 401);
        continue;
      }
      compare_list_with_calls(client, door);
      if (door != "booking") continue;
      set_mode("events");
      compare_list_with_calls(client, door);
      set_mode("reservations");
    }
    if (label != "admin key") CHECK(Client{&server, "/admin/api/who_am_i", secret}.post("{}").response.status == 401);
    CHECK(Client{&neighbour, "/admin/api/who_am_i", secret}.post("{}").response.status == 401);
  }

  // The matrix has both outcomes in it.
  for (const auto tool : tools["items"].items())
    CHECK(ever_listed.contains(concat(text(tool["door"]), ' ', text(tool["name"]))) ==
          (text(tool["door"]) != "console"));
  CHECK(refused_at_own_door > 10);
}

TEST_CASE("a key and a token for the same user get the same tools and the same trail") {
  TestServer server(with_door_tools());
  Person mina(server, "mina", R"(["tool_config_use","tool_config_test_table_apply","test_table_edit"])");
  for (const auto& client : {mina.key(R"("door":"config")"), oauth_token(mina.browser, "/mcpconfig")}) {
    CHECK(client.tools() == "test_table_apply");
    CHECK(client.call("test_table_apply").error == "");
  }
  const auto trail = server.admin("list_audit_entries", R"({"tool":"test_table_apply"})");
  CHECK(trail.each("actor") + ' ' + trail.each("actorType") == "mina@example.com mina@example.com mcp mcp");
}

TEST_CASE("a signed-in user without rights can run only what is about themselves") {
  TestServer server(with_every_tool("main"));
  Person mina(server, "mina");
  for (const auto tools = server.admin("describe_tools"); const auto tool : tools["items"].items()) {
    const auto status = mina.browser.post(text(tool["name"]), R"({"?":1})").response.status;
    const bool is_about_self = text(tool["scope"]) == "self" || text(tool["name"]) == "list_organizations";
    CHECK_MESSAGE(status == (is_about_self ? 400 : 403), text(tool["name"]));
  }
}

}  // namespace
}  // namespace portico::testing

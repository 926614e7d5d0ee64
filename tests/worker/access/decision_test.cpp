#include <doctest/doctest.h>

#include "tests/support/people.hpp"

namespace portico::testing {
namespace {

using namespace std::chrono_literals;

constexpr const char* ping = R"({"jsonrpc":"2.0","id":1,"method":"ping"})";

TEST_CASE("Mina's key needs the door's right, the tool's right and the domain right, each from the next request on") {
  TestServer server(with_door_tools());
  const Person mina(server, "mina");
  const auto key = mina.key(R"("door":"config")");
  CHECK(key.key.starts_with("sk_main_2_"));
  CHECK(reason(key.call("test_table_plan")) == "test_table_plan needs this door's main right, tool_config_use");
  mina.set_rights(R"(["tool_config_use"])");
  CHECK(reason(key.call("test_table_plan")) == "test_table_plan needs the right tool_config_test_table_plan");
  mina.set_rights(R"(["tool_config_use","tool_config_test_table_plan"])");
  CHECK(reason(key.call("test_table_plan")) == "test_table_plan needs the right test_table_edit");
  mina.set_rights(R"(["tool_config_use","tool_config_test_table_plan","test_table_edit"])");
  CHECK(key.call("test_table_plan")["userId"].dump() == mina.id);
  CHECK(key.tools() == "test_table_plan");

  server.admin("update_user", concat(R"({"active":false,"id":)", mina.id, '}'));
  CHECK(key.post(ping).response.status == 401);
}

TEST_CASE("either lock shuts the config door, reads too, and an inactive agent shuts all three") {
  TestServer server(with_door_tools());
  server.admin("update_door_settings", R"({"configLockOpen":false})");
  CHECK(server.client("config").tools() == "");
  CHECK(reason(server.client("config").call("test_table_plan")) == "the config door is locked by the licensee");
  CHECK(reason(server.admin("test_table_plan")) == "the config door is locked by the licensee");
  CHECK(server.client("operations").tools() == "test_seat");

  server.admin("update_door_settings", R"({"configLockOpen":true,"agentActive":false})");
  for (const auto* door : {"booking", "config", "operations", "visitor"}) CHECK(server.client(door).tools() == "");

  auto options = with_door_tools();
  options.variables.clear();
  CHECK(reason(TestServer(options).client("config").call("test_table_plan")) ==
        "the config door is locked by the provider");
}

TEST_CASE("Omar's project key follows his role, the organisation's modules and its own scopes") {
  TestServer server(with_door_tools());
  const Person omar(server, "omar");
  CHECK(reason(omar.key(R"("door":"projects","scopes":["write"])").call("test_write_task"))
            .contains("an organisation of which you are a member"));
  const auto membership = server.admin("create_membership", concat(R"({"organizationId":1,"userId":)", omar.id, '}'));
  const auto key = omar.key(R"("door":"projects","organizationId":1,"scopes":["write","delete"])");
  CHECK(key.tools() == "test_write_task");
  CHECK(reason(key.call("test_delete_project")) == "test_delete_project needs at least the role manager");
  const auto unscoped = key.call("test_read_task");
  CHECK(reason(unscoped) == "test_read_task needs the scope read");
  CHECK(unscoped.response.status == 200);

  server.admin("update_membership", concat(R"({"role":"manager","id":)", membership["id"].dump(), '}'));
  server.admin("update_organization", R"({"id":1,"modulesOff":["test_tasks"]})");
  CHECK(key.tools() == "test_delete_project");
  CHECK(reason(key.call("test_write_task")) == "test_write_task needs the module test_tasks, which is switched off");
}

TEST_CASE("a key bound to one organisation cannot name another; an account-wide one must name its own") {
  TestServer server(with_door_tools());
  const Person omar(server, "omar");
  server.admin("create_organization", R"({"name":"Second","slug":"second"})");
  server.admin("create_organization", R"({"name":"Foreign","slug":"foreign"})");
  for (const int id : {1, 2})
    server.admin("create_membership", concat(R"({"organizationId":)", id, R"(,"userId":)", omar.id, '}'));
  const auto organization = [](const Client& client, const char* named) {
    const auto answer =
        client.post(R"({"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"test_read_task"}})",
                    {{"x-organization", named}});
    return json(text(answer["result"]["content"][0]["text"]))["organizationId"].dump();
  };
  const auto wide = omar.key(R"("door":"projects","scopes":["read"])");
  const auto bound = omar.key(R"("door":"projects","scopes":["read"],"organizationId":1)");
  CHECK(organization(wide, "second") + organization(wide, "1") + organization(bound, "") == "211");
  CHECK(organization(wide, "") + organization(wide, "foreign") + organization(bound, "second") == "nullnullnull");

  const auto list = [](const Client& client) {
    return client.post(R"({"jsonrpc":"2.0","id":1,"method":"tools/list"})");
  };
  CHECK(list(wide)["result"]["tools"][0]["inputSchema"]["properties"]["organization"].exists());
  CHECK(!list(bound)["result"]["tools"][0]["inputSchema"]["properties"]["organization"].exists());
  CHECK(wide.tools() == "test_read_task");
  CHECK(wide.call("test_read_task", R"({"organization":"second"})")["organizationId"].integer() == 2);
  CHECK(wide.call("test_read_task", R"({"organization":1})")["organizationId"].integer() == 1);
  CHECK(bound.call("test_read_task", R"({"organization":"second"})")["organizationId"].integer() == 1);
  CHECK(reason(wide.call("test_read_task", R"({"organization":"foreign"})")) ==
        reason(wide.call("test_read_task", R"({"organization":"none-such"})")));
}

TEST_CASE("a user key is shown once, tells its last use, expires, and stays on record when revoked") {
  TestServer server(with_door_tools());
  Person mina(server, "mina", R"(["menu_config_api"])");
  CHECK(Person(server, "omar").browser.post("create_user_key", R"({"name":"Bot"})").response.status == 403);
  const auto issued =
      mina.browser.post("create_user_key", R"({"name":"Bot","door":"","expiresAt":"2027-01-04T10:00:00Z"})");
  const auto key = client_for(server, issued);
  CHECK(key.path == "/mcp");
  server.wait(150s);
  CHECK(key.post(ping).error == "");
  const auto listed = mina.browser.post("list_user_keys");
  CHECK(listed.each("lastUsedAt") == "2027-01-04T09:32:00.000Z");
  CHECK(!listed.response.body.contains(key.key.substr(10, 20)));
  server.wait(28min);
  CHECK(reason(key.post(ping)) == "the key has expired");

  const auto other = mina.key();
  mina.browser.post("revoke_user_key",
                    concat(R"({"id":)", mina.browser.post("list_user_keys")["items"][1]["id"].dump(), '}'));
  CHECK(reason(other.post(ping)) == "the key is revoked");
  CHECK(mina.browser.post("list_user_keys").each("revokedAt") == "null 2027-01-04T10:00:30.000Z");
}

TEST_CASE("Authorization wins over X-API-KEY, and a bad credential is never taken for a visitor") {
  TestServer server(with_door_tools());
  const auto good = server.client("booking").key;
  CHECK(Client{&server, "/mcp"}.post(ping, {{"x-api-key", good}}).error == "");
  CHECK(Client{&server, "/mcp", "wrong"}.post(ping, {{"x-api-key", good}}).response.status == 401);
  CHECK(Client{&server, "/mcp", good}.post(ping, {{"x-api-key", "wrong"}}).error == "");
  CHECK(server.client("visitor").tools() == "test_hours");
  CHECK(Client{&server, "/mcp/visitor", "wrong"}.post(ping).response.status == 401);
  CHECK(Client{&server, "/mcp/visitor"}.post(ping, {{"authorization", "Basic YTpi"}}).response.status == 401);
}

TEST_CASE("an integration's key can be regenerated, switched off and deleted, and the integration switched off") {
  TestServer server;
  const auto old = server.client();
  const auto fresh = client_for(server, server.admin("regenerate_integration_key", R"({"id":1})"));
  CHECK(old.post(ping).response.status == 401);
  server.admin("update_integration", R"({"id":1,"active":false})");
  CHECK(reason(fresh.call("get_accounts")) == "this integration is switched off");
  server.admin("update_integration", R"({"id":1,"active":true})");
  server.admin("update_integration_key", R"({"id":1,"active":false})");
  CHECK(reason(fresh.post(ping)) == "the key is switched off");
  server.admin("update_integration_key", R"({"id":1,"active":true})");
  CHECK(fresh.post(ping).error == "");

  // The path passes to a new integration, but not the key.
  server.admin("delete_integration", R"({"id":1})");
  server.admin("create_integration", R"({"name":"New","slug":"banking","allTools":true})");
  CHECK(fresh.post(ping).response.status == 401);
}

TEST_CASE("all accounts include later ones, and a selection does not") {
  TestServer server({.demo = "data"});
  const auto chosen = server.integration(R"({"name":"A","slug":"a","allTools":true,"accountIds":[1,2]})");
  CHECK(server
            .admin("import_statement",
                   ":20:1\n:25:99999999/7\n:60F:C270101EUR0,\n:61:270101C1,NTRF\n:62F:C270101EUR1,\n-")
            .error == "");
  CHECK(server.client().call("get_accounts").each("id") == "1 2 3");
  CHECK(chosen.call("get_accounts").each("id") == "1 2");
  server.admin("update_integration", R"({"id":1,"accountIds":[]})");
  CHECK(server.client().call("get_accounts").dump() == "[]");
}

}  // namespace
}  // namespace portico::testing

#include <doctest/doctest.h>

#include "tests/support/oauth_flow.hpp"
#include "tests/worker/api/shop.hpp"
#include "worker/app/local.hpp"

namespace portico::testing {
namespace {

constexpr std::string_view five_tools = "search_tools describe_tool call_read_tool call_write_tool call_delete_tool";
constexpr std::string_view list_request = R"({"jsonrpc":"2.0","id":1,"method":"tools/list"})";

Client lean(Client client) {
  client.path += "/lean";
  return client;
}

Answer run(const Client& client, std::string_view with, std::string_view tool, std::string_view arguments = "{}") {
  return client.call(with, concat(R"({"name":")", tool, R"(","arguments":)", arguments, '}'));
}

TEST_CASE("every endpoint has a lean mode under the same key, which reaches what the endpoint lists") {
  TestServer server(with_door_tools());
  CHECK(server.client("lean").path == "/api/mcp/lean");
  for (const auto* name : {"banking", "booking", "config", "operations", "projects", "visitor"}) {
    const auto client = lean(server.client(name));
    CHECK(client.tools() == five_tools);
    CHECK(client.post(std::string(list_request)).response.body.size() < 3000);
    CHECK(client.call("search_tools").each("name") == server.client(name).tools());
  }
  CHECK(Client{&server, "/mcp/lean", server.client("config").key}.post("{}").response.status == 401);
  CHECK(lean(server.client("lean")).post("{}").response.status == 404);

  StdioSession session(server.app(), server.client("lean").key, "/api/mcp/lean");
  CHECK(session.answer(list_request).value_or("").contains("call_delete_tool"));
}

TEST_CASE("the lean list stands for all project tools in under 3 KB") {
  TestServer server;
  const auto bytes_at = [&server](std::string_view endpoint) {
    return server.client(endpoint).post(std::string(list_request)).response.body.size();
  };
  MESSAGE(bytes_at("lean"), " bytes in place of ", bytes_at("projects"));
  CHECK(bytes_at("lean") < 3000);
}

TEST_CASE("an integration's lean mode reaches only its own selection, and promises nothing about repeating a call") {
  Shop shop;
  shop.change("POST /refunds", R"("ticked":true,"effect":"delete")");
  const auto full = shop.server.integration(R"({"name":"S","slug":"s","tools":["get_order","refund"]})");
  const auto client = lean(full);
  CHECK(client.call("search_tools").each("name") == "get_order refund");
  CHECK(client.call("search_tools", R"({"query":"list_orders"})").each("name") == "get_order");
  for (const auto* other : {"list_orders", "get_accounts", "list_tasks", "set_api_credential"}) {
    CHECK(client.call("describe_tool", concat(R"({"name":")", other, R"("})")).error.starts_with("name: you have no"));
    CHECK(run(client, "call_read_tool", other).error != "");
  }
  CHECK(run(client, "call_write_tool", "refund").error == "name: run refund with call_delete_tool");
  CHECK(shop.received.empty());
  CHECK(shop.sent_by(client, "call_delete_tool", R"({"name":"refund"})") == "POST /refunds");
  CHECK(shop.server.admin("list_audit_entries", R"({"door":"integration"})").each("tool").contains("refund"));
  for (const auto& each : {full, client}) {
    CHECK(!each.post(std::string(list_request)).response.body.contains("idempotentHint"));
  }
}

TEST_CASE("each call tool runs only its own kind, and the audit trail names the real tool") {
  TestServer server(with_door_tools());
  const auto client = server.client("lean");
  CHECK(run(client, "call_read_tool", "test_write_task").error == "name: run test_write_task with call_write_tool");
  CHECK(run(client, "call_write_tool", "test_delete_project").error ==
        "name: run test_delete_project with call_delete_tool");
  CHECK(client.call("test_write_task").error.starts_with(R"(unknown tool "test_write_task")"));
  CHECK(run(client, "call_write_tool", "create_user").error.starts_with("unknown tool"));
  CHECK(run(client, "call_write_tool", "test_write_task", "[]").error == "arguments: must be an object");
  CHECK(server.admin("list_audit_entries", R"({"door":"projects"})").each("tool") == "");

  CHECK(run(client, "call_write_tool", "test_write_task", R"("{}")")["organizationId"].dump() == "1");
  CHECK(server.admin("list_audit_entries", R"({"door":"projects"})").each("tool") == "test_write_task");
}

TEST_CASE("Mina's account-wide key names the organisation in each call, and finds only what its scopes allow") {
  TestServer server(with_door_tools());
  Person mina(server, "mina");
  server.admin("create_organization", R"({"name":"Second","slug":"second"})");
  for (const auto* membership : {R"(1,"role":"viewer")", R"(2,"role":"member")"}) {
    server.admin("create_membership", concat(R"({"userId":)", mina.id, R"(,"organizationId":)", membership, '}'));
  }
  const auto client = lean(mina.key(R"("door":"projects","scopes":["read","write"])"));
  CHECK(client.call("search_tools", R"({"query":"delete a project"})").each("name") == "");
  CHECK(client.call("describe_tool", R"({"name":"test_delete_project"})").error.starts_with("name: you have no tool"));
  const auto described = client.call("describe_tool", R"({"name":"test_write_task"})");
  CHECK(described["inputSchema"]["properties"]["organization"].exists());
  CHECK(text(described["callWith"]) == "call_write_tool");
  CHECK(run(client, "call_write_tool", "test_write_task", R"({"organization":"second"})")["organizationId"].dump() ==
        "2");
  CHECK(reason(run(client, "call_write_tool", "test_write_task", R"({"organization":"nordlicht"})")) ==
        "test_write_task needs at least the role member");
}

TEST_CASE("Jonas connects to his shop's lean URL by OAuth, and is asked for a scope when he needs one") {
  Shop shop;
  shop.open_everything();
  constexpr std::string_view metadata = "/.well-known/oauth-protected-resource/i/shop/mcp/lean";
  const auto challenge = [](const Answer& answer) {
    return concat(answer.response.header("www-authenticate").value_or(""));
  };
  CHECK(challenge(Client{&shop.server, "/i/shop/mcp/lean"}.post("{}")).contains(concat(metadata, '"')));
  CHECK(text(to_answer(shop.server.send({"GET", std::string(metadata)}))["resource"]).ends_with("/i/shop/mcp/lean"));

  Person jonas(shop.server, "jonas", R"(["api:read","api:delete"])");
  const auto client = oauth_token(jonas.browser, "/i/shop/mcp/lean", "api:read");
  CHECK(client.call("search_tools", R"({"query":"Bestellungen auflisten","limit":1})").each("name") == "list_orders");
  CHECK(shop.sent_by(client, "call_read_tool", R"({"name":"get_order","arguments":{"id":"7"}})") == "GET /orders/7");
  const auto refused = run(client, "call_delete_tool", "delete_order", R"({"id":"7"})");
  CHECK((challenge(refused).contains("api:delete") && challenge(refused).contains(metadata)));

  const auto tools = client.post(std::string(list_request));
  CHECK(tools["result"]["tools"][2]["annotations"].dump() ==
        R"({"destructiveHint":false,"openWorldHint":true,"readOnlyHint":true})");
  CHECK(tools["result"]["tools"][3]["annotations"].dump() ==
        R"({"destructiveHint":true,"openWorldHint":false,"readOnlyHint":false})");
}

}  // namespace
}  // namespace portico::testing

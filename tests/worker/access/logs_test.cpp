#include <doctest/doctest.h>

#include "tests/support/people.hpp"

namespace portico::testing {
namespace {

using namespace std::chrono_literals;

Answer event_of(TestServer& server, const Answer& refusal) {
  const auto start = std::min(refusal.error.find("SEC-"), refusal.error.size());
  return server.admin(
      "get_security_event",
      concat(R"({"reference":")", refusal.error.substr(start, refusal.error.size() - start - 1), "\"}"));
}

std::string summary(const Answer& event) {
  return concat(text(event["door"]), ' ', text(event["reason"]), ' ', text(event["actor"]), ' ', text(event["tool"]));
}

HttpResponse visit(TestServer& server, std::string address, std::string path = "/mcp/visitor") {
  return server.send({"POST",
                      std::move(path),
                      "",
                      {},
                      R"({"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"test_hours"}})",
                      std::move(address)});
}

TEST_CASE("each refusal's reference finds its row, with the reason and the door, also after a restart") {
  TestServer server(with_door_tools());
  const Person mina(server, "mina");
  const auto key = mina.key();
  const std::pair<Answer, std::string> refusals[]{
      {Client{&server, "/mcpconfig"}.post("{}"), "config no_credential  "},
      {Client{&server, "/mcpconfig", key.key}.post("not even JSON"), "config wrong_door mina@example.com "},
      {Client{&server, "/mcp", text(server.credentials["adminKey"])}.post("{}"), "booking admin_key admin key "},
      {key.post("{}", {{"origin", "https://elsewhere.example"}}), "booking origin  "},
      {key.call("test_guest_search"), "booking main_right mina@example.com test_guest_search"},
      {key.call("list_users"), "booking door mina@example.com list_users"}};
  server.restart();
  for (const auto& [refusal, expected] : refusals) CHECK(summary(event_of(server, refusal)) == expected);
}

TEST_CASE("a stranger's repeated refusals share one counted row, and many addresses cannot fill the log") {
  TestServer server(with_door_tools());
  visit(server, "192.0.2.1", "/mcp");
  const auto written = server.host.rows_written;
  for (int i = 0; i < 99; ++i) visit(server, "192.0.2.1", "/mcp");
  CHECK(server.host.rows_written == written);
  server.wait(1s);
  server.restart();
  CHECK(server.admin("list_security_events").each("count") == "100");

  for (int i = 0; i < 600; ++i) visit(server, concat("2001:db8:0:", i, "::1"), "/mcp");
  const auto newest = server.admin("list_security_events", R"({"limit":1})");
  CHECK(newest.each("id") + ' ' + newest.each("count") == "501 101");
}

TEST_CASE("a write is in the trail at once, and reads within a second") {
  TestServer server(with_door_tools());
  const auto trail = [&server](std::string_view member) {
    server.restart();
    return server.admin("list_audit_entries", R"({"actorType":"mcp"})").each(member);
  };
  server.client("operations").call("test_seat");
  CHECK(trail("tool") == "test_seat");

  for (int i = 0; i < 3; ++i) server.client().call("get_accounts");
  server.client().call("get_accounts", R"({"accountId":"DE00 secret"})");
  server.wait(1s);
  CHECK(trail("tool") == "get_accounts get_accounts test_seat");
  CHECK(trail("count") == "1 3 1");
  CHECK(trail("outcome") == "failed ok ok");
  CHECK(trail("actor") == "integration banking integration banking owner@example.com");
  CHECK(trail("client") == "Demo Demo Demo");
  CHECK(trail("door") == "integration integration operations");
}

TEST_CASE("log rows go when their retention ends") {
  TestServer server;
  Client{&server, "/mcp"}.post("{}");
  server.wait(std::chrono::days(89));
  CHECK(server.admin("list_security_events").each("reason") == "no_credential");
  server.wait(std::chrono::days(2));
  CHECK(server.admin("list_security_events").each("reason") == "");
  CHECK(server.admin("list_audit_entries", R"({"actor":"operator"})").each("tool") == "create_tenant");
  server.wait(std::chrono::days(310));
  CHECK(server.admin("list_audit_entries", R"({"actor":"operator"})").each("tool") == "");
}

TEST_CASE("one visitor who floods the door waits, and the next one does not") {
  TestServer server(with_door_tools());
  int served = 0;
  while (served < 1000 && visit(server, concat("2001:db8:1:1::", served)).status == 200) ++served;
  CHECK(served == 150);
  const auto refused = visit(server, "2001:db8:1:1:a:b:c:d");
  CHECK(refused.header("retry-after") == "1");
  CHECK(refused.body.contains("(reference SEC-"));
  CHECK(visit(server, "192.0.2.9").status == 200);
  server.wait(1s);
  CHECK(visit(server, "2001:db8:1:1::1").status == 200);
}

TEST_CASE("a dump of storage and logs holds no key, password, link, ticket or cookie") {
  TestServer server(with_door_tools());
  Person mina(server, "mina");
  const auto key = mina.key().key;
  const std::string mistyped = "a password in the wrong field";
  Browser{&server}.sign_in(mistyped, mistyped);
  Client{&server, "/mcpconfig", key}.post("{}");
  server.client().call("get_accounts");
  std::vector<std::string> secrets{
      key,
      mistyped,
      std::string(Person::password),
      std::string(TestServer::operator_token),
      mina.browser.cookie,
      text(server.credentials["adminKey"]),
      text(server.credentials["owner"]["password"]),
      text(server.admin("create_password_link", R"({"id":1})")["token"]),
      text(as_operator(server, "create_support_ticket", R"({"email":"a@example.com"})")["token"])};
  for (const auto* door : {"banking", "booking", "config", "operations", "projects"})
    secrets.push_back(server.client(door).key);
  server.wait(1s);

  std::string dump;
  for (const auto& [name, value] : server.host.rows) dump += name + value;
  for (const auto& line : server.host.logged) dump += line;
  CHECK(dump.contains("mina@example.com"));
  for (const auto& secret : secrets) CHECK_MESSAGE(!dump.contains(secret.substr(secret.size() - 16)), secret);
}

}  // namespace
}  // namespace portico::testing

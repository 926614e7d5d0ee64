#include <doctest/doctest.h>

#include "shared/text/ascii.hpp"
#include "tests/worker/mcp/messages.hpp"

namespace portico::testing::rpc {
namespace {

std::string batch(const std::vector<std::string>& messages) { return concat('[', join(messages, ","), ']'); }

std::string write_note(std::string_view note, std::string_view then, std::string_view id) {
  return tool_call("test_write_then", concat(R"({"note":")", note, R"(","then":")", then, "\"}"), id);
}

std::string relay(std::string_view url, std::string_view id) {
  return tool_call("test_relay", concat(R"({"method":"POST","url":")", url, "\"}"), id);
}

TEST_CASE("a batch has one answer for each request, and only under the revisions that have batches") {
  TestServer server;
  const auto client = server.client();
  const std::string notification(initialized);
  const auto answers = client.post(batch({request("ping", "{}", "1"), notification, "7", request("nothing", "{}", "2"),
                                          initialize("2025-03-26"), request("ping", concat('{', meta(), '}'), "3")}));
  CHECK(answers.response.status == 200);
  CHECK(answers.each("id") == "1 null 2 1 3");
  CHECK(answers[0]["result"].dump() == "{}");
  CHECK(answers[1]["error"]["code"].integer() == -32600);
  CHECK(answers[2]["error"]["code"].integer() == -32601);
  CHECK(answers[3]["error"]["code"].integer() == -32600);
  CHECK(answers[4]["error"].exists());

  CHECK(verdict(client.post(batch({notification, notification}))) == "202");
  CHECK(verdict(client.post("[]")) == "400 -32600");
  CHECK(client.post(batch(std::vector(50, request("ping")))).size() == 50);
  CHECK(client.post(batch(std::vector(51, request("ping")))).error == "a batch must have 1 to 50 messages");
  for (const auto* version : {"2025-06-18", "2025-11-25", "2026-07-28"}) {
    CHECK(verdict(client.post(batch({request("ping")}), speaking(version))) == "400 -32600");
  }
}

TEST_CASE("each call of a batch is allowed or refused, and kept or undone, on its own") {
  TestServer server({.packs = linked_packs()});
  const auto writer = server.integration(R"({"name":"W","slug":"w","tools":["test_write_then"]})");
  const auto answers = writer.post(batch({write_note("a", "succeed", "1"), write_note("b", "fail", "2"),
                                          tool_call("test_notes", "{}", "3"), write_note("c", "succeed", "4")}));
  CHECK(answers.each("id") == "1 2 3 4");
  CHECK(answers[1]["result"]["isError"].boolean() == true);
  CHECK(answers[2]["error"]["code"].integer() == 403);
  server.restart();
  CHECK(server.client().call("test_notes")["items"].dump() == R"(["a","c"])");
}

TEST_CASE("once a batch's answers are over a mebibyte, its other calls are not run, and say so") {
  TestServer server({.packs = linked_packs()});
  server.network = [](const OutboundRequest&) {
    return OutboundReply{Delivery::answered, {200, {}, std::string(600'000, 'a')}};
  };
  const auto answers = server.client().post(batch({relay("x", "1"), relay("y", "2"), write_note("a", "succeed", "3")}));
  CHECK(answers.each("id") == "1 2 3");
  CHECK(answers[1]["result"].exists());
  CHECK(answers[2]["error"]["message"].text().value_or("").starts_with("not run"));
  CHECK(server.client().call("test_notes")["items"].dump() == R"(["x","answered","y","answered"])");
}

TEST_CASE("a batch goes on after its outside calls, on new instances, and repeats nothing") {
  TestServer server({.packs = linked_packs()});
  std::vector<std::string> sent;
  server.forgetful = true;
  server.network = [&](const OutboundRequest& outbound) {
    sent.push_back(outbound.url);
    return OutboundReply{Delivery::answered, {201, {}, "from " + outbound.url}};
  };
  // Large enough to arrive in a step of its own.
  const auto answers =
      server.client().post(batch({write_note("a", "succeed", "1"), relay("x", "2"), std::string(initialized),
                                  relay("y", "3"), write_note("b", "fail", "4"), write_note("c", "succeed", "5")}) +
                           std::string(70'000, ' '));
  CHECK(answers.each("id") == "1 2 3 4 5");
  CHECK(answers[1]["result"]["content"][0]["text"].text() == R"({"delivery":"answered","status":201,"body":"from x"})");
  CHECK(answers[2]["result"]["content"][0]["text"].text() == R"({"delivery":"answered","status":201,"body":"from y"})");
  CHECK(join(sent, " ") == "x y");
  CHECK(server.client().call("test_notes")["items"].dump() == R"(["a","x","answered","y","answered","c"])");
}

TEST_CASE("a key that is deleted during an outside call gets nothing more, but the outcome is recorded") {
  TestServer server({.packs = linked_packs()});
  const auto other = server.integration(R"({"name":"O","slug":"o","allTools":true})");
  server.network = [&](const OutboundRequest&) {
    CHECK(server.admin("delete_integration_key", R"({"id":1})").error == "");
    return OutboundReply{Delivery::unknown};
  };
  CHECK(server.client().post(batch({relay("x", "1"), write_note("a", "succeed", "2")})).response.status == 401);
  CHECK(other.call("test_notes")["items"].dump() == R"(["x","unknown"])");
}

TEST_CASE("a client that calls too fast is told how long to wait, in a batch too, and holds up no other") {
  TestServer server({.variables = {{"PORTICO_CALLS_PER_SECOND", "1"}}});
  const auto client = server.client();
  const auto answers = client.post(batch(std::vector(31, tool_call("get_accounts"))));
  CHECK(answers[29]["result"].exists());
  CHECK(answers[30]["error"]["code"].integer() == 429);

  const auto refused = client.post(tool_call("get_accounts"));
  CHECK(verdict(refused) == "429 429");
  CHECK(refused.response.header("retry-after") == "1");
  CHECK(verdict(client.post(request("tools/list"))) == "429 429");
  CHECK(server.integration(R"({"name":"O","slug":"o","allTools":true})").call("get_accounts").error == "");

  server.wait(std::chrono::seconds(1));
  CHECK(verdict(client.post(tool_call("get_accounts"))) == "200");
  CHECK(verdict(client.post(tool_call("get_accounts"))) == "429 429");
}

}  // namespace
}  // namespace portico::testing::rpc

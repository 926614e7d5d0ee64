#include <doctest/doctest.h>

#include "tests/worker/mcp/messages.hpp"
#include "worker/app/local.hpp"

namespace portico::testing::rpc {
namespace {

constexpr std::string_view all_versions = R"(["2024-11-05","2025-03-26","2025-06-18","2025-11-25","2026-07-28"])";

TEST_CASE("a client of each legacy revision opens, pings, lists and calls") {
  TestServer server;
  const auto client = server.client();
  for (const std::string version : {"2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25"}) {
    CAPTURE(version);
    const auto opened = client.post(initialize(version));
    CHECK(opened["result"]["protocolVersion"].text() == version);
    CHECK(opened["result"]["capabilities"].dump() == R"({"tools":{}})");
    CHECK(opened["result"]["serverInfo"]["name"].text() == "portico");
    CHECK(!opened.response.header("mcp-session-id"));
    CHECK(verdict(client.post(std::string(initialized), speaking(version))) == "202");
    CHECK(client.post(request("ping"), speaking(version))["result"].dump() == "{}");

    const auto listed = client.post(request("tools/list"), speaking(version));
    CHECK(listed["result"].size() == 1);
    CHECK(listed["result"]["tools"].size() >= 4);
    CHECK(client.post(tool_call("get_accounts"), speaking(version))["result"].dump() ==
          R"({"content":[{"text":"[]","type":"text"}]})");
    CHECK(verdict(client.post(request("prompts/list"), speaking(version))) == "200 -32601");
  }
}

TEST_CASE("a modern client discovers, lists and calls without opening") {
  TestServer server;
  const auto send = [client = server.client()](const std::string& method, std::string_view members = "") {
    return client.post(request(method, concat('{', members, meta(), '}')), modern_headers(method, "get_accounts"));
  };
  const auto discovered = send("server/discover");
  const auto listed = send("tools/list");
  const auto called = send("tools/call", R"("name":"get_accounts",)");
  const auto failed = send("tools/call", R"("name":"get_accounts","arguments":{"x":1},)");

  CHECK(discovered["result"]["supportedVersions"].dump() == all_versions);
  CHECK(discovered["result"]["capabilities"].dump() == R"({"tools":{}})");
  CHECK(called["result"]["content"][0]["text"].text() == "[]");
  CHECK(failed["result"]["isError"].boolean() == true);
  for (const auto result : {discovered["result"], listed["result"]}) {
    CHECK(result["ttlMs"].integer() == 60'000);
    CHECK(result["cacheScope"].text() == "private");
  }
  for (const auto result : {discovered["result"], listed["result"], called["result"], failed["result"]}) {
    CHECK(result["resultType"].text() == "complete");
    CHECK(result["_meta"]["io.modelcontextprotocol/serverInfo"]["name"].text() == "portico");
  }
  for (const auto* gone : {"initialize", "ping", "logging/setLevel", "prompts/list", "subscriptions/listen"}) {
    CHECK(verdict(send(gone)) == "404 -32601");
  }
}

TEST_CASE("each request chooses its own era") {
  TestServer server;
  const auto client = server.client();
  for (const auto* unknown : {"2026-07-28", "2030-01-01", ""}) {
    CHECK(client.post(initialize(unknown), speaking("2026-07-28"))["result"]["protocolVersion"].text() == "2025-11-25");
  }
  CHECK(client.post(request("ping", concat('{', meta("{}", "2025-11-25"), '}')))["result"].dump() == "{}");
  CHECK(verdict(client.post(request("server/discover"))) == "400 -32602");
  CHECK(verdict(client.post(request("tools/list"), speaking("2026-07-28"))) == "400 -32602");

  const auto refused = client.post(request("tools/list"), speaking("1999-01-01"));
  CHECK(verdict(refused) == "400 -32022");
  CHECK(refused["error"]["data"].dump() == concat(R"({"requested":"1999-01-01","supported":)", all_versions, '}'));
  CHECK(verdict(client.post(request("tools/list"), speaking("\xff\""))) == "400 -32022");
}

TEST_CASE("a modern request with several faults hears of them in order: _meta, headers, version, method") {
  TestServer server;
  const auto client = server.client();
  const auto future = request("nothing", concat('{', meta("{}", "2030-01-01"), '}'));
  CHECK(verdict(client.post(request("nothing", concat('{', meta("null", "2030-01-01"), '}')))) == "400 -32602");
  CHECK(verdict(client.post(future)) == "400 -32020");
  CHECK(verdict(client.post(future, modern_headers("nothing"))) == "400 -32020");
  CHECK(verdict(client.post(future, {{"mcp-protocol-version", "2030-01-01"}, {"mcp-method", "nothing"}})) ==
        "400 -32022");
  CHECK(verdict(client.post(request("nothing", concat('{', meta(), '}')), modern_headers("nothing"))) == "404 -32601");

  const auto call = request("tools/call", concat(R"({"name":"get_accounts",)", meta(), '}'));
  for (const auto* name : {"get_accounts", " get_accounts\t", "=?base64?Z2V0X2FjY291bnRz?="}) {
    CHECK(verdict(client.post(call, modern_headers("tools/call", name))) == "200");
  }
  for (const auto* name : {"", "GET_ACCOUNTS", "get_categories", "=?base64?!?=", "=?base64?="}) {
    CHECK(verdict(client.post(call, modern_headers("tools/call", name))) == "400 -32020");
  }
  CHECK(verdict(client.post(call, modern_headers("Tools/Call", "get_accounts"))) == "400 -32020");
  CHECK(verdict(client.post(std::string(initialized), speaking("2026-07-28"))) == "202");
}

TEST_CASE("ids come back unchanged, and a broken message is told apart from a broken call") {
  TestServer server;
  const auto client = server.client();
  for (const auto* id : {"0", "-7", "9007199254740993", R"("")", R"("a\"ü")"}) {
    CHECK(client.post(request("ping", "{}", id))["id"].dump() == id);
    CHECK(client.post(request("nothing", "{}", id))["id"].dump() == id);
  }
  for (const auto* id : {"null", "1.5", "true", "{}"}) {
    CHECK(verdict(client.post(request("ping", "{}", id))) == "400 -32600");
  }
  for (const auto* text : {"", "{", "{}{}", "\"\xff\""}) CHECK(verdict(client.post(text)) == "400 -32700");
  for (const auto* text : {"7", "{}", R"({"jsonrpc":"1.0","id":1,"method":"ping"})", R"({"jsonrpc":"2.0","id":1})"}) {
    CHECK(verdict(client.post(text)) == "400 -32600");
  }
  for (const auto& text : {tool_call("no_such_tool"), tool_call("create_integration"), tool_call("get_accounts", "[]"),
                           request("tools/call"), request("tools/list", R"({"cursor":"2"})"), request("ping", "[]")}) {
    CHECK_MESSAGE(verdict(client.post(text)) == "200 -32602", text);
  }
}

TEST_CASE("a foreign page is refused before its key is looked at, and a stranger before the body") {
  TestServer server;
  const auto client = server.client();
  const Client stranger{&server, client.path, "mcp-wrong"};
  CHECK(stranger.post("{", {{"origin", "https://elsewhere.example"}}).response.status == 403);
  CHECK(stranger.post("{").response.status == 401);
  for (const auto* origin : {"https://portico.example", "https://claude.ai", "https://chatgpt.com"}) {
    CHECK(client.post(request("ping"), {{"origin", origin}}).response.header("access-control-allow-origin") == origin);
  }
  CHECK(client.post(request("ping"), {{"origin", "null"}}).response.status == 403);
  CHECK(client.post(request("ping") + std::string(1024UZ * 1024, ' ')).response.status == 413);
  CHECK(verdict(client.post(request("ping") + std::string(1000UZ * 1024, ' '))) == "200");
}

TEST_CASE("Mina switches on structuredContent, and clients that know it get an object beside the same text") {
  TestServer server;
  const auto client = server.integration(R"({"name":"A","slug":"a","allTools":true,"structuredContent":true})");
  const auto one = tool_call("get_categories", R"({"categoryId":2})");
  const auto found = client.post(one, speaking("2025-06-18"));
  CHECK(found["result"]["structuredContent"]["name"].text() == "Sales");
  CHECK(found["result"]["structuredContent"].dump() == client.call("get_categories", R"({"categoryId":2})").dump());
  CHECK(client.post(tool_call("get_accounts"), speaking("2025-11-25"))["result"]["structuredContent"].dump() ==
        R"({"items":[]})");

  const auto failing = tool_call("get_categories", R"({"categoryId":999})");
  for (const auto& plain : {client.post(one, speaking("2025-03-26")), client.post(failing, speaking("2025-11-25")),
                            server.client().post(one, speaking("2025-11-25"))}) {
    CHECK(plain["result"]["content"].size() == 1);
    CHECK(!plain["result"]["structuredContent"].exists());
  }
}

TEST_CASE("over stdio, initialize fixes the version, modern requests need no headers, and each line is checked anew") {
  TestServer server;
  StdioSession session(server.app(), server.client().key, "");
  const auto say = [&](std::string_view line) { return json(session.answer(line).value_or("null")); };
  const auto batch = concat('[', request("ping"), ']');

  CHECK(say(batch).size() == 1);
  CHECK(say(initialize("2025-11-25"))["result"]["protocolVersion"].text() == "2025-11-25");
  CHECK(say(batch)["error"]["code"].integer() == -32600);
  CHECK(!session.answer(initialized));
  CHECK(!session.answer(" \r"));
  CHECK(say("{")["error"]["code"].integer() == -32700);
  CHECK(say(request("tools/call", concat(R"({"name":"get_accounts",)", meta(), '}')))["result"]["resultType"].text() ==
        "complete");
  CHECK(!session.answer(tool_call("get_accounts", R"({"accountId":"a\nb"})")).value_or("\n").contains('\n'));

  CHECK(server.admin("delete_integration_key", R"({"id":1})").error == "");
  const auto refused = say(tool_call("get_accounts", "{}", "9"));
  CHECK(refused["id"].integer() == 9);
  CHECK(refused["error"]["code"].integer() == 401);
  CHECK(!session.answer(initialized));
}

}  // namespace
}  // namespace portico::testing::rpc

#include <random>

#include <doctest/doctest.h>

#include "shared/text/replace.hpp"
#include "tests/support/people.hpp"
#include "tests/worker/api/shop.hpp"

namespace portico::testing {
namespace {

TEST_CASE("Mina uploads her shop's document: reads are ticked, and no integration offers them unasked") {
  Shop shop;
  const auto api = shop.imported["api"];
  CHECK(text(api["name"]) == "Shop");
  CHECK(text(api["baseUrl"]) == "https://shop.example/v1");
  CHECK(concat(api["operations"].dump(), ' ', api["usable"].dump(), ' ', api["ticked"].dump()) == "10 9 4");
  // The banking tool keeps its name.
  CHECK(shop.admin("list_api_operations", R"("ticked":true)").each("toolName") ==
        "shop_get_accounts get_map list_orders get_order");
  CHECK(shop.admin("list_api_operations", R"("usable":false)").each("reason") ==
        "its body is a file or multipart data, not JSON, a form or text");
  CHECK(shop.admin("list_api_operations", R"("query":"ORDERS id")").each("effect") == "read write delete");
  const auto page = shop.admin("list_api_operations", R"("tag":"orders","limit":1,"offset":1)");
  CHECK(page.each("operation") == "POST /orders");
  CHECK(page["total"].dump() == "2");

  const auto all_banking_tools = shop.server.client("banking");
  CHECK(!all_banking_tools.tools().contains("list_orders"));
  CHECK(reason(all_banking_tools.call("list_orders")) == "list_orders is not among this integration's tools");
  CHECK(shop.server.client("projects").call("list_orders").error.starts_with("unknown tool"));
  CHECK(shop.server.admin("create_integration", R"({"name":"S","slug":"s","tools":["create_order"]})").error ==
        R"(tools: "create_order" is not a tool that an integration can offer)");

  const auto agent = shop.server.integration(R"({"name":"S","slug":"s","tools":["get_order","get_accounts"]})");
  shop.server.restart();
  CHECK(agent.tools() == "get_accounts get_order");
  CHECK(shop.server.admin("describe_tools").each("name").ends_with("list_orders get_order"));

  Person jonas(shop.server, "jonas");
  CHECK(!jonas.browser.post("describe_tools").each("name").contains("list_orders"));
  const auto explained = jonas.browser.post("explain_access", R"({"path":"/i/banking/mcp"})").each("name");
  CHECK((explained.contains("get_accounts") && !explained.contains("list_orders")));
}

TEST_CASE("a second document shows what changed, and changes no tool until Mina ticks it again") {
  Shop shop;
  const auto agent = shop.server.integration(R"({"name":"S","slug":"s","tools":["list_orders","get_map"]})");
  auto next = replace_all(Shop::document, "name: state,", "name: status,");
  next = replace_all(replace_all(next, "/maps/", "/charts/"), "{type: string, pattern", "{minLength: 3, pattern");
  const auto again = shop.import(replace_all(next, "shop.example", "elsewhere.example"));
  CHECK(concat(again["added"].dump(), ' ', again["changed"].dump(), ' ', again["removed"].dump()) == "1 2 1");
  CHECK(text(again["api"]["baseUrl"]) == "https://shop.example/v1");
  CHECK(shop.admin("list_api_operations", R"("change":"added")").each("ticked") == "false");
  CHECK(shop.admin("list_api_operations", R"("change":"changed")").each("operation") == "GET /orders POST /orders");
  CHECK(shop.admin("list_api_operations", R"("outdated":true)").each("toolName") == "list_orders get_map");
  CHECK(shop.sent_by(agent, "list_orders", R"({"state":["paid"]})") == "GET /orders?state=paid");

  CHECK(shop.admin("pick_api_operations", R"("operations":["GET /orders"])").each("outdated") == "false");
  CHECK(shop.sent_by(agent, "list_orders", R"({"status":["paid"]})") == "GET /orders?status=paid");
  CHECK(shop.admin("pick_api_operations", R"("operations":["GET /maps/{at}/tiles{size}"])")
            .error.ends_with("the document no longer has it"));
}

TEST_CASE("integrations follow a renamed tool, and never inherit a freed name") {
  Shop shop;
  const auto agent = shop.server.integration(R"({"name":"S","slug":"s","tools":["list_orders","get_order"]})");
  CHECK(shop.change("GET /orders", R"("toolName":"get_accounts")").error ==
        "toolName: there is a tool get_accounts already");
  CHECK(shop.change("GET /orders", R"("toolName":"find_orders")").error == "");
  CHECK(shop.change("GET /orders/{id}", R"("ticked":false)").error == "");
  CHECK(shop.change("DELETE /orders/{id}", R"("toolName":"get_order","ticked":true)").error == "");
  CHECK(agent.tools() == "find_orders");

  CHECK(shop.server.admin("delete_api", R"({"id":1})").error == "");
  CHECK(agent.tools() == "");
  for (const auto& [key, row] : shop.server.host.rows) CHECK((!key.starts_with("api/") || key == "api/index"));
}

TEST_CASE("operations whose names come out the same each get a tool of their own") {
  OpenShop shop(
      with_paths("/a: {get: {operationId: getIt}}, /b: {get: {operationId: get-it}}, /c: {get: {operationId: GetIt}}"));
  CHECK(shop.agent.tools() == "get_it api_get_it api_get_it_2");
  CHECK(shop.sent("api_get_it", "{}") == "GET /b");
}

TEST_CASE("an origin that Mina gave first gets the document's base path") {
  TestServer server;
  server.admin("create_api", R"({"name":"Staging","baseUrl":"https://staging.example/"})");
  const auto imported = server.admin("import_api_document?apiId=1&tickReads=false", std::string(Shop::document));
  CHECK(text(imported["api"]["baseUrl"]) == "https://staging.example/v1");
  CHECK(imported["api"]["ticked"].dump() == "0");
}

TEST_CASE("what is no usable document is refused with its cause, and nothing is lost") {
  Shop shop;
  const auto refusal = [&shop](std::string_view document) { return shop.import(document).error; };
  CHECK(refusal("") == "the document is empty");
  CHECK(refusal("<html>") == "this is no OpenAPI document: it lacks the member openapi");
  CHECK(refusal(R"({"swagger":"2.0"})") == "this is a Swagger 2.0 document; convert it to OpenAPI 3.0 or 3.1");
  CHECK(refusal(R"({"openapi":"4.0.0"})") == R"(openapi: must be 3.0 or 3.1, not "4.0.0")");
  CHECK(refusal(R"({"openapi":"3.1.0","paths":[]})") == "the document has no operations under paths");
  CHECK(refusal(R"({"openapi":"3.1.0",})") == "invalid JSON at byte 20");
  CHECK(refusal("{\"openapi\":\"\xFF\"}") == "the document is not in UTF-8");
  CHECK(refusal(R"({"a":)" + std::string(5000, '[')) == "the document is nested over 200 levels deep");
  CHECK(refusal("a: " + std::string(5000, '[')).ends_with("it is nested over 200 levels deep"));
  CHECK(refusal("a: 1\n b: 2").starts_with("invalid YAML in line 2: "));
  CHECK(refusal("a: &a [*a]") == R"(invalid YAML in line 1: the alias "a" has no anchor before it)");
  CHECK(refusal("a: " + std::string(1'200'000, 'x')) == "the document has a text of over 1 MiB");

  std::string doubling = "a0: &a0 text\n";
  for (int level = 1; level < 60; ++level) {
    doubling += concat('a', level, ": &a", level, " [*a", level - 1, ", *a", level - 1, "]\n");
  }
  CHECK(refusal(doubling).ends_with("with its aliases written out, the document has over 12 MiB"));
  CHECK(shop.admin("list_api_operations", R"("ticked":true)")["total"].dump() == "4");
}

TEST_CASE("an operation that cannot be a tool says why") {
  Shop shop(R"(
openapi: 3.1.0
paths:
  /a: {get: {parameters: [{$ref: 'https://example.com/common.yaml#/id'}]}}
  /b: {get: {parameters: [{$ref: '#/components/parameters/lost'}]}}
  /c: {get: {parameters: [{$ref: '#/paths/~1c/get/parameters/0'}]}}
  /d: {get: {parameters: [{name: Host, in: header, required: true}]}}
  /e: {get: {servers: [{url: 'https://files.example'}]}}
  /f/../admin: {get: {}}
  /g/{id}: {get: {}}
  /h: {get: {responses: {200: {content: {application/pdf: {}}}}}}
)");
  const auto listed = shop.admin("list_api_operations");
  const std::string_view causes[]{"bundle the document",      "which the document lacks", "run in a circle",
                                  "no argument may set",      "a server of its own",      "a dot segment",
                                  "not among its parameters", "answers with a file"};
  for (std::size_t i = 0; i < std::size(causes); ++i) {
    CHECK_MESSAGE(text(listed["items"][i]["reason"]).contains(causes[i]), listed["items"][i].dump());
  }
}

TEST_CASE("a damaged document is imported or refused, and never stops the server") {
  Shop shop;
  std::minstd_rand dice(8);
  constexpr std::string_view intruders[]{
      "null", "[]", "{}", "7", "''", "*texts", "{$ref: '#/components/schemas/Order'}"};
  int imported = 0;
  for (int round = 0; round < 40; ++round) {
    std::string damaged(Shop::document);
    const auto start = damaged.find(": ", dice() % (damaged.size() - 100)) + 2;
    auto end = start;
    for (int depth = 0; depth > 0 || !std::string_view(",}]\n").contains(damaged[end]); ++end) {
      depth +=
          (damaged[end] == '{' || damaged[end] == '[' ? 1 : 0) - (damaged[end] == '}' || damaged[end] == ']' ? 1 : 0);
    }
    const auto answer = shop.import(damaged.replace(start, end - start, intruders[dice() % std::size(intruders)]));
    CHECK(answer.response.status < 500);
    imported += answer.error.empty() ? 1 : 0;
  }
  CHECK(imported > 20);
}

}  // namespace
}  // namespace portico::testing

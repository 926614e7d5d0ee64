#include <doctest/doctest.h>

#include "tests/support/people.hpp"
#include "tests/worker/api/shop.hpp"

namespace portico::testing {
namespace {

TEST_CASE_FIXTURE(OpenShop, "arguments travel in the styles that the document prescribes") {
  CHECK(sent("list_orders", R"({"state":["a b","c&d"],"ids":["1","2,3"],"page_size":5})") ==
        "GET /orders?state=a%20b&state=c%26d&ids=1,2%2C3&page%5Bsize%5D=5");
  CHECK(sent("list_orders", R"({"words":["a","b"],"colours":["r","g"],"where":{"a":1}})") ==
        "GET /orders?words=a%20b&colours=r%7Cg&where=%7B%22a%22%3A1%7D");
  CHECK(sent("list_orders", R"({"filter":{"city":"Köln"},"extra":{"x":true},"x_trace":"t-1"})") ==
        "GET /orders?filter%5Bcity%5D=K%C3%B6ln&x=true");
  CHECK(header("x-trace") == "t-1");
  CHECK(sent("get_map", R"({"at":{"x":1,"y":2},"size":[3,4]})") == "GET /maps/;x=1;y=2/tiles.3,4");
  CHECK(sent("refund", R"({"reason":"a=b","lines":["1","2"],"meta":{"k":"v"}})") ==
        "POST /refunds lines=1&lines=2&meta%5Bk%5D=v&reason=a%3Db");
  CHECK(header("content-type") == "application/x-www-form-urlencoded");
  CHECK(sent("create_order", R"({"lines":[{"sku":"123","count":"2"}]})") ==
        R"(POST /orders {"lines":[{"count":2,"sku":"123"}]})");
  CHECK(sent("update_order", R"({"id":"7","body_id":"8","note":null})") == R"(PATCH /orders/7 {"id":"8"})");
  CHECK(sent("update_order", R"({"id":"7","set_to_null":["note"]})") == R"(PATCH /orders/7 {"note":null})");
  CHECK(header("content-type") == "application/merge-patch+json");

  CHECK(sent("list_orders", R"({"page_size":51})") == "page_size: must be at most 50");
  CHECK(sent("list_orders", R"({"page_size":0})") == "page_size: must be at least 1");
  CHECK(sent("create_order", R"({"lines":[{"sku":"123"},{}]})") == "lines[1]: must have sku");
}

TEST_CASE_FIXTURE(OpenShop, "no argument leaves its path segment, or adds a header or a field") {
  for (const std::string_view id : {"", ".", "..", "../admin", "a/b", "a\\\\b", "//other.example"}) {
    CHECK(sent("get_order", concat(R"({"id":")", id, R"("})")).starts_with("id: must be one segment of a path"));
  }
  CHECK(sent("get_order", R"({"id":"%2e%2e?a#b@c {id}"})") == "GET /orders/%252e%252e%3Fa%23b%40c%20%7Bid%7D");
  CHECK(sent("list_orders", R"({"x_trace":"a\r\nx-admin: 1"})") ==
        "x_trace: must be one short line of ASCII characters");
  CHECK(sent("list_orders", R"({"x_forwarded_host":"a"})").ends_with("is not an argument of this tool"));
  CHECK(sent("list_orders", R"({"authorization":"a"})").ends_with("is not an argument of this tool"));
  CHECK(sent("list_orders", R"({"extra":{"_method":"DELETE"}})") == R"(extra: must not have a member "_method")");
  CHECK(sent("list_orders", R"({"extra":{".method":"DELETE"}})") == R"(extra: must not have a member ".method")");
  CHECK(sent("put_settings", R"({"customer_id":1,"body":{"_method":"DELETE"}})").starts_with("body: must not have"));
  CHECK(sent("list_orders", R"({"extra":{"page":1}})") == R"(extra: must not have a member "page")");
  CHECK(sent("list_orders", R"({"extra":{"method":"card"}})") == "GET /orders?method=card");
  CHECK(sent("list_orders", R"({"filter":{"a][b":1}})").ends_with("must not be empty or have brackets"));
  CHECK(sent("list_orders", concat(R"({"extra":{")", std::string(301, 'a'), R"(":[1,2]}})"))
            .starts_with("extra: must make at most"));

  change("GET /orders/{id}", R"("allowSlashes":true)");
  CHECK(sent("get_order", R"({"id":"2027/1"})") == "GET /orders/2027%2F1");
  CHECK(sent("get_order", R"({"id":"a/../b"})").starts_with("id: must be one segment of a path"));
}

TEST_CASE("a path argument cannot lead to another operation, which the owner may have left out") {
  OpenShop shop(with_paths(R"(
    '/users/{id}': {get: {operationId: showUser, parameters: &id [{name: id, in: path, schema: {type: string}}]}},
    '/users/{id}/notes': {get: {operationId: getNotes, parameters: *id}},
    '/users/find/{id}': {get: {operationId: findUser, parameters: *id}},
    /users/export: {get: {}}, /users/import: {post: {}})"));
  CHECK(shop.sent("show_user", R"({"id":"Export"})") ==
        "the arguments must not make the path of another operation, GET /users/export");
  CHECK(shop.sent("get_notes", R"({"id":"find"})").ends_with("another operation, GET /users/find/{id}"));
  CHECK(shop.sent("show_user", R"({"id":"import"})") == "GET /users/import");
  CHECK(shop.sent("find_user", R"({"id":"notes"})") == "GET /users/find/notes");
  shop.change("GET /users/{id}", R"("pins":[{"argument":"id","value":"export"}])");
  CHECK(shop.sent("show_user", "{}") == "GET /users/export");
}

TEST_CASE_FIXTURE(OpenShop, "an answer that repeats the credential, however escaped, does not pass it on") {
  const auto echoed = [this](std::string_view credential, std::string body) {
    CHECK(admin("set_api_credential", credential).error == "");
    replies.push_back(answered(401, std::move(body)));
    const auto error = agent.call("refund").error;
    return error.substr(error.rfind(": ") + 2);
  };
  CHECK(echoed(R"("kind":"bearer","secret":"ab/cd+ef=")",
               R"(ab\/cd\u002Bef\u003d ab%2Fcd%2Bef%3D ab&#x2F;cd&#43;ef=)") == "[secret] [secret] [secret]");
  CHECK(echoed(R"("kind":"header","headerName":"X-Key","secret":"Token sesame")", "bad sesame") == "bad [secret]");
  CHECK(echoed(R"("kind":"basic","username":"key-as-user")", "no key-as-user") == "no [secret]");
  CHECK(header("authorization") == "Basic a2V5LWFzLXVzZXI6");
  for (const auto& [key, row] : server.host.rows) CHECK(!row.contains("key-as-user"));
  // The token is dropped as soon as it is refused.
  replies = {answered(200, R"({"access_token":"short-lived"})")};
  CHECK(echoed(R"("kind":"client_credentials","username":"u","secret":"s","tokenUrl":"https://id.example")",
               "expired short-lived") == "expired [secret]");

  admin("set_api_credential", R"("kind":"bearer","secret":"the-old-key")");
  server.network = [this](const OutboundRequest& request) {
    admin("set_api_credential", R"("kind":"none")");
    return answered(200, concat(R"(["the-old-key",")", *find_value(request.headers, "portico-caller"), R"("])"));
  };
  CHECK(agent.call("list_orders").dump() == R"(["[secret]","[secret]"])");
}

TEST_CASE_FIXTURE(OpenShop, "the stored credential goes to the API, and to nobody else") {
  const auto sign_in = [this](std::string_view credential) {
    const auto saved = admin("set_api_credential", credential);
    CHECK(!saved.response.body.contains("open-sesame"));
    sent("list_orders", R"({"x_trace":"mine"})");
    return saved.error;
  };
  sign_in(R"("kind":"basic","username":"mina","secret":"open-sesame")");
  CHECK(header("authorization") == "Basic bWluYTpvcGVuLXNlc2FtZQ==");
  sign_in(R"("kind":"header","headerName":"X-Trace","secret":"Token open-sesame")");
  CHECK(header("x-trace") == "Token open-sesame");
  CHECK(sign_in(R"("kind":"header","headerName":"Host","secret":"a")").starts_with("headerName: must"));
  sign_in(R"("kind":"bearer","secret":"open-sesame")");
  CHECK(header("authorization") == "Bearer open-sesame");
  for (const auto& [key, row] : server.host.rows) CHECK(!row.contains("open-sesame"));

  replies = {answered(400, "bad header: Bearer open-sesame"), answered(401, "")};
  CHECK(agent.call("list_orders").error == "Shop answered HTTP 400. It said: bad header: Bearer [secret]");
  const auto probe = admin("test_api_connection", R"("path":"/me")");
  CHECK(concat(probe["ok"].dump(), ' ', probe["status"].dump(), ' ', received.back().url) ==
        "false 401 https://shop.example/v1/me");
  CHECK(admin("test_api_connection")["ok"].dump() == "true");

  server.admin("update_api", R"({"id":1,"baseUrl":"https://other.example"})");
  CHECK(sent("list_orders", "{}") == "GET https://other.example/orders");
  CHECK(header("authorization") == "");
}

TEST_CASE_FIXTURE(OpenShop, "a token from client credentials is kept until it ends; only a read is sent again") {
  server.forgetful = true;
  admin("set_api_credential", R"("kind":"client_credentials","username":"portico","secret":"s",
                                 "tokenUrl":"https://id.example/token","scope":"a b")");
  const auto token = [](std::string_view text) {
    return answered(200, concat(R"({"expires_in":600,"access_token":")", text, R"("})"));
  };
  const auto requests_for = [this](std::string_view tool, std::vector<OutboundReply> given) {
    replies = std::move(given);
    sent(tool, "{}");
    return concat(received.size(), ' ', header("authorization"));
  };
  CHECK(requests_for("list_orders", {token("one")}) == "2 Bearer one");
  CHECK(received.front().body == "grant_type=client_credentials&scope=a%20b");
  CHECK(requests_for("list_orders", {}) == "1 Bearer one");
  CHECK(requests_for("list_orders", {answered(401, ""), token("two"), answered(401, "")}) == "3 Bearer two");
  CHECK(requests_for("refund", {token("three")}) == "2 Bearer three");
  CHECK(requests_for("refund", {answered(401, "")}) == "1 Bearer three");
  CHECK(requests_for("refund", {token("four")}) == "2 Bearer four");
  server.wait(std::chrono::minutes(10));
  replies = {answered(400, "{}")};
  CHECK(agent.call("refund").error == "the token endpoint of Shop answered HTTP 400");
}

TEST_CASE_FIXTURE(OpenShop, "answers and failures come back as results that a model can act on") {
  const auto result = [this](std::string_view tool, OutboundReply reply) {
    replies = {std::move(reply)};
    received.clear();
    const auto answer =
        agent.post(concat(R"({"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":")", tool, R"("}})"));
    CHECK(received.size() == 1);
    return concat(answer["result"]["isError"].exists() ? "! " : "", text(answer["result"]["content"][0]["text"]));
  };
  CHECK(result("list_orders", answered(200, "{\"z\": 12345678901234567890.10,\n \"a\": \"\\\\\", \"b\": \"x y\"}")) ==
        R"({"z":12345678901234567890.10,"a":"\\","b":"x y"})");
  CHECK(result("list_orders", answered(200, "a,b", {{"content-type", "text/csv"}})) ==
        R"({"status":200,"text":"a,b"})");
  CHECK(result("refund", answered(204, "")) == R"({"status":204})");
  CHECK(result("list_orders", answered(403, R"({"error":"no"})")) ==
        R"(! Shop answered HTTP 403. It said: {"error":"no"})");
  CHECK(result("list_orders", answered(302, "")) == "! Shop answered HTTP 302, a redirect, which is not followed");
  CHECK(result("list_orders", answered(429, "", {{"retry-after", "7"}})) ==
        "! Shop answered HTTP 429, and asks to wait 7 s");
  CHECK(result("refund", {Delivery::unknown, {}, "no answer within 15000 ms"}) ==
        "! Shop did not answer: no answer within 15000 ms. The change may have been made, and was not sent again: "
        "check before repeating it");
  CHECK(server.admin("list_api_writes").each("status") == "null 204");
}

TEST_CASE_FIXTURE(OpenShop, "a write's outcome is recorded even if its caller is shut out meanwhile") {
  server.network = [this](const OutboundRequest&) {
    server.admin("delete_integration_key", R"({"id":2})");
    return answered(201, "{}");
  };
  CHECK(agent.call("refund").response.status == 401);
  CHECK(server.admin("list_api_writes").each("status") == "201");
}

}  // namespace
}  // namespace portico::testing

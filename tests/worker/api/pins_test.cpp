#include <doctest/doctest.h>

#include "tests/support/oauth_flow.hpp"
#include "tests/worker/api/shop.hpp"

namespace portico::testing {
namespace {

TEST_CASE_FIXTURE(OpenShop, "a pinned argument is not shown, and cannot be overridden anywhere in the request") {
  const std::string_view to_42 = R"("pins":[{"argument":"customer_id","value":42}])";
  CHECK(!change("GET /orders", to_42)["inputSchema"]["properties"]["customer_id"].exists());
  CHECK(sent("list_orders", "{}") == "GET /orders?customer_id=42");
  CHECK(sent("list_orders", R"({"customer_id":1})") == "customer_id: is set by the owner of this tool; leave it out");
  CHECK(sent("list_orders", R"({"extra":{"CustomerId":1}})").starts_with("extra.CustomerId: is set by the owner"));

  change("PUT /customers/{customer_id}/settings", to_42);
  CHECK(sent("put_settings", R"({"body":{"theme":"dark"}})") == R"(PUT /customers/42/settings {"theme":"dark"})");
  CHECK(sent("put_settings", R"({"body":{"customerId":1}})").starts_with("body.customerId: is set by the owner"));
  change("PATCH /orders/{id}", R"("pins":[{"argument":"id","value":"7"}])");
  CHECK(sent("update_order", R"({"body_id":"8"})").starts_with("body_id: is set by the owner"));

  CHECK(change("GET /orders", R"("pins":[{"argument":"customer_id","value":0}])").error ==
        "pins: customer_id: must be at least 1 (in GET /orders)");
  CHECK(change("GET /orders", R"("pins":[{"argument":"customer","value":1}])")
            .error.starts_with("pins: there is no argument"));
  CHECK(sent("list_orders", "{}") == "GET /orders?customer_id=42");
}

TEST_CASE_FIXTURE(OpenShop, "Jonas orders in his own name only, and with the rights and scopes that he has") {
  const auto pinned = change("POST /orders", R"("pins":[{"argument":"customer.email","to":"callerEmail"},
                                                        {"argument":"lines.warehouse","value":"3"}])");
  CHECK(pinned["inputSchema"]["properties"]["customer"]["properties"].dump() == R"({"name":{"type":"string"}})");
  Person jonas(server, "jonas", R"(["api:read","api:write"])");
  const auto assistant = oauth_token(jonas.browser, "/i/shop/mcp");
  CHECK(sent_by(assistant, "create_order", R"({"lines":[{"sku":"123"}]})") ==
        concat(R"(POST /orders {"customer":{"email":")", jonas.email, R"("},"lines":[{"sku":"123","warehouse":3}]})"));
  for (const auto& [name, value] : received.back().headers) CHECK(!value.contains(assistant.key));
  CHECK(sent_by(assistant, "create_order", R"({"lines":[],"customer":{"EMail":"x"}})")
            .starts_with("customer.EMail: is set by the owner"));
  CHECK(sent_by(assistant, "create_order", R"({"lines":[{"sku":"123","warehouse":1}]})")
            .starts_with("lines[0].warehouse: is set by the owner"));
  CHECK(reason(agent.call("create_order", R"({"lines":[]})")).ends_with("this key stands for none; connect by OAuth"));

  CHECK(reason(assistant.call("delete_order", R"({"id":"1"})")) == "delete_order needs the right api:delete");
  const auto reader = oauth_token(jonas.browser, "/i/shop/mcp", "api:read");
  CHECK(reader.call("refund").response.status == 403);
  change("POST /refunds", R"("effect":"read")");
  CHECK(reader.call("refund").error == "");
  CHECK(jonas.browser.post("list_apis").response.status == 403);
}

// One operation that takes a customer in many places.
struct Search : OpenShop {
  Search()
      : OpenShop(with_paths(R"(/search: {post: {operationId: find,
    parameters: [
      {name: customer_id, in: query, schema: {type: integer}},
      {name: "customer_id[ne]", in: query, schema: {type: integer}},
      {name: "filter[shop]", in: query, schema: {type: string}},
      {name: filter, in: query, style: deepObject, schema: {properties: {shop: {type: string}, city: {type: string}}}},
      {name: scope, in: query, schema: {properties: {team: {type: string}}}},
      {name: pairs, in: query, explode: false, schema: {properties: {owner: {type: string}, tag: {type: string}}}},
      {name: extra, in: query, schema: {type: object}}],
    requestBody: {content: {application/json: {schema: {additionalProperties: true, properties: {
      customer_id: {type: integer}, customer: {properties: {id: {type: integer}, name: {type: string}}}}}}}}}})")) {}

  void pin(std::string_view argument) {
    CHECK(change("POST /search", concat(R"("pins":[{"value":"42","argument":")", argument, R"("}])")).error == "");
  }
  bool refuses(std::string_view arguments) { return sent("find", arguments).contains(": is set by the owner"); }
};

TEST_CASE_FIXTURE(Search, "a pin closes its namesakes in other spellings, places and members") {
  for (const std::string_view argument : {"customer_id", "body.customer_id", "body.customer.id"}) {
    pin(argument);
    for (const std::string_view arguments :
         {R"({"customer_id":1})", R"({"extra":{"customer-id":1}})", R"({"extra":{"customer.id":1}})",
          R"({"body":{"customer_id":1}})", R"({"body":{"CUSTOMERID":null}})", R"({"body":{"customer":{"id":1}}})",
          R"({"body":{"cu\u017Ftomer_id":1}})", R"({"body":"{\"customer_\u0131d\":1}"})"}) {
      CHECK_MESSAGE(refuses(arguments), argument, " ", arguments);
    }
  }
  pin("customer_id");
  CHECK(refuses(R"({"customer_id_ne":1})"));
  CHECK(sent("find", R"({"body":{"customer":{"name":"A"}}})") ==
        R"(POST /search?customer_id=42 {"customer":{"name":"A"}})");
}

TEST_CASE_FIXTURE(Search, "a pin inside a parameter holds however the parameter is written out") {
  for (const std::string_view argument : {"filter.shop", "filter_shop"}) {
    pin(argument);
    for (const std::string_view arguments : {R"({"filter":{"shop":"1"}})", R"({"filter_shop":"1"})",
                                             R"({"extra":{"filter.shop":1}})", R"({"extra":{"filter":1}})"}) {
      CHECK_MESSAGE(refuses(arguments), argument, " ", arguments);
    }
    CHECK(sent("find", "{}") == "POST /search?filter%5Bshop%5D=42");
  }
  pin("scope.team");
  CHECK(refuses(R"({"extra":{"team":1}})"));
  CHECK(refuses(R"({"body":{"team":1}})"));
  CHECK(sent("find", "{}") == "POST /search?team=42");
  pin("pairs.owner");
  CHECK(sent("find", R"({"pairs":{"tag":"a"}})") == "POST /search?pairs=owner,42,tag,a");
  CHECK(sent("find", R"({"pairs":{"tag":"a,owner,1"}})") ==
        R"(pairs: its parts must not hold ",", which separates them)");

  change("POST /search", R"("pins":[{"argument":"scope","value":"{\"team\":\"42\"}"}])");
  CHECK(sent("find", R"({"extra":{"Team":1}})") == R"(extra: must not have a member "Team")");
}

TEST_CASE("a namesake is filled in where the API requires it, and keeps a pin of its own") {
  OpenShop shop(with_paths(R"('/shops/{id}': {put: {operationId: save,
    parameters: [{name: id, in: path, schema: {type: integer}}],
    requestBody: {content: {application/json: {schema: {required: [id], properties: {id: {type: string}}}}}}}})"));
  shop.change("PUT /shops/{id}", R"("pins":[{"argument":"id","value":7}])");
  CHECK(shop.sent("save", "{}") == R"(PUT /shops/7 {"id":"7"})");
  shop.change("PUT /shops/{id}", R"("pins":[{"argument":"id","value":7},{"argument":"body_id","value":"b"}])");
  CHECK(shop.sent("save", "{}") == R"(PUT /shops/7 {"id":"b"})");
}

}  // namespace
}  // namespace portico::testing

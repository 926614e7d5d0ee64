#include <doctest/doctest.h>

#include "shared/text/ascii.hpp"
#include "tests/support/people.hpp"
#include "tests/worker/api/shop.hpp"

namespace portico::testing {
namespace {

struct Things : OpenShop {
  explicit Things(std::string_view schema, std::string_view components = "{}")
      : OpenShop(with_body(schema, components)) {}

  std::string add(std::string_view arguments) { return sent("add", arguments); }
  std::string shown(std::string_view argument) {
    return admin("get_api_operation", R"("operation":"POST /things")")["inputSchema"]["properties"][argument].dump();
  }
};

TEST_CASE("clients are shown one type for each property, and the rest in words") {
  Things things(R"({properties: {
      size: {type: integer, enum: [1, 2], default: 1},
      price: {type: [number, 'null'], exclusiveMinimum: 0},
      owner: {oneOf: [{type: 'null'}, {type: string}, {type: integer}]},
      kind: {anyOf: [{const: a}, {const: b}]},
      code: {type: string, enum: [1, no]},
      tags: {type: array}}})");
  CHECK(things.shown("size") == R"({"description":"One of 1, 2. Default: 1.","type":"integer"})");
  CHECK(things.shown("price") == R"({"description":"Above the minimum.","minimum":0,"type":"number"})");
  CHECK(things.shown("owner") == R"({"description":"Also takes: integer.","type":"string"})");
  CHECK(things.shown("kind") == R"({"enum":["a","b"],"type":"string"})");
  CHECK(things.shown("code") == R"({"enum":["1","no"],"type":"string"})");
  CHECK(things.shown("tags") == R"({"items":{"description":"Any JSON value.","type":"string"},"type":"array"})");

  CHECK(things.add(R"({"owner":7,"tags":[1,{"a":2}]})") == R"(POST /things {"owner":7,"tags":[1,{"a":2}]})");
  CHECK(things.add(R"({"size":3})") == "size: must be one of 1, 2");
  CHECK(things.add(R"({"price":0})") == "price: must be above 0");
  CHECK(things.add(R"({"owner":true})").starts_with("owner: must fit one of its forms (owner: must be of type string"));
  CHECK(things.add(R"({"colour":1})") == R"("colour": is not an argument of this tool)");
  // As clients bend them.
  CHECK(things.add(R"({"size":"2","price":null,"kind":"","tags":"[\"a\"]"})") ==
        R"(POST /things {"size":2,"tags":["a"]})");
}

TEST_CASE("a body with several forms has all their members as arguments, and must fit one form") {
  Things things(
      "{allOf: [{$ref: '#/components/schemas/Sum'}, {oneOf: [{$ref: '#/components/schemas/Card'}, "
      "{required: [iban], properties: {iban: {type: string}}}]}]}",
      "{Sum: {additionalProperties: false, required: [cents], properties: {cents: {type: integer}}},"
      " Card: {required: [card], properties: {card: {type: string}}}}");
  CHECK(things.add(R"({"cents":5,"iban":"DE02"})") == R"(POST /things {"cents":5,"iban":"DE02"})");
  CHECK(things.add(R"({"iban":"DE02"})") == "cents: is required");
  CHECK(things.add(R"({"cents":5})") ==
        "arguments: must fit one of its forms (arguments: must have card; or arguments: must have iban)");
}

TEST_CASE("a bound is exclusive only where it says so, and a call holds a bounded number of values") {
  Things things(
      "{properties: {size: {allOf: [{type: integer, minimum: 5}, {exclusiveMinimum: 0}]}, ids: {type: array}}}");
  CHECK(things.add(R"({"size":5})") == R"(POST /things {"size":5})");
  CHECK(things.add(R"({"size":4})") == "size: must be at least 5");
  CHECK(things.add(R"({"set_to_null":["size"]})") == R"("set_to_null": is not an argument of this tool)");
  CHECK(things.add(concat(R"({"ids":[)", join(std::vector<std::string>(10'000, "1"), ","), "]}")) ==
        "ids: a call may hold at most 10000 values");
}

TEST_CASE("a schema that contains itself, or doubles at each level, stays small") {
  Things tree("{$ref: '#/components/schemas/Node'}",
              "{Node: {properties: {name: {type: string}, child: {$ref: '#/components/schemas/Node'}}}}");
  CHECK(tree.shown("child") == R"({"properties":{},"type":"object"})");
  CHECK(tree.add(R"({"child":{"child":{"name":"c"}}})") == R"(POST /things {"child":{"child":{"name":"c"}}})");

  std::string levels = "{L40: {type: string}";
  for (int level = 0; level < 40; ++level) {
    const auto next = concat("{$ref: '#/components/schemas/L", level + 1, "'}");
    levels += concat(", L", level, ": {properties: {a: ", next, ", b: ", next, "}}");
  }
  Things doubling("{$ref: '#/components/schemas/L0'}", levels + '}');
  CHECK(doubling.shown("a").size() < 24'000);
  CHECK(doubling.add(R"({"a":{"b":1}})") == "a.b: must be of type object");
}

TEST_CASE("patterns are ECMAScript's, and a slow one gives up") {
  Things things(R"({properties: {
      zip: {type: string, pattern: '^\d{5}$|^\p{Lu}\d$'}, loose: {type: string, pattern: '^a\-b'},
      slow: {type: string, pattern: '^(a*)*$'}, broken: {type: string, pattern: '('}}})");
  CHECK(things.add(R"({"zip":"Ä1","loose":"a-b","broken":"x","slow":"aa"})").starts_with("POST"));
  CHECK(things.add(R"({"zip":"123456"})").starts_with("zip: must match "));
  CHECK(things.add(R"({"zip":"12345\u0000x"})") == "zip: must not hold a NUL character");
  CHECK(things.add(R"({"loose":"ab"})").starts_with("loose: must match "));
  CHECK(things.add(concat(R"({"slow":")", std::string(60, 'a'), R"(!"})")).starts_with("slow: must match "));
}

}  // namespace
}  // namespace portico::testing

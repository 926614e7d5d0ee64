#include <doctest/doctest.h>

#include "tests/worker/api/shop.hpp"

namespace portico::testing {
namespace {

struct StyleExample {
  std::string_view parameter;
  // For a text, a list and an object; empty where the specification leaves it open.
  std::string_view written[3];
};

// As in "Style Examples" of OpenAPI 3.0.4 and 3.1.1.
constexpr StyleExample examples[]{
    {"in: path", {"/a", "/a,b", "/G,2,R,1"}},
    {"in: path, explode: true", {"/a", "/a,b", "/G=2,R=1"}},
    {"in: path, style: label", {"/.a", "/.a,b", "/.G,2,R,1"}},
    {"in: path, style: label, explode: true", {"/.a", "/.a.b", "/.G=2.R=1"}},
    {"in: path, style: matrix", {"/;c=a", "/;c=a,b", "/;c=G,2,R,1"}},
    {"in: path, style: matrix, explode: true", {"/;c=a", "/;c=a;c=b", "/;G=2;R=1"}},
    {"in: query", {"?c=a", "?c=a&c=b", "?G=2&R=1"}},
    {"in: query, explode: false", {"?c=a", "?c=a,b", "?c=G,2,R,1"}},
    {"in: query, style: spaceDelimited", {"", "?c=a%20b", "?c=G%202%20R%201"}},
    {"in: query, style: pipeDelimited", {"", "?c=a%7Cb", "?c=G%7C2%7CR%7C1"}},
    {"in: query, style: deepObject, explode: true", {"", "", "?c%5BG%5D=2&c%5BR%5D=1"}},
    {"in: header", {"a", "a,b", "G,2,R,1"}},
    {"in: header, explode: true", {"a", "a,b", "G=2,R=1"}},
};

// An operation with one parameter `c` of any type.
struct Colours : OpenShop {
  explicit Colours(std::string_view parameter)
      : OpenShop(with_paths(concat(parameter.contains("in: path") ? "'/x/{c}'" : "/x",
                                   ": {get: {operationId: paint, parameters: [{name: c, ", parameter, "}]}}"))) {}

  std::string written(std::string_view value) {
    auto line = sent("paint", concat(R"({"c":)", value, '}'));
    constexpr std::string_view start = "GET /x";
    return line.starts_with(start) ? line.substr(start.size()) + header("c") : line;
  }
};

TEST_CASE("each style writes a text, a list and an object as the specification's table does") {
  constexpr std::string_view values[]{R"("a")", R"(["a","b"])", R"({"G":2,"R":1})"};
  for (const auto& [parameter, written] : examples) {
    Colours colours(parameter);
    for (std::size_t kind = 0; kind < std::size(values); ++kind) {
      if (!written[kind].empty()) CHECK_MESSAGE(colours.written(values[kind]) == written[kind], parameter);
    }
  }
}

TEST_CASE("a value arrives as it was meant, or is refused") {
  CHECK(Colours("in: query, allowReserved: true").written(R"("a/b:c,d&e=f#g+%41")") ==
        "?c=a/b:c,d%26e%3Df%23g%2B%2541");
  CHECK(Colours("in: query, style: deepObject").written("{}") == "");
  CHECK(Colours("in: query, style: spaceDelimited").written(R"(["a b"])").starts_with("c: its parts must not hold"));
  CHECK(Colours("in: header").written(R"(["a,b"])").starts_with("c: its parts must not hold"));
}

TEST_CASE("a body travels in its media type, and a form's fields in their encodings") {
  OpenShop shop(with_paths(R"(
    /form: {post: {operationId: form, requestBody: {content: {application/x-www-form-urlencoded: {
      schema: {additionalProperties: true, properties: {
        deep: {type: object}, json: {type: object}, quoted: {type: string}, _method: {type: string}}},
      encoding: {deep: {style: deepObject}, quoted: {contentType: application/json}}}}}}},
    /free: {post: {operationId: free, requestBody: {content: {application/x-www-form-urlencoded: {}}}}},
    /text: {post: {operationId: text, requestBody: {content: {text/*: {}}}}})"));
  CHECK(shop.sent("form", R"({"deep":{"a":1},"json":{"a":1},"quoted":"a"})") ==
        "POST /form deep%5Ba%5D=1&json=%7B%22a%22%3A1%7D&quoted=%22a%22");
  CHECK(shop.sent("form", R"({"_method":"DELETE"})").ends_with("is not an argument of this tool"));
  CHECK(shop.sent("free", R"({"body":{"a":[1,2]}})") == "POST /free a=1&a=2");
  CHECK(shop.sent("free", R"({"body":"a=1"})") == "body: must be of type object");
  CHECK(shop.sent("text", R"({"body":"Grüße"})") == "POST /text Grüße");
  CHECK(shop.header("content-type") == "text/plain");
}

}  // namespace
}  // namespace portico::testing

#include <fstream>
#include <sstream>

#include <doctest/doctest.h>

#include "tests/support/people.hpp"
#include "tests/support/with_pack.hpp"
#include "tests/worker/api/shop.hpp"
#include "tests/worker/tools/example/pack.hpp"

namespace portico::testing {
namespace {

std::string read_file(const char* path) {
  std::ostringstream text;
  text << std::ifstream(path).rdbuf();
  return text.str();
}

// The page's first block of code in this language.
std::string example_in(std::string_view language) {
  const auto page = read_file("docs/adding-tools.md");
  const auto fence = concat("```", language, '\n');
  if (!page.contains(fence)) return "no example";
  const auto start = page.find(fence) + fence.size();
  return page.substr(start, page.find("```", start) - start);
}

TEST_CASE("the C++ example in the docs is the one that is compiled here, and it works") {
  CHECK(read_file("tests/worker/tools/example/pack.cpp").ends_with(example_in("cpp")));
  TestServer server(with_pack(loans::loans_pack()));
  const auto mina = server.client("projects");
  CHECK(mina.call("borrow_device", R"({"device":"Camera","days":31})").error == "days: must be at most 30");
  CHECK(text(mina.call("borrow_device", R"({"device":"Camera"})")["due"]) == "2027-01-11");
  server.restart();
  CHECK(mina.call("borrow_device", R"({"device":"Camera"})").error == "device: is lent out; choose another");
}

TEST_CASE("the OpenAPI example in the docs becomes the tool that the page names") {
  Shop shop(example_in("yaml"));
  const auto agent = shop.server.integration(R"({"name":"Shop","slug":"shop","tools":["get_order"]})");
  CHECK(shop.sent_by(agent, "get_order", R"({"id":7})") == "GET https://api.example.com/v1/orders/7");
}

}  // namespace
}  // namespace portico::testing

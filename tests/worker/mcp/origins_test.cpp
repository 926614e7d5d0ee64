#include <doctest/doctest.h>

#include "tests/support/test_server.hpp"

namespace portico::testing {
namespace {

TEST_CASE("The widget's sites open the visitors' endpoint, and nothing else") {
  TestServer server;
  const auto allow = [&](std::string_view origins) {
    return server.admin("update_door_settings", concat(R"({"widgetOrigins":[)", origins, "]}"));
  };
  const auto ping = [&](std::string_view endpoint, std::string_view origin) {
    return server.client(endpoint).post(R"({"jsonrpc":"2.0","id":1,"method":"ping"})",
                                        {{"origin", std::string(origin)}});
  };
  CHECK(allow(R"(" HTTPS://Shop.Example:443/","http://localhost:8080")")["widgetOrigins"].dump() ==
        R"(["https://shop.example","http://localhost:8080"])");
  for (const auto* wrong : {"shop.example", "https://*.example", "https://a.example/menu", "https://a.example:0",
                            "https://u@a.example", "https://bücher.example", "null", "https://", "*"}) {
    CHECK_MESSAGE(allow(concat('"', wrong, '"')).error.starts_with("widgetOrigins: "), wrong);
  }

  for (const std::string_view origin : {std::string_view("https://shop.example"), TestServer::base_url}) {
    CHECK(ping("visitor", origin).response.status == 200);
    CHECK(ping("visitor", origin).response.header("access-control-allow-origin") == origin);
  }
  for (const auto* endpoint : {"booking", "config", "banking"}) {
    const auto refused = ping(endpoint, "https://shop.example").response;
    CHECK(refused.status == 403);
    CHECK(!refused.header("access-control-allow-origin"));
  }
  const auto refused = ping("visitor", "https://shop.example.org");
  CHECK(refused.response.status == 403);
  CHECK(refused.error.contains("is not in the door settings' widgetOrigins"));
}

}  // namespace
}  // namespace portico::testing

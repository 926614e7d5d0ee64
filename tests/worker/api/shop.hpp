#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tests/support/test_server.hpp"

namespace portico::testing {

// A tenant, and the back end of its shop, which notes what reaches it.
struct Shop {
  static const std::string_view document;

  // Imports the document as API 1.
  explicit Shop(std::string_view openapi = document);

  Answer import(std::string_view openapi, std::string_view query = "?apiId=1");
  // `members` are the arguments after `apiId`.
  Answer admin(std::string_view action, std::string_view members = "");
  Answer change(std::string_view operation, std::string_view members);
  // Ticks all that can be ticked, and offers it at `/i/shop/mcp`.
  Client open_everything();

  // The request line and body that the call led to, or its error.
  std::string sent_by(const Client& client, std::string_view tool, std::string_view arguments);
  // Of the last request.
  [[nodiscard]] std::string header(std::string_view name) const;

  TestServer server;
  Answer imported;
  std::vector<OutboundRequest> received;
  // Given out in order; after them, `{}`.
  std::vector<OutboundReply> replies;
};

// With all of its operations offered to an agent.
struct OpenShop : Shop {
  using Shop::Shop;

  std::string sent(std::string_view tool, std::string_view arguments) { return sent_by(agent, tool, arguments); }

  Client agent = open_everything();
};

[[nodiscard]] OutboundReply answered(int status, std::string body, NamedValues headers = {});

// A document with these paths, in YAML's flow style.
[[nodiscard]] std::string with_paths(std::string_view paths, std::string_view components = "{}");

// One whose only operation is `POST /things`, called `add`, with this body schema.
[[nodiscard]] std::string with_body(std::string_view schema, std::string_view components = "{}");

}  // namespace portico::testing

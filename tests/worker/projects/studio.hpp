#pragma once

#include <string>
#include <string_view>

#include "tests/support/people.hpp"

namespace portico::testing {

// JSON with ' for ", so that tests need no raw strings.
template <class... Parts>
[[nodiscard]] std::string args(const Parts&... parts) {
  auto text = concat('{', parts..., '}');
  for (char& c : text) c = c == '\'' ? '"' : c;
  return text;
}

// The member of an answer at a path such as `lines.0.netCents`; a text without its quotes.
[[nodiscard]] std::string at(JsonView answer, std::string_view path);

// A member with a key for all scopes, bound to their organisation.
struct Teammate {
  Client client;
  std::string id;

  // Notes the tool as tested if the call succeeds; see untested_tools.cpp.
  Answer call(std::string_view tool, std::string_view arguments = "{}") const;
  // Checks that the call succeeds, and gives the id in its answer.
  std::string make(std::string_view tool, std::string_view arguments) const;
};

// The demo's organisation, ready to invoice but empty, on Monday, 4 January 2027, at 10:30 in Berlin.
struct Studio {
  explicit Studio(ServerOptions options = {});

  // `organization` is an id.
  [[nodiscard]] Teammate join(std::string_view name, std::string_view role, std::string_view organization = "1");
  // The admin of a second organisation.
  [[nodiscard]] Teammate outsider();
  // A console action in an organisation, under the admin key.
  Answer console(std::string_view action, std::string body = "{}", std::string organization = "1");

  TestServer server;
  Teammate owner;
};

// Whether any test so far has called the tool with success.
[[nodiscard]] bool was_called(std::string_view tool);

}  // namespace portico::testing

#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "shared/json/json.hpp"
#include "shared/step.hpp"
#include "tests/support/memory_host.hpp"
#include "worker/app/app.hpp"

namespace portico::testing {

// A value that a client got. It is safe to read whatever went wrong, since a failed check does not stop a test.
struct Answer : Json {
  // A tool's or the protocol's error; empty on success.
  std::string error;
  HttpResponse response;

  // One member of each item, as in `1 2 3`; texts without quotes.
  [[nodiscard]] std::string each(std::string_view member) const;
};

// JSON, or a text that says why it is none.
[[nodiscard]] Json json(std::string_view text);

class TestServer;

// An MCP client with a credential.
struct Client {
  TestServer* server;
  std::string path;
  std::string key;

  // The whole JSON-RPC response.
  Answer post(std::string body, NamedValues headers = {}) const;
  // The tool's result, parsed from its text.
  Answer call(std::string_view tool, std::string_view arguments = "{}") const;
  // The names, separated by spaces.
  [[nodiscard]] std::string tools() const;
};

[[nodiscard]] Answer to_answer(HttpResponse response);
// For an object with a `url` and a `key`.
[[nodiscard]] Client client_for(TestServer& server, JsonView endpoint);

struct ServerOptions {
  std::string tenant = "main";
  // `keys`, or `data` for the demo's business data too.
  std::string demo = "keys";
  NamedValues variables;
  std::vector<const Pack*> packs = product_packs();
};

// The real entry point, with only storage, the clock, randomness and the network faked.
class TestServer {
 public:
  static constexpr std::string_view base_url = "https://portico.example";
  static constexpr std::string_view operator_token = "operator-token-of-32-characters!";

  explicit TestServer(ServerOptions options = {});

  // Runs all steps, each on the same instance unless `forgetful`.
  HttpResponse send(HttpRequest request);
  // A console action under the admin key; `action` may have a query.
  Answer admin(std::string_view action, std::string body = "{}");
  // With a key for the demo endpoint of that name.
  [[nodiscard]] Client client(std::string_view endpoint = "banking");
  // With a key for a new integration of these settings.
  [[nodiscard]] Client integration(std::string_view settings);

  // Only storage survives.
  void restart();
  // Moves the clock, and wakes the server whenever it asked for that.
  void wait(Duration time);
  [[nodiscard]] App& app() { return *app_; }

  MemoryHost host;
  Json credentials;
  // Answers outside calls; without it they are `not_available`.
  std::function<OutboundReply(const OutboundRequest&)> network;
  bool forgetful = false;

 private:
  [[nodiscard]] Resumption fetch(Fetch wanted);

  ServerOptions options_;
  std::unique_ptr<App> app_;
};

}  // namespace portico::testing

#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "shared/http.hpp"
#include "worker/app/app.hpp"

// Serving without a network: outside calls answer `not_available`, and due jobs run before each request.
namespace portico {

// Returns the next `bytes` of a body; fewer only at its end.
using BodyReader = std::function<std::string(std::size_t bytes)>;

// Runs a request through all of its steps. The body is `request.body`, or else comes from `read_body`.
[[nodiscard]] HttpResponse serve_locally(App& app, HttpRequest request, const BodyReader& read_body = {});

// MCP over stdio: one message a line, under one key.
class StdioSession {
 public:
  // Longer lines are refused whatever they hold, so a reader needs to keep only one byte more than this.
  static constexpr std::size_t most_line_bytes = std::size_t{1024} * 1024;

  // An empty `path` means the endpoint that the key was made for.
  StdioSession(App& app, std::string key, std::string path);

  // Fails, with the reason, if the key does not open the endpoint now. Every message is checked again.
  [[nodiscard]] Result<> check_access();

  // The line to send back, without its line end; none for a notification or a blank line.
  [[nodiscard]] std::optional<std::string> answer(std::string_view line);

 private:
  App& app_;
  std::string key_;
  std::string path_;
  // Fixed by `initialize`.
  std::string protocol_version_;
};

}  // namespace portico

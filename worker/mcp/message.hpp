#pragma once

#include <optional>
#include <string_view>

#include "shared/http.hpp"
#include "shared/json/json.hpp"
#include "worker/mcp/reply.hpp"

// Checks one JSON-RPC message, and decides which revision it speaks.
namespace portico::mcp {

struct Transport {
  // Null over stdio, which has no headers to check.
  const HttpRequest* http = nullptr;
  // The MCP-Protocol-Version header, or what `initialize` agreed on over stdio.
  std::optional<std::string_view> version;
};

// Empty for a notification, or for a client's response, neither of which gets an answer.
[[nodiscard]] Checked<std::optional<Request>> read_request(JsonView message, const Transport& transport, Door door);

// The revision of messages that do not name their own.
[[nodiscard]] Checked<Revision> transport_revision(const Transport& transport, Door door);

}  // namespace portico::mcp

#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <variant>

#include "worker/access/endpoint.hpp"
#include "worker/mcp/message.hpp"
#include "worker/tools/dispatch.hpp"

// MCP for an authenticated caller, whatever the transport. Nothing is remembered between messages.
namespace portico::mcp {

inline constexpr std::size_t most_batch_elements = 50;

struct Exchange {
  Context& context;
  const Visit& visit;
  Transport transport;
};

using Outcome = std::variant<Reply, Fetch>;

// `resumed` is the tool call that was waiting, if the same text was passed before and led to a Fetch.
[[nodiscard]] Outcome serve(const Exchange& exchange, std::string_view text, const std::optional<ResumedCall>& resumed);

}  // namespace portico::mcp

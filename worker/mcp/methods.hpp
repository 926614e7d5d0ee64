#pragma once

#include <optional>

#include "worker/mcp/tool_call.hpp"

// The JSON-RPC methods that packs add.
namespace portico::mcp {

// The member `experimental` of the server's capabilities, if any method is offered.
void write_methods(JsonWriter& out, const Exchange& exchange);

// Empty if no such method is offered.
[[nodiscard]] std::optional<Checked<Outcome>> call_method(const Exchange& exchange, const Request& request,
                                                          const ToolStep& step);

}  // namespace portico::mcp

#pragma once

#include <functional>
#include <string>

#include "worker/mcp/server.hpp"

namespace portico::mcp {

// Where a call stands among the steps of its request.
struct ToolStep {
  // Null in the call's first step.
  const ResumedCall* resumed;
  // The state that the transport wants back, should the call have to wait.
  std::function<std::string()> transport_state;
};

// `tools/call`.
[[nodiscard]] Checked<Outcome> call_tool(const Exchange& exchange, const Request& request, const ToolStep& step);

}  // namespace portico::mcp

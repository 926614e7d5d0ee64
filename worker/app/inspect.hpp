#pragma once

#include <span>
#include <string_view>

#include "shared/step.hpp"
#include "worker/tools/tool.hpp"

// The console's view of the MCP endpoints, as their clients would find them.
namespace portico {

inline constexpr std::string_view trial_action = "try_endpoint";

// `try_endpoint?path=/mcp`: the body is an MCP message, which that endpoint answers as if a client of the signed-in
// user had sent it.
[[nodiscard]] Result<StepOutcome> serve_trial(Context& context, const Step& step);

[[nodiscard]] std::span<const Tool> inspection_actions();

}  // namespace portico

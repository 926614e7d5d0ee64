#pragma once

#include <string_view>

#include "shared/step.hpp"
#include "worker/services/context.hpp"

namespace portico {

inline constexpr std::string_view console_path = "/admin/api/";

// `POST /admin/api/<action>`: any tool, by the same decision and dispatch as over MCP, with plain JSON in and out.
[[nodiscard]] StepOutcome serve_console(Context& context, std::string_view action, const Step& step);

}  // namespace portico

#pragma once

#include <string_view>

#include "worker/mcp/server.hpp"

namespace portico::mcp {

// Streamable HTTP without streams or sessions. Checks the origin, then the credential, then the body.
[[nodiscard]] StepOutcome serve_http(Context& context, std::string_view path, const Step& step);

// What follows once the caller is known.
[[nodiscard]] StepOutcome serve_visit(Context& context, const Visit& visit, const Step& step,
                                      const std::optional<ResumedCall>& resumed);

}  // namespace portico::mcp

#pragma once

#include <optional>
#include <string_view>

#include "shared/step.hpp"
#include "worker/services/context.hpp"

namespace portico::booking::rest {

// The booking door's tools under `/api/v1` and `/api/v2`, for the credentials that open `/mcp`. Empty for other paths.
[[nodiscard]] std::optional<StepOutcome> serve(Context& context, std::string_view path, const Step& step);

}  // namespace portico::booking::rest

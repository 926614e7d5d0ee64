#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "shared/step.hpp"
#include "worker/services/context.hpp"
#include "worker/tools/tool.hpp"

// The OAuth 2.1 authorization server. Each tenant is an issuer of its own.
namespace portico::oauth {

// Empty if the path is none of the server's.
[[nodiscard]] std::optional<StepOutcome> serve(Context& context, std::string_view path, const Step& step);

[[nodiscard]] std::span<const Tool> actions();

}  // namespace portico::oauth

#pragma once

#include <optional>
#include <string_view>

#include "shared/step.hpp"
#include "worker/services/context.hpp"

namespace portico {

// The console actions that come before a caller has any rights: the operator's, and the ways to sign in.
// Empty if `action` is none of them.
[[nodiscard]] std::optional<Result<StepOutcome>> serve_gate(Context& context, std::string_view action,
                                                            const Step& step);

}  // namespace portico

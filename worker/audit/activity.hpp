#pragma once

#include <span>

#include "worker/tools/tool.hpp"

namespace portico {

[[nodiscard]] std::span<const Tool> activity_actions();

}  // namespace portico

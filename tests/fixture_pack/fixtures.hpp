#pragma once

#include <span>

#include "worker/tools/tool.hpp"

namespace portico::testing {

// The tools that the official conformance suite calls by name.
[[nodiscard]] std::span<const Tool> conformance_tools();

}  // namespace portico::testing

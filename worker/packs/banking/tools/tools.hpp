#pragma once

#include <span>

#include "worker/tools/tool.hpp"

namespace portico::banking {

// Offered over MCP.
[[nodiscard]] std::span<const Tool> reading_tools();
[[nodiscard]] std::span<const Tool> analysis_tools();

// Console actions.
[[nodiscard]] std::span<const Tool> import_actions();
[[nodiscard]] std::span<const Tool> csv_mapping_actions();
[[nodiscard]] std::span<const Tool> category_actions();
[[nodiscard]] std::span<const Tool> export_actions();
[[nodiscard]] std::span<const Tool> kontoflux_actions();

}  // namespace portico::banking

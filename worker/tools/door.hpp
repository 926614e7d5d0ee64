#pragma once

#include <array>
#include <cstdint>

#include "shared/schema/field.hpp"

namespace portico {

// A kind of endpoint. Each tool belongs to one, and a credential opens one.
enum class Door : std::uint8_t {
  // `/admin/api`. Its own tools are never offered over MCP. It can run those of the other doors, under their rules.
  console,
  // `/i/<integration>/mcp`.
  integration,
  // `/mcp` and `/mcp/visitor`.
  booking,
  // `/mcpconfig`.
  config,
  // `/mcpoperations`.
  operations,
  // `/api/mcp`.
  projects,
};

constexpr auto choices(Door) {
  return std::array{"console"sv, "integration"sv, "booking"sv, "config"sv, "operations"sv, "projects"sv};
}

}  // namespace portico

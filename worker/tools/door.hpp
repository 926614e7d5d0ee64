#pragma once

#include <cstdint>

namespace portico {

// A kind of endpoint. Each tool belongs to one, and a credential opens one.
enum class Door : std::uint8_t {
  // `/admin/api`. Its own tools are never offered over MCP; it can also run those of the other doors.
  console,
  // `/i/<integration>/mcp`.
  integration,
};

}  // namespace portico

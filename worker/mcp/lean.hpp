#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "worker/access/endpoint.hpp"
#include "worker/tools/catalogue.hpp"

// Lean mode: five tools stand in for all of an endpoint's. Two tell about those, and three pass a call on.
namespace portico::mcp::lean {

void write_tools(JsonWriter& out, const Context& context, const Visit& visit);

// The answer of `search_tools` or `describe_tool`; empty for any other name.
[[nodiscard]] std::optional<Result<RawJson>> look_up(Context& context, const Visit& visit, std::string_view name,
                                                     JsonView arguments);

[[nodiscard]] bool is_call_tool(std::string_view name);
// The only one that may run this tool.
[[nodiscard]] std::string_view call_tool_for(const Tool& tool);

// What a call tool was asked to run.
struct Order {
  std::string name;
  Json arguments;
};

[[nodiscard]] Result<Order> read_order(JsonView arguments);

}  // namespace portico::mcp::lean

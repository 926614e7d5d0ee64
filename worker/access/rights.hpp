#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "worker/tools/catalogue.hpp"

// The rights that a user needs for a tool. Each is empty where there is no such layer.
namespace portico {

// The scope of the console actions that any signed-in user may run on their own records.
inline constexpr std::string_view self_scope = "self";

// One switch for a whole door, such as `tool_config_use`.
[[nodiscard]] std::string_view main_right(Door door);
// For exactly this tool, such as `tool_config_object_update_apply`.
[[nodiscard]] std::string tool_right(const Offer& offer);
// The one that a screen asks for the same work.
[[nodiscard]] std::string_view domain_right(const Offer& offer);

struct Right {
  std::string name;
  // `MCP`, `MCP-Config`, `MCP-Operations`, or `General`.
  std::string group;

  static constexpr Field fields[]{computed<&Right::name>("name"), computed<&Right::group>("group")};
};

// They follow from the tools, so a new tool brings its own.
[[nodiscard]] std::vector<Right> all_rights(const Catalogue& catalogue);

// Nobody can give away, or take over, a right that they do not hold.
[[nodiscard]] Result<> check_holds(const Caller& caller, const std::vector<std::string>& rights);

}  // namespace portico

#include "worker/access/rights.hpp"

#include <algorithm>

namespace portico {
namespace {

struct DoorRights {
  Door door;
  std::string_view group;
  std::string_view prefix;
  std::string_view main;
};

constexpr DoorRights door_rights[]{{Door::booking, "MCP", "tool_", "tool_use"},
                                   {Door::config, "MCP-Config", "tool_config_", "tool_config_use"},
                                   {Door::operations, "MCP-Operations", "tool_operations_", "tool_operations_use"}};

DoorRights rights_at(Door door) {
  const auto* found = std::ranges::find(door_rights, door, &DoorRights::door);
  return found == std::end(door_rights) ? DoorRights{door} : *found;
}

}  // namespace

std::string_view main_right(Door door) { return rights_at(door).main; }

std::string tool_right(const Offer& offer) {
  const auto prefix = rights_at(offer.door).prefix;
  return prefix.empty() ? "" : concat(prefix, offer.tool->about.name);
}

std::string_view domain_right(const Offer& offer) {
  const About& about = offer.tool->about;
  const bool scope_is_right =
      (offer.door == Door::console || offer.door == Door::integration) && about.scope != self_scope && !about.role;
  return about.right.empty() && scope_is_right ? about.scope : about.right;
}

std::vector<Right> all_rights(const Catalogue& catalogue) {
  std::vector<Right> rights;
  const auto add = [&rights](std::string_view name, std::string_view group) {
    if (name.empty() || std::ranges::contains(rights, name, &Right::name)) return;
    rights.push_back({std::string(name), std::string(group)});
  };
  for (const DoorRights& door : door_rights) {
    add(door.main, door.group);
    for (const Offer& offer : catalogue.offers()) {
      if (offer.door == door.door) add(tool_right(offer), door.group);
    }
  }
  for (const Offer& offer : catalogue.offers()) add(domain_right(offer), "General");
  for (const auto scope : catalogue.stored_scopes()) add(scope, "General");
  return rights;
}

Result<> check_holds(const Caller& caller, const std::vector<std::string>& rights) {
  for (const auto& right : rights) {
    if (!caller.rights.contains(right))
      return fail(Code::forbidden, "this involves the right ", right, ", which you lack");
  }
  return {};
}

}  // namespace portico

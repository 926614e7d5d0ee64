#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "worker/access/endpoint.hpp"
#include "worker/tools/tool.hpp"

// Which endpoints a tenant has. Paths come without a trailing slash.
namespace portico {

inline constexpr std::string_view visitor_path = "/mcp/visitor";
// After any endpoint's path: the same endpoint in lean mode.
inline constexpr std::string_view lean_suffix = "/lean";

enum class AgentMode : std::uint8_t { reservations, events };
constexpr auto choices(AgentMode) { return std::array{"reservations"sv, "events"sv}; }

// The tenant's settings for the doors that are not integrations.
struct DoorSettings {
  bool agent_active = false;
  AgentMode agent_mode = AgentMode::reservations;
  std::vector<std::string> widget_origins;
  bool config_lock_open = false;
  bool oauth = true;
  bool registration = true;
  std::vector<std::string> redirect_domains;

  static constexpr std::string_view key = "doors";
  static constexpr Field fields[]{
      field<&DoorSettings::agent_active>("agentActive", "Off, the three booking doors offer nothing."),
      field<&DoorSettings::agent_mode>("agentMode", "Selects the booking door's tools."),
      field<&DoorSettings::widget_origins>(
          "widgetOrigins", "The sites that may show the widget, such as https://example.com.", {.max = 50}),
      field<&DoorSettings::config_lock_open>("configLockOpen", "The licensee's lock on the config door."),
      field<&DoorSettings::oauth>("oauth", "Users may connect clients to these doors by OAuth."),
      field<&DoorSettings::registration>("registration", "Apps may register themselves."),
      field<&DoorSettings::redirect_domains>(
          "redirectDomains", "If any, the only redirect hosts, such as claude.ai, localhost or cursor:.", {.max = 50})};
};

[[nodiscard]] std::string_view without_lean(std::string_view path);

// Whether a path has the form of an MCP endpoint's.
[[nodiscard]] bool is_mcp_path(std::string_view path);

// For any path of that form, whether or not the endpoint exists.
[[nodiscard]] Door door_at(std::string_view path);

// For the doors that have one fixed path.
[[nodiscard]] std::string_view path_of(Door door);

// Empty if there is no such MCP endpoint, or no tenant.
[[nodiscard]] std::optional<Endpoint> find_endpoint(const Context& context, std::string_view path);
[[nodiscard]] std::optional<Endpoint> endpoint_by_identity(const Context& context, std::string_view identity);
// All but the visitors'.
[[nodiscard]] std::vector<Endpoint> all_endpoints(const Context& context);

[[nodiscard]] Switches read_switches(const Context& context);

// `mcp:tools`, and the scope of each tool that an integration can offer.
[[nodiscard]] std::vector<std::string> integration_scopes(const Catalogue& catalogue);

// Lower-cases them, and refuses what is neither a host name nor an app scheme.
[[nodiscard]] Result<> check_redirect_domains(std::vector<std::string>& domains);

[[nodiscard]] std::span<const Tool> door_actions();

}  // namespace portico

#include "worker/identity/endpoints.hpp"

#include <algorithm>

#include "shared/store/single.hpp"
#include "shared/store/table.hpp"
#include "shared/text/utf8.hpp"
#include "worker/identity/integration.hpp"
#include "worker/identity/tenant.hpp"
#include "worker/identity/user_key.hpp"
#include "worker/tools/catalogue.hpp"

namespace portico {
namespace {

struct FixedDoor {
  Door door;
  std::string_view path;
};

constexpr FixedDoor fixed_doors[]{{Door::booking, "/mcp"},
                                  {Door::config, "/mcpconfig"},
                                  {Door::operations, "/mcpoperations"},
                                  {Door::projects, "/api/mcp"}};

std::optional<std::string_view> slug_in(std::string_view path) {
  constexpr std::string_view start = "/i/";
  constexpr std::string_view end = "/mcp";
  if (!path.starts_with(start) || !path.ends_with(end) || std::ranges::count(path, '/') != 3) return std::nullopt;
  return path.substr(start.size(), path.size() - start.size() - end.size());
}

Endpoint to_endpoint(const Context& context, const FixedDoor& fixed) {
  const auto settings = load_single<DoorSettings>(context.store);
  std::vector<std::string> scopes{std::string(mcp_scope)};
  constexpr auto project_scopes = choices(ProjectScope{});
  if (fixed.door == Door::projects) scopes = std::vector<std::string>(project_scopes.begin(), project_scopes.end());
  return {.identity = std::string(name_of(fixed.door)),
          .path = std::string(fixed.path),
          .door = fixed.door,
          .oauth = {settings->oauth, settings->registration, std::move(scopes), settings->redirect_domains}};
}

void add_scope(std::vector<std::string>& scopes, std::string_view scope) {
  if (!std::ranges::contains(scopes, scope)) scopes.emplace_back(scope);
}

std::vector<std::string> compiled_scopes(const Catalogue& catalogue) {
  std::vector<std::string> scopes{std::string(mcp_scope)};
  for (const Offer& offer : catalogue.offers()) {
    if (offer.door == Door::integration) add_scope(scopes, offer.tool->about.scope);
  }
  return scopes;
}

// Nobody is asked to consent to the scopes of stored tools at an integration that names none.
std::vector<std::string> default_scopes(const Catalogue& catalogue, const Integration& integration) {
  const auto is_stored = [&catalogue](const std::string& name) {
    const Offer* offer = catalogue.find(name);
    return offer != nullptr && offer->is_stored();
  };
  const bool names_one = integration.tools && std::ranges::any_of(*integration.tools, is_stored);
  return names_one ? integration_scopes(catalogue) : compiled_scopes(catalogue);
}

Endpoint to_endpoint(const Context& context, const Integration& integration) {
  return {.identity = concat(Integration::table, '/', integration.id),
          .path = integration.path(),
          .label = integration.name,
          .door = Door::integration,
          .active = integration.active,
          .tools = {integration.all_tools == true, integration.tools.value_or(std::vector<std::string>())},
          .bank_accounts = {integration.all_accounts == true, integration.account_ids.value_or(std::vector<Id>())},
          .structured_content = integration.structured_content,
          .oauth = {integration.oauth, integration.registration,
                    integration.scopes ? *integration.scopes : default_scopes(context.catalogue, integration),
                    integration.redirect_domains, integration.choose_accounts}};
}

bool is_host_name(std::string_view name) {
  const auto is_allowed = [](char c) { return is_alphanumeric(c) || c == '.' || c == '-'; };
  return !name.empty() && is_alphanumeric(name.front()) && std::ranges::all_of(name, is_allowed);
}

// As a browser sends it: in lower case, and without a default port or a slash.
Result<std::string> read_origin(std::string_view text) {
  const auto lower = lower_case(trim(text));
  const std::string_view scheme = lower.starts_with("http://") ? "http://" : "https://";
  std::string_view host = lower.starts_with(scheme) ? std::string_view(lower).substr(scheme.size()) : "";
  if (host.ends_with('/')) host.remove_suffix(1);
  const std::int64_t usual_port = scheme == "http://" ? 80 : 443;
  auto port = usual_port;
  if (const auto colon = host.rfind(':'); colon != std::string_view::npos && !host.ends_with(']')) {
    port = parse_integer(host.substr(colon + 1)).value_or(0);
    host = host.substr(0, colon);
  }
  if (port < 1 || port > 65535 || !(is_host_name(host) || host == "[::1]")) {
    return fail(Code::invalid, "widgetOrigins: ", quote(text),
                " must be like https://www.example.com, without a path or wildcard, and with xn-- for other letters");
  }
  return concat(scheme, host, port == usual_port ? "" : concat(':', port));
}

std::optional<Endpoint> endpoint_with_path(const Context& context, std::string_view path) {
  if (const auto slug = slug_in(path)) {
    const auto integration = Table<Integration>(context.store).find("slug", *slug);
    return integration ? std::optional(to_endpoint(context, *integration)) : std::nullopt;
  }
  if (!find_single<Tenant>(context.store)) return std::nullopt;
  if (path == visitor_path) return Endpoint{.identity = "visitor", .path = std::string(path), .door = Door::booking};
  return to_endpoint(context, *std::ranges::find(fixed_doors, path, &FixedDoor::path));
}

struct GetDoorSettings {
  static constexpr About about{.name = "get_door_settings",
                               .summary = "Read the switches of the booking and project doors.",
                               .scope = "doors:read",
                               .effect = Effect::read};

  static Result<DoorSettings> run(Call& call) { return *load_single<DoorSettings>(call.store); }
};

Result<ToolOutcome> update_door_settings(Call& call, JsonView arguments) {
  auto settings = *load_single<DoorSettings>(call.store);
  TRY(read_fields(arguments, type_of<DoorSettings>.fields, &settings));
  TRY(check_redirect_domains(settings.redirect_domains));
  for (auto& origin : settings.widget_origins) origin = TRY(read_origin(origin));
  save_single(call.store, settings);
  return to_json(settings);
}

constexpr Tool actions[]{
    tool<GetDoorSettings>(),
    {detail::checked(
         {"update_door_settings", "Change those switches. What is not given stays.", "doors:write", Effect::update}),
     [] { return parameters_of(type_of<DoorSettings>); }, &update_door_settings},
};

}  // namespace

std::string_view without_lean(std::string_view path) {
  return path.ends_with(lean_suffix) ? path.substr(0, path.size() - lean_suffix.size()) : path;
}

bool is_mcp_path(std::string_view path) {
  path = without_lean(path);
  return slug_in(path) || path == visitor_path || std::ranges::contains(fixed_doors, path, &FixedDoor::path);
}

Door door_at(std::string_view path) {
  path = without_lean(path);
  const auto* fixed = std::ranges::find(fixed_doors, path, &FixedDoor::path);
  if (fixed != std::end(fixed_doors)) return fixed->door;
  return path == visitor_path ? Door::booking : Door::integration;
}

std::string_view path_of(Door door) { return std::ranges::find(fixed_doors, door, &FixedDoor::door)->path; }

std::optional<Endpoint> find_endpoint(const Context& context, std::string_view path) {
  auto endpoint = is_mcp_path(path) ? endpoint_with_path(context, without_lean(path)) : std::nullopt;
  if (endpoint) endpoint->lean = path.ends_with(lean_suffix);
  return endpoint;
}

std::optional<Endpoint> endpoint_by_identity(const Context& context, std::string_view identity) {
  for (const FixedDoor& fixed : fixed_doors) {
    if (identity == name_of(fixed.door)) return endpoint_with_path(context, fixed.path);
  }
  if (!identity.starts_with(concat(Integration::table, '/'))) return std::nullopt;
  const auto id = parse_integer(identity.substr(Integration::table.size() + 1));
  const auto integration = Table<Integration>(context.store).cached(id.value_or(0));
  return integration ? std::optional(to_endpoint(context, *integration)) : std::nullopt;
}

std::vector<Endpoint> all_endpoints(const Context& context) {
  std::vector<Endpoint> endpoints;
  if (!find_single<Tenant>(context.store)) return endpoints;
  for (const auto& integration : Table<Integration>(context.store).list())
    endpoints.push_back(to_endpoint(context, integration));
  for (const FixedDoor& fixed : fixed_doors) endpoints.push_back(to_endpoint(context, fixed));
  return endpoints;
}

Switches read_switches(const Context& context) {
  const auto settings = load_single<DoorSettings>(context.store);
  return {settings->agent_active, context.deployment.config_door_open, settings->config_lock_open};
}

std::vector<std::string> integration_scopes(const Catalogue& catalogue) {
  auto scopes = compiled_scopes(catalogue);
  for (const auto scope : catalogue.stored_scopes()) add_scope(scopes, scope);
  return scopes;
}

Result<> check_redirect_domains(std::vector<std::string>& domains) {
  for (auto& domain : domains) {
    domain = lower_case(trim(domain));
    if (domain.ends_with("://")) domain.resize(domain.size() - 2);
    const auto name = std::string_view(domain).substr(0, domain.size() - (domain.ends_with(':') ? 1 : 0));
    if (!is_host_name(name)) {
      return fail(Code::invalid, "redirectDomains: ", quote(domain),
                  " is neither a host such as claude.ai nor a scheme such as cursor:");
    }
  }
  return {};
}

std::span<const Tool> door_actions() { return actions; }

}  // namespace portico

#include "worker/identity/authenticate.hpp"

#include <algorithm>
#include <memory>

#include "shared/crypto.hpp"
#include "shared/store/single.hpp"
#include "shared/store/table.hpp"
#include "worker/identity/integration.hpp"
#include "worker/identity/tenant.hpp"

namespace portico {
namespace {

std::shared_ptr<const IntegrationKey> find_key(Store& store, std::string_view key) {
  auto found = Table<IntegrationKey>(store).find("hash", hash_secret(key));
  return found && found->active ? found : nullptr;
}

std::shared_ptr<const Integration> integration_of(Store& store, const IntegrationKey* key) {
  return key ? Table<Integration>(store).cached(key->integration_id) : nullptr;
}

}  // namespace

std::string_view credential_of(const HttpRequest& request) {
  const auto authorization = request.header("authorization");
  if (!authorization) return trim(request.header("x-api-key").value_or(""));
  constexpr std::string_view scheme = "bearer ";
  const auto value = trim(*authorization);
  return equal_ignoring_case(value.substr(0, scheme.size()), scheme) ? trim(value.substr(scheme.size())) : "";
}

bool is_mcp_path(std::string_view path) {
  return path.starts_with("/i/") && path.ends_with("/mcp") && std::ranges::count(path, '/') == 3;
}

Result<Visit> authenticate_at_mcp(Context& context, std::string_view path, std::string_view credential) {
  if (credential.empty()) return fail(Code::unauthenticated, "no key was sent; use Authorization: Bearer mcp-…");
  const auto key = find_key(context.store, credential);
  const auto integration = integration_of(context.store, key.get());
  if (!integration || integration->path() != path) {
    return fail(Code::unauthenticated, "the key is unknown, switched off, or for another endpoint");
  }
  return Visit{.endpoint = {.path = std::string(path),
                            .door = Door::integration,
                            .active = integration->active,
                            .tools = {integration->all_tools == true, integration->tools},
                            .structured_content = integration->structured_content},
               .caller = {.credential = concat(IntegrationKey::table, '/', key->id),
                          .bank_accounts = {integration->all_accounts == true, integration->account_ids}}};
}

Result<Visit> authenticate_at_console(Context& context, std::string_view credential) {
  if (!equal_secrets(hash_secret(credential), load_single<Tenant>(context.store)->admin_key_hash)) {
    return fail(Code::unauthenticated, "this needs the tenant's admin key; use Authorization: Bearer admin-…");
  }
  return Visit{.endpoint = {.path = "/admin/api",
                            .door = Door::console,
                            .active = true,
                            .tools = Selection<std::string>::everything()},
               .caller = {.credential = "admin_key", .bank_accounts = Selection<Id>::everything()}};
}

Result<> authenticate_operator(const Context& context, std::string_view credential) {
  const auto& token = context.deployment.operator_token;
  if (token.empty()) return fail(Code::not_available, "configuration: set PORTICO_OPERATOR_TOKEN to create tenants");
  if (!equal_secrets(credential, token)) return fail(Code::unauthenticated, "this needs the operator token");
  return {};
}

std::optional<std::string> path_for_key(Context& context, std::string_view key) {
  const auto integration = integration_of(context.store, find_key(context.store, key).get());
  return integration ? std::optional(integration->path()) : std::nullopt;
}

std::string challenge(std::string_view credential) {
  return credential.empty() ? R"(Bearer realm="portico")" : R"(Bearer realm="portico", error="invalid_token")";
}

}  // namespace portico

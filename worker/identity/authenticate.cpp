#include "worker/identity/authenticate.hpp"

#include <algorithm>
#include <expected>
#include <utility>

#include "shared/crypto.hpp"
#include "shared/store/single.hpp"
#include "shared/store/table.hpp"
#include "worker/access/rate_limiter.hpp"
#include "worker/audit/log.hpp"
#include "worker/identity/endpoints.hpp"
#include "worker/identity/integration.hpp"
#include "worker/identity/organization.hpp"
#include "worker/identity/session.hpp"
#include "worker/identity/tenant.hpp"
#include "worker/identity/user.hpp"
#include "worker/identity/user_key.hpp"
#include "worker/oauth/grant.hpp"
#include "worker/services/tenant_share.hpp"

namespace portico {
namespace {

// Only the holder of a real credential is told what is wrong with it.
struct Rejection {
  std::string_view reason;
  std::string_view message;
  Actor actor;
};

template <class T>
using Identified = std::expected<T, Rejection>;

std::unexpected<Rejection> unknown_credential() {
  return std::unexpected(Rejection{"credential", "the key or token is unknown, or no longer valid"});
}

std::unexpected<Rejection> wrong_door(Actor actor) {
  return std::unexpected(Rejection{"wrong_door", "the key or token is for another endpoint", std::move(actor)});
}

std::unexpected<Error> refuse(Context& context, Door door, const Knock& knock, Rejection rejection) {
  rejection.actor.address = knock.address;
  return fail(Code::unauthenticated, context.audit.refuse({door, rejection.reason, std::string(rejection.message),
                                                           std::move(rejection.actor), "", true}));
}

bool is_admin_key(Store& store, std::string_view credential) {
  return equal_secrets(hash_secret(credential), load_single<Tenant>(store)->admin_key_hash);
}

Actor actor_of(Store& store, const Delegation& delegation) {
  const auto user = Table<User>(store).cached(delegation.user_id);
  return {user ? user->email : "", delegation.client, delegation.support};
}

Identified<Visit> visit_by_integration_key(const Context& context, std::optional<Endpoint> endpoint,
                                           std::string_view hash, const Knock& knock) {
  const auto key = Table<IntegrationKey>(context.store).find("hash", hash);
  const auto integration = key ? Table<Integration>(context.store).cached(key->integration_id) : nullptr;
  if (!integration) return unknown_credential();
  Actor actor{"integration " + integration->slug, key->name.empty() ? "key …" + key->hint : key->name, "",
              std::string(knock.address)};
  if (!endpoint || endpoint->path != integration->path()) return wrong_door(std::move(actor));
  if (!key->active) return std::unexpected(Rejection{"key_off", "the key is switched off", std::move(actor)});
  Caller caller{.credential = concat(IntegrationKey::table, '/', key->id),
                .actor = std::move(actor),
                .rights = Selection<std::string>::everything(),
                .scopes = Selection<std::string>::everything(),
                .bank_accounts = endpoint->bank_accounts};
  return Visit{*std::move(endpoint), std::move(caller)};
}

Delegation to_delegation(const UserKey& key) {
  Delegation delegation{.credential = concat(UserKey::table, '/', key.id),
                        .client = key.name,
                        .user_id = key.user_id.value_or(0),
                        .support = key.support,
                        .endpoint = std::string(name_of(to_door(key.door))),
                        .organization_id = key.organization_id};
  if (key.door != KeyDoor::projects) delegation.scopes.emplace_back(mcp_scope);
  for (const auto scope : key.scopes) delegation.scopes.emplace_back(name_of(scope));
  return delegation;
}

Identified<Visit> visit_by_delegation(const Context& context, std::optional<Endpoint> endpoint,
                                      const Delegation& delegation, const Knock& knock) {
  if (!endpoint || endpoint->identity != delegation.endpoint) return wrong_door(actor_of(context.store, delegation));
  if (auto visit = visit_as_user(context, *std::move(endpoint), delegation, knock)) return *std::move(visit);
  return std::unexpected(Rejection{"access_off", "the user, or OAuth at this endpoint, is switched off",
                                   actor_of(context.store, delegation)});
}

Identified<Visit> visit_by_user_key(const Context& context, std::optional<Endpoint> endpoint, std::string_view hash,
                                    const Knock& knock) {
  Store& store = context.store;
  const auto key = Table<UserKey>(store).find("hash", hash);
  if (!key) return unknown_credential();
  const auto delegation = to_delegation(*key);
  if (key->revoked_at)
    return std::unexpected(Rejection{"key_revoked", "the key is revoked", actor_of(store, delegation)});
  if (key->expires_at && *key->expires_at <= store.now()) {
    return std::unexpected(Rejection{"key_expired", "the key has expired", actor_of(store, delegation)});
  }
  if (!still_vouches_for(store, key->maker_id, delegation.user_id)) {
    return std::unexpected(
        Rejection{"key_orphaned", "whoever made the key can no longer act for its user", actor_of(store, delegation)});
  }
  auto visit = TRY(visit_by_delegation(context, std::move(endpoint), delegation, knock));
  // Without its secret, the key is only being looked at.
  if (knock.credential.empty()) return visit;
  // To the minute, so that a read does not cost a write.
  if (const Instant minute = std::chrono::floor<std::chrono::minutes>(store.now()); key->last_used_at != minute) {
    auto used = *key;
    used.last_used_at = minute;
    if (Table<UserKey>(store).save(used)) store.commit();
  }
  return visit;
}

Identified<Visit> identify(const Context& context, std::string_view path, const Knock& knock) {
  auto endpoint = find_endpoint(context, path);
  if (knock.credential.empty()) {
    if (!endpoint || endpoint->path != visitor_path) {
      return std::unexpected(Rejection{"no_credential", "no key or token came; send it as Authorization: Bearer …"});
    }
    Caller visitor{.credential = concat("visitor/", network_of(knock.address)),
                   .actor = {.name = "visitor", .address = std::string(knock.address)},
                   .visitor = true};
    return Visit{*std::move(endpoint), std::move(visitor), read_switches(context)};
  }
  if (knock.credential.starts_with(IntegrationKey::prefix))
    return visit_by_integration_key(context, std::move(endpoint), hash_secret(knock.credential), knock);
  if (knock.credential.starts_with(UserKey::prefix))
    return visit_by_user_key(context, std::move(endpoint), hash_secret(knock.credential), knock);
  if (const auto delegation = oauth::find_delegation(context, knock.credential, endpoint)) {
    return visit_by_delegation(context, std::move(endpoint), *delegation, knock);
  }
  if (!is_admin_key(context.store, knock.credential)) return unknown_credential();
  return std::unexpected(
      Rejection{"admin_key", "the admin key opens no MCP endpoint; make a key for this one", {"admin key"}});
}

Visit console_visit(const Context& context, Caller caller) {
  caller.scopes = Selection<std::string>::everything();
  caller.bank_accounts = Selection<Id>::everything();
  return {
      {.identity = "console", .path = "/admin/api", .door = Door::console}, std::move(caller), read_switches(context)};
}

std::string metadata_parameter(const Context& context, const Endpoint& endpoint) {
  return concat(R"(resource_metadata=")", context.deployment.base_url, "/.well-known/oauth-protected-resource",
                endpoint.path, endpoint.lean ? lean_suffix : "", '"');
}

}  // namespace

Knock Knock::of(const HttpRequest& request) {
  Knock knock{trim(request.header("x-api-key").value_or("")), trim(request.header("x-organization").value_or("")),
              request.client_address};
  if (const auto authorization = request.header("authorization").transform(trim);
      authorization && !authorization->empty()) {
    constexpr std::string_view scheme = "bearer ";
    const bool is_bearer = equal_ignoring_case(authorization->substr(0, scheme.size()), scheme);
    // Another scheme is a credential that we do not know, and never counts as none.
    knock.credential = is_bearer ? trim(authorization->substr(scheme.size())) : "?";
  }
  return knock;
}

std::optional<Visit> visit_as_user(const Context& context, Endpoint endpoint, const Delegation& delegation,
                                   const Knock& knock) {
  const auto user = Table<User>(context.store).cached(delegation.user_id);
  if (!user || !user->active || endpoint.identity != delegation.endpoint) return std::nullopt;
  if (delegation.by_oauth && !endpoint.oauth.enabled) return std::nullopt;

  const Selection<std::string> allowed(!delegation.by_oauth, endpoint.oauth.scopes);
  Caller caller{.credential = delegation.credential,
                .actor = {user->email, delegation.client, delegation.support, std::string(knock.address)},
                .user_id = user->id,
                .rights = rights_of(context.store, *user),
                .scopes = allowed.narrowed_to(delegation.scopes),
                .bank_accounts = endpoint.bank_accounts};
  if (delegation.by_oauth) caller.obtainable_scopes = endpoint.oauth.scopes;
  if (delegation.bank_accounts) caller.bank_accounts = endpoint.bank_accounts.narrowed_to(*delegation.bank_accounts);
  if (endpoint.door == Door::projects) {
    caller.standing = find_standing(context, user->id, delegation.organization_id, knock.organization);
    caller.account_wide = !delegation.organization_id && knock.organization.empty();
  }
  return Visit{std::move(endpoint), std::move(caller), read_switches(context)};
}

Visit visit_to_organization(const Context& context, Visit visit, std::string_view named) {
  if (!named.empty()) visit.caller.standing = find_standing(context, visit.caller.user_id, std::nullopt, named);
  return visit;
}

Result<Visit> visit_of_key(const Context& context, const Endpoint& endpoint, std::string_view hash,
                           const Knock& knock) {
  const bool is_users = Table<UserKey>(context.store).find("hash", hash) != nullptr;
  auto visit = (is_users ? visit_by_user_key : visit_by_integration_key)(context, endpoint, hash, knock);
  if (!visit) return fail(Code::unauthenticated, visit.error().message);
  return *std::move(visit);
}

Result<Visit> authenticate_at_mcp(Context& context, std::string_view path, const Knock& knock) {
  auto visit = identify(context, path, knock);
  if (!visit) return refuse(context, door_at(path), knock, std::move(visit).error());
  return *std::move(visit);
}

Result<Visit> authenticate_at_console(Context& context, const HttpRequest& request) {
  const auto knock = Knock::of(request);
  const std::string address(knock.address);
  if (!knock.credential.empty()) {
    if (!is_admin_key(context.store, knock.credential)) {
      return refuse(context, Door::console, knock, {"credential", "this is not the tenant's admin key"});
    }
    return console_visit(context, {.credential = "admin_key",
                                   .actor = {.name = "admin key", .address = address},
                                   .rights = Selection<std::string>::everything(),
                                   .standing = find_admin_standing(context, knock.organization)});
  }

  const auto session = current_session(context, request);
  if (!session)
    return refuse(context, Door::console, knock,
                  {"no_credential", "sign in, or send the admin key as Authorization: Bearer …"});
  TRY(check_same_origin(context, request));
  const auto user = Table<User>(context.store).cached(session->user_id);
  if (!user) {
    return fail(Code::forbidden,
                context.audit.refuse({Door::console,
                                      "support",
                                      "a support account must switch to a user first, with switch_user",
                                      {session->support, "", session->support, address},
                                      "",
                                      true}));
  }
  return console_visit(context, {.credential = concat(Session::table, '/', session->id),
                                 .actor = {user->email, "", session->support, address},
                                 .user_id = user->id,
                                 .rights = rights_of(context.store, *user),
                                 .standing = find_standing(context, user->id, std::nullopt, knock.organization)});
}

Result<> authenticate_operator(Context& context, const Knock& knock) {
  const auto& token = context.deployment.operator_token;
  if (token.empty())
    return fail(Code::not_available, "configuration: set PORTICO_OPERATOR_TOKEN for the operator's actions");
  if (equal_secrets(tenant_share(context.deployment.tenant, knock.credential), token)) return {};
  return refuse(context, Door::console, knock, {"operator_token", "this needs the operator token"});
}

std::optional<std::string> path_for_key(Context& context, std::string_view key) {
  const auto hash = hash_secret(key);
  if (const auto found = Table<UserKey>(context.store).find("hash", hash))
    return std::string(path_of(to_door(found->door)));
  const auto found = Table<IntegrationKey>(context.store).find("hash", hash);
  const auto integration = found ? Table<Integration>(context.store).cached(found->integration_id) : nullptr;
  return integration ? std::optional(integration->path()) : std::nullopt;
}

std::string challenge(const Context& context, std::string_view path, const Knock& knock) {
  const auto endpoint = find_endpoint(context, path);
  const auto parameters =
      endpoint && endpoint->oauth.enabled
          ? concat(metadata_parameter(context, *endpoint), R"(, scope=")", join(endpoint->oauth.scopes, " "), '"')
          : R"(realm="portico")";
  return concat("Bearer ", parameters, knock.credential.empty() ? "" : R"(, error="invalid_token")");
}

std::string scope_challenge(const Context& context, const Visit& visit, std::string_view missing_scopes) {
  // Clients ask for exactly these, so what was granted is repeated.
  auto scopes = visit.caller.obtainable_scopes;
  const auto missing = split(missing_scopes, ' ');
  std::erase_if(scopes, [&](const auto& scope) {
    return !visit.caller.scopes.contains(scope) && !std::ranges::contains(missing, scope);
  });
  return concat(R"(Bearer error="insufficient_scope", scope=")", join(scopes, " "), R"(", )",
                metadata_parameter(context, visit.endpoint));
}

}  // namespace portico

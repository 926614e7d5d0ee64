#include "worker/oauth/grant.hpp"

#include <algorithm>
#include <utility>

#include "shared/crypto.hpp"
#include "shared/store/table.hpp"
#include "worker/identity/endpoints.hpp"
#include "worker/identity/user.hpp"
#include "worker/oauth/policy.hpp"

namespace portico::oauth {
namespace {

constexpr std::chrono::hours access_lifetime{1};
constexpr std::chrono::days idle_lifetime{90};
// Support's visit must not turn into lasting access.
constexpr std::chrono::days support_lifetime{1};

constexpr std::string_view refresh_token_prefix = "ort-";
constexpr std::size_t family_bytes = 16;

std::string_view family_of(std::string_view token) {
  return token.substr(0, refresh_token_prefix.size() + 2 * family_bytes);
}

}  // namespace

Delegation delegation_of(const Grant& grant, const Client& client) {
  return {.credential = concat(Grant::table, '/', grant.id),
          .client = client.name,
          .user_id = grant.user_id,
          .support = grant.support,
          .endpoint = grant.endpoint,
          .scopes = grant.scopes,
          .bank_accounts = grant.account_ids,
          .organization_id = grant.organization_id,
          .by_oauth = true};
}

std::optional<Delegation> find_delegation(const Context& context, std::string_view access_token,
                                          const std::optional<Endpoint>& endpoint) {
  Store& store = context.store;
  const auto token = Table<AccessToken>(store).find("hash", hash_secret(access_token));
  const auto grant = token && token->expires_at > store.now() ? Table<Grant>(store).cached(token->grant_id) : nullptr;
  if (!grant) return std::nullopt;
  const auto client = Table<Client>(store).cached(grant->app_id);
  const bool is_its_endpoint = endpoint && endpoint->identity == grant->endpoint;
  if (!client || (is_its_endpoint && !admit(context, *endpoint, *client, grant->redirect_uri))) return std::nullopt;
  auto delegation = delegation_of(*grant, *client);
  delegation.scopes = token->scopes;
  return delegation;
}

std::optional<Grant> grant_of_refresh_token(Store& store, std::string_view token) {
  const auto grant = Table<Grant>(store).find("familyHash", hash_secret(family_of(token)));
  return grant ? std::optional(*grant) : std::nullopt;
}

void attribute(Exchange& exchange, const Grant& grant) {
  if (const auto user = Table<User>(exchange.store).cached(grant.user_id)) exchange.actor.name = user->email;
  if (const auto client = Table<Client>(exchange.store).cached(grant.app_id)) exchange.actor.client = client->name;
  if (const auto endpoint = endpoint_by_identity(exchange, grant.endpoint)) exchange.door = endpoint->door;
  exchange.actor.support = grant.support;
}

Verdict<Endpoint> check_grant(Exchange& exchange, const Grant& grant) {
  const auto user = Table<User>(exchange.store).cached(grant.user_id);
  const auto client = Table<Client>(exchange.store).cached(grant.app_id);
  auto endpoint = endpoint_by_identity(exchange, grant.endpoint);
  if (grant.expires_at <= exchange.store.now()) return refuse("invalid_grant", "it has expired; sign in again");
  if (!user || !user->active) return refuse("invalid_grant", "the user has been switched off");
  if (!client || !endpoint) return refuse("invalid_grant", "the app or the endpoint has been deleted");
  if (const auto admitted = admit(exchange, *endpoint, *client, grant.redirect_uri); !admitted) {
    return refuse("invalid_grant", admitted.error().description);
  }
  if (const auto requested = TRY(requested_endpoint(exchange)); requested && requested->identity != grant.endpoint) {
    return refuse("invalid_target", "the user consented to ", exchange.deployment.base_url, endpoint->path, " only");
  }
  return *std::move(endpoint);
}

Result<std::string> rotate(Store& store, Grant& grant, std::string_view previous) {
  auto token = previous.empty() ? concat(refresh_token_prefix, to_hex(random_bytes(store.host(), family_bytes)))
                                : std::string(family_of(previous));
  grant.family_hash = hash_secret(token);
  token += random_secret(store.host());
  grant.refresh_hash = hash_secret(token);
  grant.expires_at = grant.support.empty() ? store.now() + idle_lifetime : grant.created_at + support_lifetime;
  TRY(Table<Grant>(store).save(grant));
  return token;
}

Result<RawJson> issue_tokens(Store& store, const Grant& grant, std::vector<std::string> scopes,
                             std::string_view refresh_token) {
  const auto token = concat(access_token_prefix, random_secret(store.host()));
  const Instant expires_at = std::min<Instant>(store.now() + access_lifetime, grant.expires_at);
  JsonWriter out;
  out.begin_object().member("access_token", token).member("token_type", "Bearer");
  out.member("expires_in", std::chrono::floor<std::chrono::seconds>(expires_at - store.now()).count());
  out.member("refresh_token", refresh_token).member("scope", join(scopes, " "));
  TRY(Table<AccessToken>(store).add({{{}, hash_secret(token), expires_at}, grant.id, std::move(scopes)}));
  return out.end_object().take_json();
}

Verdict<RawJson> redeem(Exchange& exchange, Grant grant) {
  const auto endpoint = TRY(check_grant(exchange, grant));
  const auto refresh_token = TRY(rotate(exchange.store, grant, ""));
  return TRY(issue_tokens(exchange.store, grant, offered_among(endpoint, grant.scopes), refresh_token));
}

void revoke(Exchange& exchange, const Grant& grant) {
  Table<Grant>(exchange.store).erase(grant.id);
  exchange.record("oauth_revoke");
  exchange.store.commit();
}

}  // namespace portico::oauth

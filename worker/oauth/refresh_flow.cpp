// The refresh token grant. Each use replaces the token. Several processes of one app often share a token, so for a
// moment the old one still leads to the new one. After that, its use means that two parties hold it.
#include <algorithm>
#include <utility>

#include "shared/crypto.hpp"
#include "shared/store/table.hpp"
#include "worker/access/rate_limiter.hpp"
#include "worker/identity/tenant.hpp"
#include "worker/oauth/clients.hpp"
#include "worker/oauth/flows.hpp"
#include "worker/oauth/grant.hpp"
#include "worker/oauth/policy.hpp"
#include "worker/oauth/sweep.hpp"

namespace portico::oauth {
namespace {

constexpr std::chrono::minutes grace{2};
constexpr std::int64_t refreshes_per_second = 5;

// The grant's newest refresh token, if `token` is that one or led to it just now. A successor is sealed with the token
// before it as the context, so not even the tenant's secret opens it alone.
std::optional<std::string> newest_token(Store& store, const Grant& grant, std::string_view secret, std::string token) {
  for (auto hash = hash_secret(token); !equal_secrets(hash, grant.refresh_hash); hash = hash_secret(token)) {
    const auto rotation = Table<Rotation>(store).find("hash", hash);
    if (!rotation || rotation->expires_at <= store.now()) return std::nullopt;
    auto successor = unseal(secret, token, rotation->sealed_successor);
    if (!successor) return std::nullopt;
    token = *std::move(successor);
  }
  return token;
}

Result<std::string> replace(Store& store, Grant& grant, std::string_view secret, std::string_view token) {
  auto successor = TRY(rotate(store, grant, token));
  TRY(Table<Rotation>(store).add(
      {{{}, hash_secret(token), store.now() + grace}, seal(store.host(), secret, token, successor)}));
  schedule_once(store, sweep_rotations_job, store.now() + grace);
  return successor;
}

Verdict<std::vector<std::string>> narrowed_scopes(const Exchange& exchange, const Endpoint& endpoint,
                                                  const Grant& grant) {
  auto scopes = known_scopes(endpoint, exchange["scope"]);
  if (scopes.empty()) return offered_among(endpoint, grant.scopes);
  for (const auto& scope : scopes) {
    if (!std::ranges::contains(grant.scopes, scope)) {
      return refuse("invalid_scope", "the user has not consented to ", scope, "; leave scope out, or sign in again");
    }
  }
  return scopes;
}

}  // namespace

Verdict<RawJson> exchange_refresh_token(Exchange& exchange) {
  Store& store = exchange.store;
  const auto token = TRY(exchange.required("refresh_token"));
  auto grant = grant_of_refresh_token(store, token);
  if (!TRY(comes_from(exchange, grant))) {
    return refuse("invalid_grant", "the refresh token is unknown, revoked or another app's; sign in again");
  }
  attribute(exchange, *grant);
  const auto secret = TRY(tenant_secret(exchange));
  auto newest = newest_token(store, *grant, secret, std::string(token));
  if (!newest) {
    revoke(exchange, *grant);
    return refuse("invalid_grant",
                  "the refresh token was used before, so the connection is now revoked; sign in again");
  }
  if (exchange.limiter.take(concat("oauth refresh ", grant->id), refreshes_per_second, store.now())) {
    return refuse("temporarily_unavailable", "too many refreshes; an access token lasts an hour");
  }
  const auto endpoint = TRY(check_grant(exchange, *grant));
  auto scopes = TRY(narrowed_scopes(exchange, endpoint, *grant));
  if (*newest == token) newest = TRY(replace(store, *grant, secret, token));
  return TRY(issue_tokens(store, *grant, std::move(scopes), *newest));
}

}  // namespace portico::oauth

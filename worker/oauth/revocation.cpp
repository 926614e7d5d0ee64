// Token revocation (RFC 7009). The answer is the same whether or not the token was known.
#include "shared/crypto.hpp"
#include "shared/store/table.hpp"
#include "worker/oauth/clients.hpp"
#include "worker/oauth/flows.hpp"
#include "worker/oauth/grant.hpp"

namespace portico::oauth {

Verdict<StepOutcome> serve_revocation(Exchange& exchange) {
  Store& store = exchange.store;
  const auto token = TRY(exchange.required("token"));
  const auto access = Table<AccessToken>(store).find("hash", hash_secret(token));
  const auto grant = access ? Table<Grant>(store).get(access->grant_id) : grant_of_refresh_token(store, token);
  if (TRY(comes_from(exchange, grant))) {
    attribute(exchange, *grant);
    if (access) {
      Table<AccessToken>(store).erase(access->id);
      exchange.record("oauth_revoke_access_token");
    } else {
      revoke(exchange, *grant);
    }
  }
  return json_response(200, "{}");
}

}  // namespace portico::oauth

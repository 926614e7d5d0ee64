#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "shared/json/writer.hpp"
#include "worker/identity/authenticate.hpp"
#include "worker/oauth/exchange.hpp"
#include "worker/oauth/records.hpp"

// Grants and their tokens, whichever flow they came from.
namespace portico::oauth {

inline constexpr std::string_view access_token_prefix = "oat-";

// What an access token stands for, if it is live. At its own endpoint, that must also still admit its app.
[[nodiscard]] std::optional<Delegation> find_delegation(const Context& context, std::string_view access_token,
                                                        const std::optional<Endpoint>& endpoint);

[[nodiscard]] Delegation delegation_of(const Grant& grant, const Client& client);

// Also for a refresh token that has been replaced.
[[nodiscard]] std::optional<Grant> grant_of_refresh_token(Store& store, std::string_view token);

// Names the grant's user, app and door in what the exchange logs from here on.
void attribute(Exchange& exchange, const Grant& grant);

// The grant's endpoint, if the grant may still yield tokens, and for the `resource` that is asked for.
[[nodiscard]] Verdict<Endpoint> check_grant(Exchange& exchange, const Grant& grant);

// Makes and saves the grant's next refresh token. `previous` is empty for the first.
[[nodiscard]] Result<std::string> rotate(Store& store, Grant& grant, std::string_view previous);

// Makes an access token, and the token response around it.
[[nodiscard]] Result<RawJson> issue_tokens(Store& store, const Grant& grant, std::vector<std::string> scopes,
                                           std::string_view refresh_token);

// The first tokens of a grant.
[[nodiscard]] Verdict<RawJson> redeem(Exchange& exchange, Grant grant);

// Commits, so that it also holds if the request is then refused.
void revoke(Exchange& exchange, const Grant& grant);

}  // namespace portico::oauth

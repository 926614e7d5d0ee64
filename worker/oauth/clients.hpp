#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "shared/json/json.hpp"
#include "worker/oauth/exchange.hpp"
#include "worker/oauth/records.hpp"

// Who an app is.
namespace portico::oauth {

inline constexpr std::string_view device_grant = "urn:ietf:params:oauth:grant-type:device_code";
inline constexpr std::int64_t most_redirect_uris = 20;
inline constexpr std::string_view redirect_rule =
    "each must be an https address, an http address on localhost, 127.0.0.1 or [::1], or an app's own scheme; "
    "in ASCII, of at most 1000 characters, and without a fragment";

[[nodiscard]] std::optional<Client> find_client(Store& store, std::string_view client_id);

// The app of that id, unless it is unknown or revoked.
[[nodiscard]] Verdict<Client> known_client(Exchange& exchange, std::string_view client_id);

// The app that a request comes from, by HTTP Basic or by its form. A confidential one must show its secret.
[[nodiscard]] Verdict<Client> authenticate_client(Exchange& exchange);
// Likewise, but a public app need not name itself when it shows a token (RFC 6749 section 6).
[[nodiscard]] Verdict<bool> comes_from(Exchange& exchange, const std::optional<Grant>& grant);

// What a registration or a metadata document says (RFC 7591). What is unknown or unsupported is left out.
[[nodiscard]] Verdict<Client> read_metadata(JsonView metadata);

// Short, on one line, and without characters that hide or reorder text.
[[nodiscard]] std::string plain_name(std::string_view name);

// Gives a client its id, and returns its secret if it is to have one.
[[nodiscard]] std::string issue_credentials(Host& host, Client& client, bool confidential);

// Limits what anyone can make the server store or fetch without signing in. Commits.
[[nodiscard]] Verdict<> throttle_stranger(Exchange& exchange);

// A new record pushes out the one made this many before it, if no user has taken that up. So strangers can neither
// fill storage nor, by filling a quota, shut others out.
inline constexpr Id most_unclaimed = 2000;

// Stores a new app that no user has consented to yet.
[[nodiscard]] Result<> add_unclaimed(Store& store, Client& client);

}  // namespace portico::oauth

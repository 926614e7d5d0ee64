#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "worker/access/endpoint.hpp"
#include "worker/oauth/exchange.hpp"
#include "worker/oauth/records.hpp"

// What an endpoint lets apps do. It is asked at consent, at /token and with every request, so a change bites at once.
namespace portico::oauth {

// `redirect_uri` is empty in the device flow.
[[nodiscard]] Verdict<> admit(const Context& context, const Endpoint& endpoint, const Client& client,
                              std::string_view redirect_uri);

// Registering names no endpoint, so it is open as long as one would admit the app.
[[nodiscard]] Verdict<> check_registration_is_open(const Context& context);

// The endpoint at a path, which may be that of its lean mode.
[[nodiscard]] std::optional<Endpoint> endpoint_at(const Context& context, std::string_view path);

// The endpoint that `resource` names (RFC 8707). Empty if it is left out, or is the bare origin.
[[nodiscard]] Verdict<std::optional<Endpoint>> requested_endpoint(Exchange& exchange);

// Those that `scope` names and the endpoint offers, with the one that opens it. Unknown names are dropped.
[[nodiscard]] std::vector<std::string> known_scopes(const Endpoint& endpoint, std::string_view scope);

// Those that the endpoint still offers.
[[nodiscard]] std::vector<std::string> offered_among(const Endpoint& endpoint, std::vector<std::string> scopes);

}  // namespace portico::oauth

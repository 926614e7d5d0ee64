#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "shared/http.hpp"
#include "worker/access/endpoint.hpp"
#include "worker/services/context.hpp"

// From a credential to a caller. Failures are `unauthenticated`, and tell a stranger nothing about what exists.
namespace portico {

// From `Authorization: Bearer`, or else `X-API-KEY`; empty if there is none.
[[nodiscard]] std::string_view credential_of(const HttpRequest& request);

// Whether a path has the form of an MCP endpoint's. Paths come without a trailing slash.
[[nodiscard]] bool is_mcp_path(std::string_view path);

[[nodiscard]] Result<Visit> authenticate_at_mcp(Context& context, std::string_view path, std::string_view credential);
[[nodiscard]] Result<Visit> authenticate_at_console(Context& context, std::string_view credential);
[[nodiscard]] Result<> authenticate_operator(const Context& context, std::string_view credential);

// The path of the one endpoint that a key was made for.
[[nodiscard]] std::optional<std::string> path_for_key(Context& context, std::string_view key);

// The value of `WWW-Authenticate` for a 401.
[[nodiscard]] std::string challenge(std::string_view credential);

}  // namespace portico

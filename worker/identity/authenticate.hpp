#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "shared/http.hpp"
#include "worker/access/endpoint.hpp"
#include "worker/services/context.hpp"

// From a credential to a caller. A failure tells a stranger nothing about what exists. It is logged, and its message
// ends with the reference.
namespace portico {

// What a request shows at the door.
struct Knock {
  // Empty if there is none.
  std::string_view credential;
  std::string_view organization;
  std::string_view address;

  // The credential is in `Authorization: Bearer`, or else `X-API-KEY`.
  [[nodiscard]] static Knock of(const HttpRequest& request);
};

// What a user key or an OAuth token stands for. From here on the two are the same.
struct Delegation {
  // Such as `user_key/7`; the same for all of a grant's tokens.
  std::string credential;
  std::string client;
  Id user_id = 0;
  // The support account that made it while acting as the user.
  std::string support;
  // The Endpoint's identity.
  std::string endpoint;
  std::vector<std::string> scopes;
  // Limits within what the endpoint and the user have.
  std::optional<std::vector<Id>> bank_accounts;
  std::optional<Id> organization_id;
  bool by_oauth = false;
};

[[nodiscard]] Result<Visit> authenticate_at_mcp(Context& context, std::string_view path, const Knock& knock);
// By the admin key, or by a session's cookie from the tenant's own origin.
[[nodiscard]] Result<Visit> authenticate_at_console(Context& context, const HttpRequest& request);
[[nodiscard]] Result<> authenticate_operator(Context& context, const Knock& knock);

// The visit that a delegation would make at an endpoint now; empty if it does not open it. It logs nothing.
[[nodiscard]] std::optional<Visit> visit_as_user(const Context& context, Endpoint endpoint,
                                                 const Delegation& delegation, const Knock& knock);

// An account-wide visit, for the organisation that one of its calls has named, if any.
[[nodiscard]] Visit visit_to_organization(const Context& context, Visit visit, std::string_view named);

// The same for the stored key with this hash. The error says why it would be turned away.
[[nodiscard]] Result<Visit> visit_of_key(const Context& context, const Endpoint& endpoint, std::string_view hash,
                                         const Knock& knock);

// The path of the one endpoint that a key was made for.
[[nodiscard]] std::optional<std::string> path_for_key(Context& context, std::string_view key);

// Values of `WWW-Authenticate`: for a 401, and for a 403 that consent to `missing_scopes` would mend.
[[nodiscard]] std::string challenge(const Context& context, std::string_view path, const Knock& knock);
[[nodiscard]] std::string scope_challenge(const Context& context, const Visit& visit, std::string_view missing_scopes);

}  // namespace portico

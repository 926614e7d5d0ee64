// Protected resource metadata (RFC 9728) and authorization server metadata (RFC 8414).
#include <algorithm>
#include <array>

#include "shared/store/single.hpp"
#include "worker/identity/endpoints.hpp"
#include "worker/oauth/clients.hpp"
#include "worker/oauth/flows.hpp"
#include "worker/oauth/policy.hpp"

namespace portico::oauth {
namespace {

std::vector<std::string> all_scopes(const Context& context) {
  std::vector<std::string> scopes;
  for (const auto& endpoint : all_endpoints(context)) {
    for (const auto& scope : endpoint.oauth.scopes) {
      if (endpoint.oauth.enabled && !std::ranges::contains(scopes, scope)) scopes.push_back(scope);
    }
  }
  return scopes;
}

// Without a path it describes the bare origin, for which the user chooses an endpoint at consent.
HttpResponse describe_resource(const Context& context, std::string_view path) {
  const std::string& base = context.deployment.base_url;
  const auto endpoint = endpoint_at(context, path);
  if (!path.empty() && !(endpoint && endpoint->oauth.enabled)) {
    return error_response({Code::not_found, "no endpoint at this path takes OAuth; use a key, or switch OAuth on"});
  }
  JsonWriter out;
  out.begin_object().member("resource", concat(base, path)).array_member("authorization_servers", std::array{base});
  out.array_member("scopes_supported", endpoint ? endpoint->oauth.scopes : all_scopes(context));
  out.array_member("bearer_methods_supported", std::array{"header"});
  return json_response(200, out.end_object().take());
}

HttpResponse describe_server(const Context& context) {
  constexpr std::array methods{"none", "client_secret_basic", "client_secret_post"};
  const std::string& base = context.deployment.base_url;
  JsonWriter out;
  out.begin_object().member("issuer", base).member("authorization_endpoint", base + "/authorize");
  out.member("token_endpoint", base + "/token").member("registration_endpoint", base + "/register");
  out.member("revocation_endpoint", base + "/revoke");
  out.member("device_authorization_endpoint", base + "/device_authorization");
  out.array_member("response_types_supported", std::array{"code"});
  out.array_member("response_modes_supported", std::array{"query"});
  out.array_member("grant_types_supported", std::array{"authorization_code"sv, "refresh_token"sv, device_grant});
  out.array_member("code_challenge_methods_supported", std::array{"S256"});
  out.array_member("token_endpoint_auth_methods_supported", methods);
  out.array_member("revocation_endpoint_auth_methods_supported", methods);
  out.array_member("scopes_supported", all_scopes(context));
  out.member("client_id_metadata_document_supported", load_single<Settings>(context.store)->metadata_documents);
  out.member("authorization_response_iss_parameter_supported", true);
  return json_response(200, out.end_object().take());
}

}  // namespace

HttpResponse serve_discovery(const Context& context, std::string_view path) {
  const auto document = path.substr(0, path.find('/'));
  if (document == "oauth-protected-resource") return describe_resource(context, path.substr(document.size()));
  // Some clients add the endpoint's path, though the issuer has none.
  if (document == "oauth-authorization-server") return describe_server(context);
  return error_response({Code::not_found, "no such document; see /.well-known/oauth-authorization-server"});
}

}  // namespace portico::oauth

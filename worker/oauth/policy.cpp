#include "worker/oauth/policy.hpp"

#include <algorithm>
#include <utility>

#include "shared/store/single.hpp"
#include "worker/identity/endpoints.hpp"
#include "worker/oauth/uri.hpp"

namespace portico::oauth {
namespace {

Verdict<std::optional<Endpoint>> endpoint_named(const Context& context, std::string_view resource) {
  const auto base = Uri::parse(context.deployment.base_url);
  const auto uri = Uri::parse(resource.substr(0, resource.find('?')));
  if (base && uri && uri->scheme == base->scheme && uri->host == base->host && uri->port == base->port) {
    if (uri->path == "/") return std::nullopt;
    if (auto endpoint = endpoint_at(context, uri->path)) return endpoint;
  }
  return refuse("invalid_target", "resource must be the URL of an MCP endpoint under ", context.deployment.base_url);
}

}  // namespace

Verdict<> admit(const Context& context, const Endpoint& endpoint, const Client& client, std::string_view redirect_uri) {
  const auto deny = [](std::string_view why) { return refuse("unauthorized_client", why); };
  const OAuthPolicy& policy = endpoint.oauth;
  const bool registered = client.source == Source::registered;
  if (client.revoked) return deny("this app has been revoked");
  if (!policy.enabled) return deny("OAuth is switched off for this endpoint; its owner can switch it on");
  if (registered && client.endpoint != endpoint.identity) return deny("this app is registered for another endpoint");
  if (!registered && !policy.registration) {
    return deny("this endpoint admits only apps that its owner has registered; the owner can switch registration on");
  }
  if (client.source == Source::document && !load_single<Settings>(context.store)->metadata_documents) {
    return deny("client ID metadata documents are switched off; register the app instead");
  }
  if (policy.redirect_domains.empty()) return {};
  if (!redirect_uri.empty()) {
    if (is_within_domains(redirect_uri, policy.redirect_domains)) return {};
    return deny("the app's redirect address is not among this endpoint's allowed redirect domains");
  }
  // A device has no address to check, so any app could get around the list that way.
  if (registered || std::ranges::contains(policy.redirect_domains, "device:")) return {};
  return deny("with a list of redirect domains, the device flow needs a registered app, or device: on the list");
}

Verdict<> check_registration_is_open(const Context& context) {
  const auto is_open = [](const Endpoint& endpoint) { return endpoint.oauth.enabled && endpoint.oauth.registration; };
  if (std::ranges::any_of(all_endpoints(context), is_open)) return {};
  return refuse("unauthorized_client", "apps may not register themselves here; ask the owner to register this one");
}

std::optional<Endpoint> endpoint_at(const Context& context, std::string_view path) {
  if (path.ends_with('/')) path.remove_suffix(1);
  return find_endpoint(context, path);
}

Verdict<std::optional<Endpoint>> requested_endpoint(Exchange& exchange) {
  std::optional<Endpoint> found;
  for (const auto& [name, value] : exchange.parameters) {
    if (name != "resource") continue;
    auto named = TRY(endpoint_named(exchange, value));
    if (!named) continue;
    if (found && found->identity != named->identity) {
      return refuse("invalid_target", "a token opens one endpoint; ask for each resource separately");
    }
    exchange.door = named->door;
    found = std::move(named);
  }
  return found;
}

std::vector<std::string> known_scopes(const Endpoint& endpoint, std::string_view scope) {
  auto names = split(scope, ' ');
  auto scopes = endpoint.oauth.scopes;
  if (std::ranges::find_first_of(names, scopes) == names.end()) return {};
  names.push_back(mcp_scope);
  std::erase_if(scopes, [&](const std::string& offered) { return !std::ranges::contains(names, offered); });
  return scopes;
}

std::vector<std::string> offered_among(const Endpoint& endpoint, std::vector<std::string> scopes) {
  std::erase_if(scopes, [&](const std::string& scope) { return !std::ranges::contains(endpoint.oauth.scopes, scope); });
  return scopes;
}

}  // namespace portico::oauth

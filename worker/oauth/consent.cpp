#include "worker/oauth/consent.hpp"

#include <algorithm>
#include <utility>

#include "shared/store/table.hpp"
#include "worker/access/decide.hpp"
#include "worker/identity/endpoints.hpp"
#include "worker/identity/organization.hpp"
#include "worker/oauth/consent_page.hpp"
#include "worker/oauth/grant.hpp"
#include "worker/oauth/policy.hpp"
#include "worker/oauth/sweep.hpp"

namespace portico::oauth {
namespace {

using pages::Page;

// By the same decision that will serve the token.
void add_tools(const Context& context, const Delegation& delegation, Prospect& prospect) {
  const auto visit = visit_as_user(context, prospect.endpoint, delegation, {});
  for (const Offer* offer : context.catalogue.offers_for(prospect.endpoint.tools)) {
    if (visit && !refusing_layer(context.store, *visit, *offer) &&
        !std::ranges::contains(prospect.tools, offer->tool)) {
      prospect.tools.push_back(offer->tool);
    }
  }
}

Prospect foresee(const Context& context, const Endpoint& endpoint, Delegation delegation) {
  Prospect prospect{endpoint, delegation.scopes};
  add_tools(context, delegation, prospect);
  if (endpoint.door == Door::projects) {
    for (const auto& membership : Table<Membership>(context.store).where("userId", delegation.user_id)) {
      const auto organization = Table<Organization>(context.store).cached(membership.organization_id);
      if (organization) prospect.organizations.push_back({organization->id, organization->name});
      delegation.organization_id = membership.organization_id;
      add_tools(context, delegation, prospect);
    }
  }
  // Whoever may use no tool does not get to see the accounts' names either.
  if (endpoint.oauth.choose_accounts && !prospect.tools.empty()) {
    prospect.accounts = context.catalogue.bank_accounts(context.store);
    std::erase_if(prospect.accounts,
                  [&](const Grantable& account) { return !endpoint.bank_accounts.contains(account.id); });
  }
  return prospect;
}

std::vector<Id> chosen(const Page& page, std::string_view name, const std::vector<Grantable>& offered) {
  std::vector<Id> ids;
  for (const Grantable& item : offered) {
    if (std::ranges::contains(page.form, NamedValues::value_type(name, concat(item.id)))) ids.push_back(item.id);
  }
  return ids;
}

// False if one is missing.
bool read_choices(const Page& page, const Prospect& prospect, Grant& grant) {
  if (prospect.endpoint.oauth.choose_accounts) {
    grant.account_ids = chosen(page, "account", prospect.accounts);
    if (grant.account_ids->empty() && !prospect.accounts.empty()) return false;
  }
  if (prospect.organizations.empty()) return true;
  const auto organizations = chosen(page, "organization", prospect.organizations);
  if (organizations.size() != 1) return false;
  grant.organization_id = organizations.front();
  return true;
}

Result<> record_consent(Exchange& exchange, Client client) {
  exchange.record("oauth_consent");
  schedule_sweep(exchange.store);
  if (!std::exchange(client.expires_at, std::nullopt)) return {};
  return Table<Client>(exchange.store).save(client);
}

}  // namespace

Verdict<std::vector<Endpoint>> admitting_endpoints(Exchange& exchange, const Petition& petition,
                                                   const std::optional<Endpoint>& requested) {
  if (requested) {
    TRY(admit(exchange, *requested, petition.client, petition.redirect_uri));
    return std::vector{*requested};
  }
  auto endpoints = all_endpoints(exchange);
  std::erase_if(endpoints, [&](const Endpoint& endpoint) {
    return !endpoint.active || !admit(exchange, endpoint, petition.client, petition.redirect_uri);
  });
  if (!endpoints.empty()) return endpoints;
  return refuse("unauthorized_client", "no endpoint admits this app; the owner can check the OAuth settings");
}

Verdict<Consent> ask_for_consent(const Page& page, Exchange& exchange, const pages::SignedIn& user,
                                 const Petition& petition) {
  exchange.actor = user.actor;
  exchange.actor.client = petition.client.name;
  if (page.intends("deny")) return Declined{};
  const auto& endpoints = petition.endpoints;
  const auto endpoint = endpoints.size() == 1 && page.parameter("endpoint").empty()
                            ? endpoints.begin()
                            : std::ranges::find(endpoints, page.parameter("endpoint"), &Endpoint::identity);
  if (endpoint == endpoints.end()) return show_endpoints(page, petition);
  exchange.door = endpoint->door;

  Grant grant{.app_id = petition.client.id,
              .user_id = user.user_id,
              .support = user.actor.support,
              .endpoint = endpoint->identity,
              .scopes = known_scopes(*endpoint, petition.scope),
              .redirect_uri = petition.redirect_uri};
  if (grant.scopes.empty()) grant.scopes = endpoint->oauth.scopes;
  const auto prospect = foresee(exchange, *endpoint, delegation_of(grant, petition.client));
  if (!page.intends("allow") || !read_choices(page, prospect, grant))
    return show_consent(page, user, petition, prospect);
  TRY(record_consent(exchange, petition.client));
  return grant;
}

}  // namespace portico::oauth

#include "worker/access/decide.hpp"

#include "worker/access/rights.hpp"

namespace portico {
namespace {

bool is_booking_door(Door door) { return door == Door::booking || door == Door::config || door == Door::operations; }

}  // namespace

std::optional<Layer> refusing_layer(Store& store, const Visit& visit, const Offer& offer) {
  const auto& [endpoint, caller, switches] = visit;
  const About& about = offer.tool->about;
  const auto lacks = [&caller](std::string_view right) { return !right.empty() && !caller.rights.contains(right); };

  if (endpoint.door != offer.door && endpoint.door != Door::console) return Layer::door;
  if (caller.visitor && !about.for_visitors) return Layer::door;
  if (!endpoint.active) return Layer::inactive;
  if (!endpoint.tools.contains(about.name)) return Layer::selection;
  // An integration's "all tools" are the banking tools.
  if (offer.is_stored() && endpoint.door != Door::console && endpoint.tools.is_everything()) return Layer::selection;
  if (is_booking_door(offer.door) && !switches.agent_active) return Layer::agent;
  if (offer.door == Door::config && !(switches.provider_lock_open && switches.licensee_lock_open)) return Layer::lock;
  if (about.lacks && !about.lacks(store).empty()) return Layer::set_up;
  // Visitors hold no rights: their tools ask for proof of ownership instead.
  if (caller.visitor) return std::nullopt;

  if (lacks(main_right(offer.door))) return Layer::main_right;
  if (!caller.rights.is_everything() && lacks(tool_right(offer))) return Layer::tool_right;
  if (lacks(domain_right(offer))) return Layer::domain_right;
  // The admin key may manage an organisation, but is none of its members.
  if (offer.door == Door::projects && caller.user_id == 0) return Layer::organization;
  if (about.role) {
    if (!caller.standing) return Layer::organization;
    if (caller.standing->role < *about.role) return Layer::role;
    if (std::ranges::contains(caller.standing->modules_off, about.module)) return Layer::module;
  }
  if (!missing_scopes(visit, offer).empty()) return Layer::scope;
  return std::nullopt;
}

bool is_listed(Store& store, const Visit& visit, const Offer& offer) {
  const auto layer = refusing_layer(store, visit, offer);
  const bool depends_on_organization = layer == Layer::organization || layer == Layer::role || layer == Layer::module;
  return !layer || (visit.caller.account_wide && depends_on_organization && missing_scopes(visit, offer).empty());
}

std::vector<const Offer*> listed_offers(const Context& context, const Visit& visit) {
  auto offers = context.catalogue.offers_for(visit.endpoint.tools);
  std::erase_if(offers, [&](const Offer* offer) { return !is_listed(context.store, visit, *offer); });
  return offers;
}

std::vector<std::string_view> missing_scopes(const Visit& visit, const Offer& offer) {
  std::vector<std::string_view> missing;
  const auto need = [&](std::string_view scope) {
    if (!visit.caller.scopes.contains(scope)) missing.push_back(scope);
  };
  if (offer.door != Door::projects) need(mcp_scope);
  if (!is_booking_door(offer.door)) need(offer.tool->about.scope);
  return missing;
}

std::string explain(Layer layer, Store& store, const Visit& visit, const Offer& offer) {
  const About& about = offer.tool->about;
  const auto needs = [&about](const auto&... what) { return concat(about.name, " needs ", what...); };
  switch (layer) {
    case Layer::door:
      return concat(about.name, " is behind another door");
    case Layer::inactive:
      return "this integration is switched off";
    case Layer::selection:
      return concat(about.name, " is not among this integration's tools");
    case Layer::agent:
      return "the agent is switched off";
    case Layer::lock:
      return concat("the config door is locked by the ", visit.switches.provider_lock_open ? "licensee" : "provider");
    case Layer::set_up:
      return needs(about.lacks(store));
    case Layer::main_right:
      return needs("this door's main right, ", main_right(offer.door));
    case Layer::tool_right:
      return needs("the right ", tool_right(offer));
    case Layer::domain_right:
      return needs("the right ", domain_right(offer));
    case Layer::organization:
      return needs("an organisation of which you are a member; name it in ",
                   visit.caller.account_wide ? "the argument organization" : "X-Organization");
    case Layer::role:
      return needs("at least the role ", name_of(*about.role));
    case Layer::module:
      return needs("the module ", about.module, ", which is switched off");
    case Layer::scope:
      break;
  }
  return needs("the scope ", join(missing_scopes(visit, offer), " and "));
}

}  // namespace portico

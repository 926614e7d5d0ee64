#include "worker/app/inspect.hpp"

#include <utility>

#include "shared/text/utf8.hpp"
#include "worker/access/decide.hpp"
#include "worker/access/rights.hpp"
#include "worker/identity/authenticate.hpp"
#include "worker/identity/endpoints.hpp"
#include "worker/identity/integration.hpp"
#include "worker/identity/user.hpp"
#include "worker/identity/user_key.hpp"
#include "worker/mcp/http.hpp"
#include "worker/tools/record_tools.hpp"

namespace portico {
namespace {

// An integration that takes only keys is for those who manage integrations. Any user can connect to the others.
bool is_within_reach(const Endpoint& endpoint, const Caller& caller, std::string_view right) {
  return endpoint.door != Door::integration || endpoint.oauth.enabled || caller.rights.contains(right);
}

Result<Endpoint> reachable_endpoint(const Context& context, const Caller& caller, std::string_view path,
                                    std::string_view right) {
  auto endpoint = find_endpoint(context, path);
  if (endpoint && endpoint->path != visitor_path && is_within_reach(*endpoint, caller, right))
    return *std::move(endpoint);
  return fail(Code::not_found, "path: you can use no endpoint at ", quote(path));
}

// As a client to which the user has granted every scope that the endpoint allows.
Result<Visit> visit_of_user(const Context& context, const Endpoint& endpoint, Delegation delegation,
                            const Knock& knock) {
  delegation.endpoint = endpoint.identity;
  delegation.scopes = endpoint.oauth.scopes;
  if (auto visit = visit_as_user(context, endpoint, delegation, knock)) return *std::move(visit);
  return fail(Code::unauthenticated, "the user is switched off");
}

struct ListEndpoints {
  static constexpr About about{.name = "list_endpoints",
                               .summary = "List the MCP endpoints that you can connect to, with their switches.",
                               .scope = self_scope,
                               .effect = Effect::read};

  static Result<RawJson> run(Call& call) {
    JsonWriter out;
    out.begin_object().key("items").begin_array();
    for (const Endpoint& endpoint : all_endpoints(call)) {
      if (!is_within_reach(endpoint, call.caller, "integrations:read")) continue;
      out.begin_object().member("id", endpoint.identity).member("door", name_of(endpoint.door));
      out.optional_member("name", endpoint.label).member("path", endpoint.path);
      out.member("url", call.deployment.base_url + endpoint.path).member("active", endpoint.active);
      out.member("oauth", endpoint.oauth.enabled).member("registration", endpoint.oauth.registration);
      out.array_member("redirectDomains", endpoint.oauth.redirect_domains).end_object();
    }
    return out.end_array().member("providerLockOpen", call.deployment.config_door_open).end_object().take_json();
  }
};

struct ExplainAccess {
  std::string path;
  std::optional<Id> user_id;
  std::optional<Id> user_key_id;
  std::optional<Id> integration_key_id;
  std::string organization;

  static constexpr About about{.name = "explain_access",
                               .summary =
                                   "For each tool behind an endpoint's door, name the layer that refuses it to a user "
                                   "or a key. By default the user is you.",
                               .scope = self_scope,
                               .effect = Effect::read};
  static constexpr Field fields[]{
      field<&ExplainAccess::path>("path", "The endpoint's path, such as /mcpconfig.", {.required = true}),
      field<&ExplainAccess::user_id>("userId", "For this user. Another than you needs users:read."),
      field<&ExplainAccess::user_key_id>("userKeyId", "For this sk_ key. Needs menu_config_api."),
      field<&ExplainAccess::integration_key_id>("integrationKeyId", "For this mcp- key. Needs integrations:read."),
      field<&ExplainAccess::organization>("organization", "As in X-Organization.")};

  Result<Visit> visit_at(Call& call, const Endpoint& endpoint) const {
    const Knock knock{.organization = organization};
    if (user_key_id) {
      TRY(check_holds(call.caller, {"menu_config_api"}));
      return visit_of_key(call, endpoint, TRY(load_record<UserKey>(call, *user_key_id, "userKeyId")).hash, knock);
    }
    if (integration_key_id) {
      TRY(check_holds(call.caller, {"integrations:read"}));
      const auto key = TRY(load_record<IntegrationKey>(call, *integration_key_id, "integrationKeyId"));
      return visit_of_key(call, endpoint, key.hash, knock);
    }
    const Id user = user_id.value_or(call.caller.user_id);
    if (user != call.caller.user_id) TRY(check_holds(call.caller, {"users:read"}));
    return visit_of_user(call, endpoint, {.user_id = TRY(load_record<User>(call, user, "userId")).id}, knock);
  }

  Result<RawJson> run(Call& call) const {
    if (int{user_id.has_value()} + int{user_key_id.has_value()} + int{integration_key_id.has_value()} > 1)
      return fail(Code::invalid, "userId: give only one of userId, userKeyId and integrationKeyId");
    const auto endpoint = TRY(reachable_endpoint(call, call.caller, path, "integrations:read"));
    const auto visit = visit_at(call, endpoint);
    if (!visit && visit.error().code != Code::unauthenticated) return std::unexpected(visit.error());

    JsonWriter out;
    out.begin_object().key("items").begin_array();
    const bool sees_all = call.caller.rights.contains("integrations:read");
    for (const Offer* offer : sees_all ? call.catalogue.all_offers() : call.catalogue.offers_for(endpoint.tools)) {
      if (offer->door != endpoint.door) continue;
      out.begin_object().member("name", offer->tool->about.name);
      if (!visit) {
        out.member("layer", "credential").member("reason", visit.error().message);
      } else if (const auto layer = refusing_layer(call.store, *visit, *offer)) {
        out.member("layer", name_of(*layer)).member("reason", explain(*layer, call.store, *visit, *offer));
      }
      out.end_object();
    }
    return out.end_array().end_object().take_json();
  }
};

constexpr Tool actions[]{tool<ListEndpoints>(), tool<ExplainAccess>()};

}  // namespace

Result<StepOutcome> serve_trial(Context& context, const Step& step) {
  const auto resumed = resume(context, step.resumption);
  const Caller caller = TRY(authenticate_at_console(context, step.request)).caller;
  if (caller.user_id == 0) return fail(Code::invalid, trial_action, " acts as a user, and the admin key is none");
  const auto query = TRY(parse_form(step.request.query));
  const auto path = find_value(query, "path").value_or("");
  const auto endpoint = TRY(reachable_endpoint(context, caller, path, "integrations:write"));
  const Delegation delegation{.credential = caller.credential,
                              .client = "tool console",
                              .user_id = caller.user_id,
                              .support = caller.actor.support};
  const auto visit = TRY(visit_of_user(context, endpoint, delegation, Knock::of(step.request)));
  return mcp::serve_visit(context, visit, step, resumed);
}

std::span<const Tool> inspection_actions() { return actions; }

}  // namespace portico

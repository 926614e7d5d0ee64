#include "worker/access/admit.hpp"

#include <algorithm>
#include <utility>

#include "shared/text/utf8.hpp"
#include "worker/access/decide.hpp"
#include "worker/access/rate_limiter.hpp"
#include "worker/audit/log.hpp"

namespace portico {
namespace {

std::int64_t rate_for(const Deployment& deployment, const Caller& caller) {
  constexpr std::int64_t for_one_visitor = 5;
  // Where addresses are not known, all visitors count as one caller.
  const bool is_one_visitor = caller.visitor && !caller.actor.address.empty();
  return is_one_visitor ? std::min(for_one_visitor, deployment.calls_per_second) : deployment.calls_per_second;
}

}  // namespace

Result<> admit(Context& context, const Visit& visit) {
  if (visit.endpoint.active) return {};
  return fail(Code::forbidden, context.audit.refuse({.door = visit.endpoint.door,
                                                     .reason = name_of(Layer::inactive),
                                                     .message = "this integration is switched off",
                                                     .actor = visit.caller.actor,
                                                     .counted = true}));
}

std::expected<const Tool*, Denial> admit(Context& context, const Visit& visit, std::string_view name, bool first_step) {
  const Caller& caller = visit.caller;
  const Offer* offer = context.catalogue.find(name);
  const auto deny = [&](Code code, std::string_view reason, std::string message) {
    const bool counted = caller.visitor || code == Code::too_often;
    const auto tool = offer && !counted ? offer->tool->about.name : "";
    return Denial{
        {code, context.audit.refuse({visit.endpoint.door, reason, std::move(message), caller.actor, tool, counted})}};
  };

  const auto rate = rate_for(context.deployment, caller);
  if (const auto wait =
          first_step ? context.limiter.take(caller.credential, rate, context.store.now()) : std::nullopt) {
    auto denial =
        deny(Code::too_often, "rate", concat("more than ", rate, " calls a second; wait ", wait->count(), " s"));
    denial.retry_after = wait;
    return std::unexpected(std::move(denial));
  }

  const auto layer = offer ? refusing_layer(visit, *offer) : Layer::door;
  if (!layer) return offer->tool;
  if (layer == Layer::door)
    return std::unexpected(deny(Code::not_found, name_of(*layer), "unknown tool " + quote(name)));

  auto denial = deny(Code::forbidden, name_of(*layer), explain(*layer, visit, *offer));
  const auto is_obtainable = [&caller](auto scope) { return std::ranges::contains(caller.obtainable_scopes, scope); };
  if (const auto missing = missing_scopes(visit, *offer);
      layer == Layer::scope && std::ranges::all_of(missing, is_obtainable)) {
    denial.missing_scopes = join(missing, " ");
  }
  return std::unexpected(std::move(denial));
}

}  // namespace portico

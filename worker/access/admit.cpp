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

// A refusal that is not about one tool may come with every request, and so is only counted.
Denial deny(Context& context, const Visit& visit, Code code, std::string_view reason, std::string message,
            std::optional<std::string_view> tool = std::nullopt) {
  const bool counted = visit.caller.visitor || !tool;
  return {{code, context.audit.refuse({visit.endpoint.door, reason, std::move(message), visit.caller.actor,
                                       counted ? "" : *tool, counted})}};
}

}  // namespace

std::expected<void, Denial> admit_request(Context& context, const Visit& visit, bool first_step) {
  const auto rate = rate_for(context.deployment, visit.caller);
  if (const auto wait =
          first_step ? context.limiter.take(visit.caller.credential, rate, context.store.now()) : std::nullopt) {
    auto denial = deny(context, visit, Code::too_often, "rate",
                       concat("more than ", rate, " calls a second; wait ", wait->count(), " s"));
    denial.error.wait_seconds = static_cast<std::int32_t>(wait->count());
    return std::unexpected(std::move(denial));
  }
  if (visit.endpoint.active) return {};
  return std::unexpected(
      deny(context, visit, Code::forbidden, name_of(Layer::inactive), "this integration is switched off"));
}

const Offer* find_offer(const Catalogue& catalogue, Door door, std::string_view name) {
  const Offer* first = catalogue.find(name);
  const bool is_at_console = door == Door::console;
  if (first ? first->door == door || is_at_console : !is_at_console) return first;
  for (const Offer& offer : catalogue.offers()) {
    const auto own_name = offer.tool->about.name;
    if (is_at_console ? name == concat(name_of(offer.door), '.', own_name) : offer.door == door && name == own_name) {
      return &offer;
    }
  }
  return first;
}

std::expected<const Tool*, Denial> admit_call(Context& context, const Visit& visit, std::string_view name) {
  const Caller& caller = visit.caller;
  const Offer* offer = find_offer(context.catalogue, visit.endpoint.door, name);
  const auto layer = offer ? refusing_layer(context.store, visit, *offer) : Layer::door;
  if (!layer) return offer->tool;
  if (layer == Layer::door) {
    return std::unexpected(
        deny(context, visit, Code::not_found, name_of(*layer), "unknown tool " + quote(name), offer ? name : ""));
  }

  auto denial =
      deny(context, visit, Code::forbidden, name_of(*layer), explain(*layer, context.store, visit, *offer), name);
  const auto is_obtainable = [&caller](auto scope) { return std::ranges::contains(caller.obtainable_scopes, scope); };
  if (const auto missing = missing_scopes(visit, *offer);
      layer == Layer::scope && std::ranges::all_of(missing, is_obtainable)) {
    denial.missing_scopes = join(missing, " ");
  }
  return std::unexpected(std::move(denial));
}

}  // namespace portico

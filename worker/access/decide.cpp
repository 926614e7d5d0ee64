#include "worker/access/decide.hpp"

#include "shared/text/utf8.hpp"

namespace portico {
namespace {

std::unexpected<Error> unknown_tool(std::string_view name) {
  return fail(Code::not_found, "unknown tool ", quote(name));
}

}  // namespace

Result<> decide(const Visit& visit) {
  if (!visit.endpoint.active) return fail(Code::forbidden, "this integration is switched off");
  return {};
}

Result<> decide(const Visit& visit, const Offer& offer) {
  TRY(decide(visit));
  const auto name = offer.tool->about.name;
  const Door door = visit.endpoint.door;
  if (door != Door::console && door != offer.door) return unknown_tool(name);
  if (!visit.endpoint.tools.contains(name))
    return fail(Code::forbidden, name, " is not among this integration's tools");
  return {};
}

Result<const Offer*> choose_tool(const Catalogue& catalogue, const Visit& visit, std::string_view name) {
  const Offer* offer = catalogue.find(name);
  if (offer == nullptr) return unknown_tool(name);
  TRY(decide(visit, *offer));
  return offer;
}

}  // namespace portico

#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>

#include "worker/access/endpoint.hpp"
#include "worker/tools/catalogue.hpp"

namespace portico {

// In the order in which they are checked. Scope comes last, so that a client is sent to get a new one only when that
// is all that stands in its way.
enum class Layer : std::uint8_t {
  door,
  inactive,
  selection,
  agent,
  lock,
  set_up,
  main_right,
  tool_right,
  domain_right,
  organization,
  role,
  module,
  scope,
};

constexpr auto choices(Layer) {
  return std::array{"door"sv,   "inactive"sv,   "selection"sv,  "agent"sv,        "lock"sv,
                    "set_up"sv, "main_right"sv, "tool_right"sv, "domain_right"sv, "organization"sv,
                    "role"sv,   "module"sv,     "scope"sv};
}

// The one decision behind every list and every call: the first layer that refuses, or none. So a tool is listed
// exactly when it may be called. Limits on records are in the Caller, and are applied where records are read.
[[nodiscard]] std::optional<Layer> refusing_layer(Store& store, const Visit& visit, const Offer& offer);

// The one exception: an account-wide credential is shown all that its scopes allow, and each call is decided for the
// organisation that it names.
[[nodiscard]] bool is_listed(Store& store, const Visit& visit, const Offer& offer);

[[nodiscard]] std::vector<const Offer*> listed_offers(const Context& context, const Visit& visit);

// The scopes that the tool needs and the caller lacks.
[[nodiscard]] std::vector<std::string_view> missing_scopes(const Visit& visit, const Offer& offer);

// For the caller and the log.
[[nodiscard]] std::string explain(Layer layer, Store& store, const Visit& visit, const Offer& offer);

}  // namespace portico

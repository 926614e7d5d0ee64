#pragma once

#include <expected>
#include <string>
#include <string_view>

#include "worker/access/endpoint.hpp"
#include "worker/tools/catalogue.hpp"

// Acts on the decision, the same way for every transport. Each refusal is logged, and its message has the reference.
namespace portico {

struct Denial {
  // `not_found` for a tool behind another door, as for one that does not exist; `too_often`; or `forbidden`.
  Error error;
  // Set if new consent to these scopes is all that it takes.
  std::string missing_scopes;
};

// Whether the endpoint serves the caller now. A request's later steps do not count against the rate.
[[nodiscard]] std::expected<void, Denial> admit_request(Context& context, const Visit& visit, bool first_step);

// Two doors may each have a tool of one name. The console, which reaches all doors, names the later one with its door,
// as in `config.object_list`.
[[nodiscard]] const Offer* find_offer(const Catalogue& catalogue, Door door, std::string_view name);

// The tool of that name, if the caller may call it.
[[nodiscard]] std::expected<const Tool*, Denial> admit_call(Context& context, const Visit& visit,
                                                            std::string_view name);

}  // namespace portico

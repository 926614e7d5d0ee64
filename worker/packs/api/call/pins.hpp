#pragma once

#include <string_view>
#include <vector>

#include "worker/packs/api/definition.hpp"

// Which places in a request a pin bears on: its own, and all that a server might read as the same.
namespace portico::api {

// A pin, seen from a place on the way to it. Lists are passed through, so it holds for each item.
struct Fixed {
  // Empty at the pinned value itself.
  std::vector<std::string_view> path;
  std::string_view text;
  // Otherwise it leads to a namesake, which is closed to the caller, but filled in only if the API requires it.
  bool is_own = true;
};
using Fixings = std::vector<Fixed>;

[[nodiscard]] Fixings fixings_of(const Recipe& recipe, const Input& input, const std::vector<Pin>& pins);
[[nodiscard]] Fixings fixings_within(const Fixings& fixings, std::string_view member);

[[nodiscard]] bool has_own(const Fixings& fixings);
// The one that ends at this place, or null.
[[nodiscard]] const Fixed* fixed_here(const Fixings& fixings);

}  // namespace portico::api

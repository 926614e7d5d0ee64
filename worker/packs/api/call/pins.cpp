#include "worker/packs/api/call/pins.hpp"

#include <algorithm>
#include <utility>

#include "shared/text/ascii.hpp"
#include "worker/packs/api/openapi/names.hpp"

namespace portico::api {
namespace {

// `Id` for `customerId` after `customer`; empty if it starts with other words.
std::string_view words_after(std::string_view name, std::string_view start) {
  for (std::size_t at = 1; at < name.size(); ++at) {
    const bool starts_word = is_upper(name[at]) || name[at] == '_' || name[at] == '-';
    if (starts_word && is_same_name(name.substr(0, at), start)) return name.substr(at);
  }
  return {};
}

}  // namespace

Fixings fixings_of(const Recipe& recipe, const Input& input, const std::vector<Pin>& pins) {
  Fixings fixings;
  // The other arguments' pins, under the names that they have in the request.
  Fixings elsewhere;
  for (const Pin& pin : pins) {
    auto path = parts_of(pin.argument);
    const auto pinned = std::ranges::find(recipe.inputs, path.empty() ? "" : path.front(), &Input::argument);
    if (pinned == recipe.inputs.end()) continue;
    path.erase(path.begin());
    const bool is_own = &*pinned == &input;
    if (!is_own && (path.empty() || !pinned->spreads)) path.insert_range(path.begin(), parts_of(pinned->name));
    (is_own ? fixings : elsewhere)
        .push_back({std::move(path), pin.value ? pin.value->text : std::string_view(), is_own});
  }
  if (input.place != Place::body) fixings.append_range(fixings_within(elsewhere, input.name));
  if (input.spreads) fixings.append_range(elsewhere);
  return fixings;
}

Fixings fixings_within(const Fixings& fixings, std::string_view member) {
  Fixings within;
  for (const auto& [path, text, is_own] : fixings) {
    if (path.empty()) continue;
    const auto parts = parts_of(member);
    const auto [path_rest, parts_rest] = std::ranges::mismatch(path, parts, is_same_name);
    if (parts_rest == parts.end()) {
      within.push_back({{path_rest, path.end()}, text, is_own});
    } else if (path_rest == path.end() || is_same_name(join(path, ""), member)) {
      // `customer[ne]` for the pin `customer`, or `customer_id` for `customer.id`.
      within.push_back({{}, text, false});
    } else if (const auto rest = words_after(path.front(), member); !rest.empty()) {
      // `customer.id` for the pin `customer_id`.
      within.emplace_back(path, text, false).path.front() = rest;
    }
  }
  return within;
}

bool has_own(const Fixings& fixings) { return std::ranges::any_of(fixings, &Fixed::is_own); }

const Fixed* fixed_here(const Fixings& fixings) {
  const bool only_own = has_own(fixings);
  const auto found = std::ranges::find_if(
      fixings, [only_own](const Fixed& fixed) { return fixed.path.empty() && (fixed.is_own || !only_own); });
  return found == fixings.end() ? nullptr : &*found;
}

}  // namespace portico::api

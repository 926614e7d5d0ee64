#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "worker/packs/api/definition.hpp"
#include "worker/packs/api/openapi/schema.hpp"

// Undoes the known ways in which clients bend a value, and puts the owner's pins into it. Schemas are `plain`.
namespace portico::api {

// A pin, seen from a place on the way to it. Lists are passed through, so it holds for each item.
struct Fixed {
  // Empty at the pinned value itself.
  std::vector<std::string_view> path;
  std::string_view text;
};
using Fixings = std::vector<Fixed>;

// Servers differ in which spellings they take for one name, so `customerId` counts as `customer_id`.
[[nodiscard]] bool is_same_name(std::string_view a, std::string_view b);

// A pinned argument also pins its namesakes elsewhere in the request.
[[nodiscard]] Fixings fixings_of(const Recipe& recipe, const Input& input, const std::vector<Pin>& pins);
[[nodiscard]] Fixings fixings_within(const Fixings& fixings, std::string_view member);
[[nodiscard]] bool is_fixed(const Fixings& fixings);

// Clients send `null` or `""` for an optional argument that they mean to leave out.
[[nodiscard]] bool is_left_out(JsonView value, const Schema& schema, bool required);

// As JSON; empty if it is left out and holds no pin.
[[nodiscard]] Result<std::string> mend(JsonView value, const Schema& schema, bool required, const Fixings& fixings,
                                       const std::string& place);

}  // namespace portico::api

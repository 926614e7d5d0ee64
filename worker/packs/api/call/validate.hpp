#pragma once

#include <string_view>

#include "shared/json/json.hpp"

namespace portico::api {

// `schema` is from `Schema::json`. Errors read `place.items[2]: must ...`.
[[nodiscard]] Result<> validate(JsonView schema, JsonView value, std::string_view place);

}  // namespace portico::api

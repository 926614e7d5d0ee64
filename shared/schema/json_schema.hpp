#pragma once

#include <span>
#include <vector>

#include "shared/json/writer.hpp"
#include "shared/schema/field.hpp"

namespace portico {

// One property of an input schema.
struct Parameter {
  Field field;
  // The value that it has when not given, if that is worth telling.
  const void* default_value = nullptr;
};

// The fields of an object type that callers may give.
[[nodiscard]] std::vector<Parameter> parameters_of(const Type& type);

// Uses only what every known client accepts: one `type` for each property, `items` on each array, enums of strings,
// and no references or combinators.
void write_schema(JsonWriter& out, std::span<const Parameter> parameters);

}  // namespace portico

#pragma once

#include "worker/packs/api/openapi/schema.hpp"

// The subset of JSON Schema that every known client takes: one `type` for each property, `items` on each array, enums
// of strings, and no references or combinators.
namespace portico::api {

// Alternatives of the first one's type become one schema; of the others only the type is kept, after the first.
[[nodiscard]] Schema without_alternatives(Schema schema);

// The same at every level.
[[nodiscard]] Schema plain(Schema schema);

// What the subset cannot say goes into the description.
void write_plain(JsonWriter& out, const Schema& schema);

}  // namespace portico::api

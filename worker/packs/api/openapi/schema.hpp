#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "shared/http.hpp"
#include "shared/json/json.hpp"
#include "shared/json/writer.hpp"
#include "worker/packs/api/openapi/document.hpp"

namespace portico::api {

struct Property;

// A JSON Schema without references. Where it cannot be exact it takes more than the original, never less: the API
// itself has the last word.
struct Schema {
  // Empty for any.
  std::vector<std::string> types;
  std::string description;
  // Such as `minimum`, `pattern` and `format`. Their values, and the choices, are JSON.
  NamedValues keywords;
  std::vector<std::string> choices;

  std::vector<Property> properties;
  std::vector<std::string> required;
  // Each holds at most one: the schema of an array's items, and of an object's undeclared members.
  std::vector<Schema> items;
  std::vector<Schema> others;
  bool closed = false;
  bool read_only = false;
  std::vector<Schema> any_of;

  [[nodiscard]] std::string_view type() const { return types.empty() ? std::string_view() : types.front(); }
  [[nodiscard]] bool takes(std::string_view type) const;
  [[nodiscard]] bool requires_member(std::string_view name) const;
  [[nodiscard]] const Schema* property(std::string_view name) const;
  [[nodiscard]] Schema* property(std::string_view name);

  // Also demands what `other` does, as `allOf` would.
  void restrict_by(Schema other);

  // As draft 4, without what only a server may set.
  [[nodiscard]] std::string json() const;
};

struct Property {
  std::string name;
  Schema schema;
};

// Writes out the references of an OpenAPI 3.0 or 3.1 schema. Below `depth` levels, and where a schema contains itself,
// only the type is kept. Fails with `too_large` if a smaller depth might do.
[[nodiscard]] Result<Schema> expand(Document* document, JsonView schema, std::size_t depth);

// Reads what `Schema::json` wrote.
[[nodiscard]] Schema read_schema(JsonView json);

// On one line, and cut between words.
[[nodiscard]] std::string abridge(std::string_view text, std::size_t most_bytes);

}  // namespace portico::api

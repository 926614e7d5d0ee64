#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "shared/json/json.hpp"
#include "shared/result.hpp"
#include "shared/schema/field.hpp"

// Validates JSON and fills declared structs from it. Errors read `items[2].date: must be ...`.
//
// AI clients bend arguments in two known ways, and both are taken: a value wrapped in a string where no string could
// be meant (`"10"`), and `null` or `""` for an optional argument that is not given.
namespace portico {

struct ReadOptions {
  // Members that are not fields are an error, unless they are named here or the text comes from another service.
  std::span<const std::string_view> other_names;
  bool ignore_unknown = false;
};

// What is not given keeps its value. A missing `json` counts as an empty object.
[[nodiscard]] Result<> read_fields(JsonView json, std::span<const Field> fields, void* object,
                                   const ReadOptions& options = {});

// Whether `json` says anything about the field.
[[nodiscard]] bool is_given(JsonView json, const Field& field);

template <class T>
[[nodiscard]] Result<T> from_json(JsonView json, const ReadOptions& options = {}) {
  T value{};
  TRY(read_fields(json, type_of<T>.fields, &value, options));
  return value;
}

}  // namespace portico

#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <string_view>

#include "shared/schema/field.hpp"

// A record type extends Record, lists its fields, and declares where it lives:
//
//   static constexpr std::string_view table = "note";
//   static constexpr Index indexes[]{{.fields = {"title"}, .unique = true}, {.fields = {"authorId", "dueDate"}}};
namespace portico {

using Id = std::int64_t;

struct Record {
  // From 1, and never used again.
  Id id = 0;
  // Counts the saves.
  std::int64_t version = 0;
  Instant created_at;
  Instant updated_at;

  static constexpr Field fields[]{computed<&Record::id>("id"), computed<&Record::version>("version"),
                                  computed<&Record::created_at>("createdAt"),
                                  computed<&Record::updated_at>("updatedAt")};
};

// An index is known by its first field. A unique one leaves out the records in which one of its fields is empty.
// Adding an index to stored data takes a migration that saves each record again.
struct Index {
  std::array<std::string_view, 3> fields;
  bool unique = false;
};

struct TableSchema {
  std::string_view name;
  const Type* type;
  std::span<const Index> indexes;
  // The order of its list tool. A log says `static constexpr bool newest_first = true`.
  bool newest_first = false;
};

namespace detail {

consteval bool can_be_indexed(std::span<const Field> fields, std::string_view name) {
  const Field* field = find_field(fields, name);
  if (field == nullptr) return false;
  const Kind kind = (field->type->kind == Kind::optional ? field->type->element : field->type)->kind;
  return kind != Kind::json && kind != Kind::list && kind != Kind::object;
}

consteval bool are_sound(std::span<const Index> indexes, std::span<const Field> fields) {
  return std::ranges::all_of(indexes, [&](const Index& index) {
    const auto first_field = [](const Index& other) { return other.fields[0]; };
    return std::ranges::count(indexes, index.fields[0], first_field) == 1 &&
           std::ranges::all_of(index.fields, [&](auto name) { return name.empty() || can_be_indexed(fields, name); });
  });
}

template <class T>
consteval TableSchema describe_table() {
  static_assert(std::derived_from<T, Record>, "a record type extends Record");
  constexpr bool newest_first = requires { requires T::newest_first; };
  if constexpr (requires { T::indexes; }) {
    static_assert(are_sound(T::indexes, type_of<T>.fields), "an index needs scalar fields, and a first one of its own");
    return {T::table, &type_of<T>, T::indexes, newest_first};
  } else {
    return {T::table, &type_of<T>, {}, newest_first};
  }
}

}  // namespace detail

template <class T>
inline constexpr TableSchema schema_of = detail::describe_table<T>();

}  // namespace portico

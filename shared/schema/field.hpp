#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "shared/json/writer.hpp"
#include "shared/money.hpp"
#include "shared/time.hpp"

// A struct lists its members once, in `static constexpr Field fields[]`. Its JSON Schema, validation, JSON output and
// stored form are then plain loops over that list, compiled once for all structs.
//
// A struct that extends another says `using Base = ...`. An enum has a one-byte underlying type, counts from zero, and
// is named by a function beside it: `constexpr auto choices(Order) { return std::array{"asc"sv, "desc"sv}; }`.
namespace portico {

using std::string_view_literals::operator""sv;

// Names a record by its id or by a text, such as an IBAN. Its schema says string; a JSON integer is taken too.
struct Reference {
  std::string text;
};

enum class Access : std::uint8_t {
  // Given by callers and shown to them.
  given,
  // Set by the server: shown, never accepted.
  computed,
  // Stored, and never in JSON.
  secret,
};

struct Rules {
  // What a text (in code points) or a list may hold when no `max` is given.
  static constexpr std::int64_t default_most = 1000;

  bool required = false;
  // Bounds of an integer or amount, of a text's length, or of a list's size.
  std::optional<std::int64_t> min;
  std::optional<std::int64_t> max;
  Access access = Access::given;
  // The record's list tool takes this field as a filter.
  bool filter = false;
};

enum class Kind : std::uint8_t {
  boolean,
  integer,
  text,
  reference,
  choice,
  date,
  instant,
  money,
  json,
  optional,
  list,
  object,
};

struct Type;

struct Field {
  std::string_view name;
  std::string_view description;
  Rules rules;
  const Type* type = nullptr;
  void* (*locate)(void* object) = nullptr;
  // Tells structs and members apart at compile time.
  const void* owner_tag = nullptr;
  const void* member_tag = nullptr;

  [[nodiscard]] void* in(void* object) const { return locate(object); }
  [[nodiscard]] const void* in(const void* object) const { return locate(const_cast<void*>(object)); }
};

// A C++ type as data. Each kind uses its own members.
struct Type {
  Kind kind;
  void (*copy)(void* to, const void* from) = nullptr;

  std::span<const std::string_view> choices;

  // An optional is a list of at most one.
  const Type* element = nullptr;
  std::size_t (*size)(const void* container) = nullptr;
  const void* (*at)(const void* container, std::size_t index) = nullptr;
  void (*clear)(void* container) = nullptr;
  void* (*add)(void* container) = nullptr;

  // The base's fields come first.
  std::span<const Field> fields;
  const void* (*defaults)() = nullptr;
};

template <class T>
consteval Type describe();

template <class T>
inline constexpr Type type_of = describe<T>();

// The value behind a type-erased pointer whose Kind has been checked.
template <class T>
[[nodiscard]] T& as(void* value) {
  return *static_cast<T*>(value);
}
template <class T>
[[nodiscard]] const T& as(const void* value) {
  return *static_cast<const T*>(value);
}

namespace detail {

template <class T>
inline constexpr char type_tag = 0;
template <auto member>
inline constexpr char member_tag = 0;

template <class Pointer>
struct MemberPointer;
template <class O, class V>
struct MemberPointer<V O::*> {
  using Owner = O;
  using Value = V;
};

template <class Owner, auto member>
void* locate_member(void* object) {
  return &(as<Owner>(object).*member);
}

}  // namespace detail

template <auto member>
consteval Field field(std::string_view name, std::string_view description, Rules rules = {}) {
  using Pointer = detail::MemberPointer<decltype(member)>;
  return {name,
          description,
          rules,
          &type_of<typename Pointer::Value>,
          &detail::locate_member<typename Pointer::Owner, member>,
          &detail::type_tag<typename Pointer::Owner>,
          &detail::member_tag<member>};
}

// For members that callers never give, and so need no description.
template <auto member>
consteval Field computed(std::string_view name) {
  return field<member>(name, "", {.access = Access::computed});
}
template <auto member>
consteval Field secret(std::string_view name) {
  return field<member>(name, "", {.access = Access::secret});
}

[[nodiscard]] constexpr const Field* find_field(std::span<const Field> fields, std::string_view name) {
  for (const Field& candidate : fields) {
    if (candidate.name == name) return &candidate;
  }
  return nullptr;
}

}  // namespace portico

#include "shared/schema/describe.hpp"

#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <string_view>
#include <vector>

#include "shared/schema/field.hpp"

namespace portico::projects {

// A column's value as a number: dates in days, instants in minutes, enumerators by position, and texts by a hash that
// ignores letter case and accents. Empty for an optional without a value, and for an empty text.
[[nodiscard]] std::optional<std::int64_t> number_for(const Type& type, const void* value);

// What a column's value must be.
struct Condition {
  static constexpr std::int64_t unbounded = std::numeric_limits<std::int64_t>::max() / 2;

  std::string_view column;
  std::int64_t lowest = -unbounded;
  std::int64_t highest = unbounded;
  bool or_empty = false;
  bool negated = false;

  [[nodiscard]] Condition operator!() const { return {column, lowest, highest, or_empty, !negated}; }
};

// All of them must hold.
using Conditions = std::vector<Condition>;

[[nodiscard]] constexpr Condition is_empty(std::string_view column) { return {column, 1, 0, true}; }
[[nodiscard]] Condition is_number(std::string_view column, std::optional<std::int64_t> number);

template <class T>
[[nodiscard]] Condition is(std::string_view column, const T& value) {
  return is_number(column, number_for(type_of<T>, &value));
}

// Both ends count. An optional without a value is no bound.
template <class From, class To>
[[nodiscard]] Condition between(std::string_view column, const From& lowest, const To& highest) {
  return {column, number_for(type_of<From>, &lowest).value_or(-Condition::unbounded),
          number_for(type_of<To>, &highest).value_or(Condition::unbounded)};
}

template <class T>
[[nodiscard]] Condition at_least(std::string_view column, const T& lowest) {
  return between(column, lowest, std::optional<T>());
}

template <class T>
[[nodiscard]] Condition at_most(std::string_view column, const T& highest) {
  return between(column, std::optional<T>(), highest);
}

}  // namespace portico::projects

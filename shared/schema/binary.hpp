#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "shared/schema/field.hpp"

// The stored form of declared types. Fields and enumerators go by name, so adding or reordering them needs no
// migration: a field that is missing keeps its default, and one that is no longer declared is passed over.
namespace portico {

[[nodiscard]] std::string pack(const Type& type, const void* value);

// False if the bytes are not a value of that type.
[[nodiscard]] bool unpack(std::string_view bytes, const Type& type, void* value);

template <class T>
[[nodiscard]] std::string pack(const T& value) {
  return pack(type_of<T>, &value);
}

template <class T>
[[nodiscard]] std::optional<T> unpack(std::string_view bytes) {
  T value{};
  if (!unpack(bytes, type_of<T>, &value)) return std::nullopt;
  return value;
}

}  // namespace portico

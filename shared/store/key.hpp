#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>

#include "shared/schema/field.hpp"

// Values as parts of storage keys: printable ASCII that sorts as the values do. No part holds a space, and a space
// sorts before all else, so it can separate them. Enumerators sort by name.
namespace portico {

[[nodiscard]] std::string key_part(std::int64_t number);
[[nodiscard]] std::string key_part(std::string_view text);
// For the scalar kinds. An optional without a value is empty.
[[nodiscard]] std::string key_part(const Type& type, const void* value);

template <class T>
  requires(!std::is_convertible_v<T, std::string_view> && !std::is_same_v<T, int>)
[[nodiscard]] std::string key_part(const T& value) {
  return key_part(type_of<T>, &value);
}

}  // namespace portico

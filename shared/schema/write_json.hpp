#pragma once

#include "shared/json/writer.hpp"
#include "shared/schema/field.hpp"

namespace portico {

// Leaves out secret fields and optionals without a value.
void write_value(JsonWriter& out, const Type& type, const void* value);

template <class T>
void write_value(JsonWriter& out, const T& value) {
  write_value(out, type_of<T>, &value);
}

template <class T>
[[nodiscard]] RawJson to_json(const T& value) {
  JsonWriter out;
  write_value(out, value);
  return out.take_json();
}

}  // namespace portico

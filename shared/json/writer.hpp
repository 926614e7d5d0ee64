#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>
#include <string>
#include <string_view>

#include "shared/money.hpp"
#include "shared/time.hpp"

namespace portico {

// Text that is already well-formed JSON.
struct RawJson {
  std::string text;
};

// Compact JSON laid out as JavaScript does with two spaces. Members keep their order, and numbers their digits.
[[nodiscard]] std::string indent(std::string_view compact_json);

// Writes compact JSON straight to text, with no tree in between. Texts must be valid UTF-8.
class JsonWriter {
 public:
  JsonWriter() = default;
  explicit JsonWriter(std::size_t expected_bytes) { grow(expected_bytes); }

  JsonWriter& begin_object() { return open('{'); }
  JsonWriter& end_object() { return close('}'); }
  JsonWriter& begin_array() { return open('['); }
  JsonWriter& end_array() { return close(']'); }

  // For names from the source code, which need no escaping. Others go through `untrusted_key`.
  JsonWriter& key(std::string_view name) {
    char* out = start_value(name.size() + 3);
    *out++ = '"';
    std::memcpy(out, name.data(), name.size());
    out += name.size();
    *out++ = '"';
    *out++ = ':';
    return finish(out, false);
  }
  JsonWriter& untrusted_key(std::string_view name);

  JsonWriter& value(std::string_view text);
  JsonWriter& value(const RawJson& json) { return raw(json.text); }
  JsonWriter& value(Money money) { return finish(to_chars(start_value(24), money), true); }
  JsonWriter& value(Date date) { return quoted(date); }
  JsonWriter& value(Instant instant) { return quoted(instant); }
  template <std::integral T>
  JsonWriter& value(T number) {
    if constexpr (std::same_as<T, bool>) {
      return raw(number ? "true" : "false");
    } else {
      return integer(static_cast<std::int64_t>(number));
    }
  }
  JsonWriter& raw(std::string_view json);

  template <class T>
  JsonWriter& member(std::string_view name, const T& content) {
    return key(name).value(content);
  }
  // Leaves out what is empty.
  JsonWriter& optional_member(std::string_view name, std::string_view text) {
    return text.empty() ? *this : member(name, text);
  }
  template <class T>
  JsonWriter& optional_member(std::string_view name, const std::optional<T>& content) {
    return content ? member(name, *content) : *this;
  }
  template <class Range>
  JsonWriter& array_member(std::string_view name, const Range& items) {
    key(name).begin_array();
    for (const auto& item : items) value(item);
    return end_array();
  }

  [[nodiscard]] std::string take();
  [[nodiscard]] RawJson take_json() { return {take()}; }

 private:
  // Makes room for a comma and `bytes` more, and writes the comma if one is due.
  char* start_value(std::size_t bytes) {
    char* out = room(bytes + 1);
    if (comma_due_) *out++ = ',';
    return out;
  }
  char* room(std::size_t bytes) {
    if (buffer_.size() - used_ < bytes) grow(bytes);
    return buffer_.data() + used_;
  }
  JsonWriter& finish(const char* end, bool comma_due) {
    used_ = static_cast<std::size_t>(end - buffer_.data());
    comma_due_ = comma_due;
    return *this;
  }
  JsonWriter& open(char bracket) {
    char* out = start_value(1);
    *out = bracket;
    return finish(out + 1, false);
  }
  JsonWriter& close(char bracket) {
    char* out = room(1);
    *out = bracket;
    return finish(out + 1, true);
  }
  template <class Time>
  JsonWriter& quoted(Time time) {
    char* out = start_value(26);
    *out = '"';
    out = to_chars(out + 1, time);
    *out = '"';
    return finish(out + 1, true);
  }
  JsonWriter& integer(std::int64_t number);
  void grow(std::size_t bytes);

  std::string buffer_;
  std::size_t used_ = 0;
  bool comma_due_ = false;
};

}  // namespace portico

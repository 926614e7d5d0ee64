#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string_view>

#include "shared/json/writer.hpp"
#include "shared/text/utf8.hpp"

namespace portico::banking {

// Some clients cut off or refuse longer answers.
inline constexpr std::size_t most_answer_bytes = 25'000;

// Third parties write names and purposes, and so decide how long they are.
[[nodiscard]] inline std::string_view shortened(std::string_view text) { return utf8_prefix(text, 140); }

// As many items of a list as fit, and at least one.
struct Page {
  RawJson items;
  // Where the next page starts, if there is one.
  std::optional<std::size_t> next_offset;

  struct Limits {
    std::int64_t offset = 0;
    std::size_t most_bytes = 0;
    std::int64_t most_items = 1000;
  };
  using WriteItem = std::function<void(JsonWriter&, std::size_t index)>;

  [[nodiscard]] static Page of(std::size_t count, Limits limits, const WriteItem& write_item);
};

}  // namespace portico::banking

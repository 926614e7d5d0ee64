#include "tests/support/memory_host.hpp"

#include <algorithm>

#include <doctest/doctest.h>

namespace portico::testing {

std::optional<std::string> MemoryHost::get(std::string_view key) {
  const auto found = rows.find(key);
  return found == rows.end() ? std::nullopt : std::optional(found->second);
}

std::vector<Row> MemoryHost::scan(const KeyRange& range) {
  std::vector<Row> found;
  if (range.from >= range.to) return found;
  auto first = rows.lower_bound(range.from);
  auto last = rows.lower_bound(range.to);
  while (first != last && found.size() < range.limit) {
    const auto row = range.reverse ? --last : first++;
    found.push_back({row->first, row->second});
  }
  return found;
}

void MemoryHost::commit(const Changes& changes) {
  for (const auto& [key, value] : changes) {
    const bool fits = key.size() + (value ? value->size() : 0) <= most_row_bytes;
    if (!fits || !std::ranges::all_of(key, [](char c) { return c >= ' ' && c <= '~'; }))
      FAIL_CHECK("no host takes ", key);
    if (value) {
      rows[key] = *value;
    } else {
      rows.erase(key);
    }
    ++rows_written;
  }
}

void MemoryHost::fill_random(std::span<unsigned char> bytes) {
  std::ranges::generate(bytes, [this] { return static_cast<unsigned char>(dice()); });
}

}  // namespace portico::testing

#include "tests/support/memory_host.hpp"

#include <algorithm>

#include <doctest/doctest.h>

#include "tests/support/rows_read.hpp"

namespace portico::testing {
namespace {

std::size_t& rows_read() {
  static std::size_t count = 0;
  return count;
}

}  // namespace

std::size_t rows_read_by(const std::function<void()>& work) {
  const auto before = rows_read();
  work();
  return rows_read() - before;
}

std::optional<std::string> MemoryHost::get(std::string_view key) {
  ++rows_read();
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
  rows_read() += found.size();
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

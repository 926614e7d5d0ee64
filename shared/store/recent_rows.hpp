#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "shared/host.hpp"

namespace portico {

// Stands before a host, and remembers the small rows that were last written or found missing. A write mostly begins by
// reading what the one before it wrote: counters, and the last blocks of the indexes.
class RecentRows final : public Host {
 public:
  static constexpr std::size_t most_rows = 64;
  static constexpr std::size_t most_bytes_a_row = std::size_t{8} * 1024;

  explicit RecentRows(Host& host) : host_(host) {}

  std::optional<std::string> get(std::string_view key) override;
  void commit(const Changes& changes) override;

  std::vector<Row> scan(const KeyRange& range) override { return host_.scan(range); }
  Instant now() override { return host_.now(); }
  void fill_random(std::span<unsigned char> bytes) override { host_.fill_random(bytes); }
  void log(std::string_view line) override { host_.log(line); }
  void wake_at(Instant time) override { host_.wake_at(time); }

 private:
  void remember(std::string_view key, const std::optional<std::string>& value);

  Host& host_;
  Changes rows_;
};

}  // namespace portico

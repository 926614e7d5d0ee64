#pragma once

#include <cstddef>
#include <map>
#include <random>
#include <string>
#include <vector>

#include "shared/host.hpp"

namespace portico::testing {

// Storage in memory, a clock that tests move, and seeded randomness.
class MemoryHost final : public Host {
 public:
  std::optional<std::string> get(std::string_view key) override;
  std::vector<Row> scan(const KeyRange& range) override;
  void commit(const Changes& changes) override;
  Instant now() override { return time; }
  void fill_random(std::span<unsigned char> bytes) override;
  void log(std::string_view line) override { logged.emplace_back(line); }
  void wake_at(Instant when) override { wake_time = when; }

  std::map<std::string, std::string, std::less<>> rows;
  std::size_t rows_written = 0;
  Instant time = *parse_instant("2027-01-04T09:30:00Z");
  std::optional<Instant> wake_time;
  std::vector<std::string> logged;
  std::mt19937 dice{1};
};

}  // namespace portico::testing

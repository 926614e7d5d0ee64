#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "shared/host.hpp"

namespace portico::edge {

// The tenant's Durable Object, reached through the module's imports.
class EdgeHost final : public Host {
 public:
  [[nodiscard]] std::optional<std::string> get(std::string_view key) override;
  [[nodiscard]] std::vector<Row> scan(const KeyRange& range) override;
  void commit(const Changes& changes) override;

  [[nodiscard]] Instant now() override;
  void fill_random(std::span<unsigned char> bytes) override;
  void log(std::string_view line) override;
  void wake_at(Instant time) override;
};

}  // namespace portico::edge

#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "tests/support/memory_host.hpp"

namespace portico::testing {

// Tells of each call before it passes it on.
class WatchedHost final : public Host {
 public:
  explicit WatchedHost(MemoryHost& host) : host_(host) {}

  std::optional<std::string> get(std::string_view key) override { return next().get(key); }
  std::vector<Row> scan(const KeyRange& range) override { return next().scan(range); }
  void commit(const Changes& changes) override {
    before_commit(changes);
    next().commit(changes);
  }
  Instant now() override { return next().now(); }
  void fill_random(std::span<unsigned char> bytes) override { next().fill_random(bytes); }
  void log(std::string_view line) override { next().log(line); }
  void wake_at(Instant time) override { next().wake_at(time); }

  std::function<void()> before_call = [] {};
  std::function<void(const Changes&)> before_commit = [](const Changes&) {};

 private:
  MemoryHost& next() {
    before_call();
    return host_;
  }

  MemoryHost& host_;
};

}  // namespace portico::testing

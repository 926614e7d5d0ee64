#pragma once

#include <string>

#include "shared/host.hpp"

// One suite of store tests for every host. The native tests run it on memory, and the wasm test builds on their own.
namespace portico::testing {

struct SuiteReport {
  int failed = 0;
  int cases = 0;
  std::string output;
};

[[nodiscard]] SuiteReport run_host_suite(Host& host);

// For the native tests, whose own `main` runs the cases.
void set_host_under_test(Host& host);

// An empty corner of the host under test, which is cleared again at the end.
class ScratchHost final : public Host {
 public:
  ScratchHost();
  ScratchHost(const ScratchHost&) = delete;
  ScratchHost& operator=(const ScratchHost&) = delete;
  ~ScratchHost() override;

  std::optional<std::string> get(std::string_view key) override;
  std::vector<Row> scan(const KeyRange& range) override;
  void commit(const Changes& changes) override;
  Instant now() override { return real_.now(); }
  void fill_random(std::span<unsigned char> bytes) override { real_.fill_random(bytes); }
  void log(std::string_view line) override { real_.log(line); }
  void wake_at(Instant time) override { real_.wake_at(time); }

  [[nodiscard]] std::vector<Row> everything() { return scan({" ", "\x7f"}); }

 private:
  Host& real_;
};

}  // namespace portico::testing

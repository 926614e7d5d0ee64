#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "worker/packs/banking/formats/statement.hpp"

namespace portico::banking::test {

// Everything that `read_statements` makes of a file.
class Reading final : public StatementSink {
 public:
  struct Statement {
    Format format{};
    StatementAccount account;
    std::optional<Balance> opening;
    std::optional<Balance> closing;
  };

  explicit Reading(std::string_view bytes);

  // An empty one if there is none, so that a failed test does not crash.
  [[nodiscard]] Entry at(std::size_t index) const { return index < entries.size() ? entries[index] : Entry(); }
  [[nodiscard]] Statement statement() const { return statements.empty() ? Statement() : statements.front(); }
  [[nodiscard]] std::vector<std::int64_t> amounts() const;
  // The error, or else every value read: equal for files that mean the same.
  [[nodiscard]] std::string summary() const;

  std::string error;
  std::vector<Statement> statements;
  std::vector<Entry> entries;
  std::vector<std::string> warnings;
  int pending = 0;

 private:
  Result<> begin(Format format, const StatementAccount& account) override;
  Result<> entry(const Entry& entry) override;
  Result<> end(std::optional<Balance> opening, std::optional<Balance> closing) override;
  void skip_pending() override { ++pending; }
  void warn(std::string message) override { warnings.push_back(std::move(message)); }
};

using Amounts = std::vector<std::int64_t>;

struct ZipMember {
  std::string name;
  std::string bytes;
  std::size_t flags = 0;
  std::optional<std::size_t> declared_size;
};

// Without compression.
[[nodiscard]] std::string zipped(const std::vector<ZipMember>& members);
[[nodiscard]] std::string replaced(std::string_view text, std::string_view from, std::string_view to);
[[nodiscard]] std::string repeated(std::string_view text, std::size_t times);

}  // namespace portico::banking::test

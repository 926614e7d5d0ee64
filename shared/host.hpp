#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "shared/time.hpp"

namespace portico {

struct Row {
  std::string key;
  std::string value;
};

// The keys from `from` up to, but without, `to`.
struct KeyRange {
  std::string from;
  std::string to;
  std::uint32_t limit = std::numeric_limits<std::uint32_t>::max();
  bool reverse = false;
};

// New values by key; no value deletes the key.
using Changes = std::map<std::string, std::optional<std::string>, std::less<>>;

// All that the core asks of the place where it runs. Keys are printable ASCII; values are any bytes, and may be empty.
// No call reports an error: a host that cannot do as asked traps, and the instance is replaced.
class Host {
 public:
  // Durable Objects store at most 2 MB in one row.
  static constexpr std::size_t most_row_bytes = 2'000'000;

  virtual ~Host() = default;

  [[nodiscard]] virtual std::optional<std::string> get(std::string_view key) = 0;
  [[nodiscard]] virtual std::vector<Row> scan(const KeyRange& range) = 0;
  // The only way to write. Applies all of the changes or none, durably before any answer or request leaves.
  virtual void commit(const Changes& changes) = 0;

  [[nodiscard]] virtual Instant now() = 0;
  virtual void fill_random(std::span<unsigned char> bytes) = 0;
  virtual void log(std::string_view line) = 0;
  // Asks for one wake-up, replacing any asked for before.
  virtual void wake_at(Instant time) = 0;
};

}  // namespace portico

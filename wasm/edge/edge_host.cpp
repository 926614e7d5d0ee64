#include "wasm/edge/edge_host.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>

#include "wasm/abi.h"
#include "wasm/edge/fields.hpp"

namespace portico::edge {

std::optional<std::string> EdgeHost::get(std::string_view key) {
  portico_get(Loan().bytes(key).words());
  if (!pull_flag()) return std::nullopt;
  return pull_bytes();
}

std::vector<Row> EdgeHost::scan(const KeyRange& range) {
  // Durable Objects refuse a limit of zero, and one that does not fit a signed integer.
  if (range.limit == 0) return {};
  const auto limit = std::min<std::size_t>(range.limit, std::numeric_limits<std::int32_t>::max());
  portico_scan(Loan().bytes(range.from).bytes(range.to).number(limit).flag(range.reverse).words());

  std::vector<Row> rows(pull_number());
  for (Row& row : rows) row = {.key = pull_bytes(), .value = pull_bytes()};
  return rows;
}

void EdgeHost::commit(const Changes& changes) {
  if (changes.empty()) return;
  Loan loan;
  loan.number(changes.size());
  for (const auto& [key, value] : changes) {
    loan.bytes(key).flag(value.has_value());
    if (value) loan.bytes(*value);
  }
  portico_commit(loan.words());
}

Instant EdgeHost::now() { return Instant(Duration(static_cast<Duration::rep>(portico_now()))); }

void EdgeHost::fill_random(std::span<unsigned char> bytes) {
  // The most that Web Crypto gives at once.
  constexpr std::size_t most_bytes = 65'536;
  for (std::size_t done = 0; done < bytes.size(); done += most_bytes) {
    portico_fill_random(&bytes[done], std::min(most_bytes, bytes.size() - done));
  }
}

void EdgeHost::log(std::string_view line) { portico_log(Loan().bytes(line).words()); }

void EdgeHost::wake_at(Instant time) {
  // Durable Objects refuse an alarm at or before 1970.
  portico_wake_at(static_cast<double>(std::max<Duration::rep>(time.time_since_epoch().count(), 1)));
}

}  // namespace portico::edge

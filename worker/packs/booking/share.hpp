#pragma once

#include <cstdint>

namespace portico::booking {

// Anyone can be any number of visitors, so together they get only a share of the house. The first claim always fits,
// or a small house would take none.
constexpr bool is_within_share(std::int64_t taken, std::int64_t wanted, std::int64_t whole, std::int64_t percent) {
  return taken == 0 || percent == 100 || (taken + wanted) * 100 <= whole * percent;
}

}  // namespace portico::booking

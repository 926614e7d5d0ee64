#pragma once

#include <algorithm>
#include <cstdint>

#include "shared/money.hpp"

// Sums of prices, which are bounded far below any overflow.
namespace portico::booking {

constexpr Money times(Money amount, std::int64_t count) { return {amount.minor * count, amount.decimals}; }

constexpr Money plus(Money a, Money b) {
  const auto decimals = std::max(a.decimals, b.decimals);
  return {(a.at_most_decimals() + b.at_most_decimals()) / Money{1, decimals}.at_most_decimals(), decimals};
}

constexpr Money minus(Money a, Money b) { return plus(a, times(b, -1)); }

}  // namespace portico::booking

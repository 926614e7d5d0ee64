#pragma once

namespace portico {

// Minor units, added up or multiplied. An amount has at most 54 bits and a table 2^32 rows, so no sum overflows.
using Sum = __int128;

template <class Number>
[[nodiscard]] constexpr Number size_of(Number amount) {
  return amount < 0 ? -amount : amount;
}

// To the nearest minor unit, halves away from zero. The divisor is positive.
[[nodiscard]] constexpr Sum divide_rounded(Sum amount, Sum divisor) {
  return (amount + (amount < 0 ? -divisor : divisor) / 2) / divisor;
}

}  // namespace portico

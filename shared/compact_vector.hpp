#pragma once

#include <array>
#include <cstdint>
#include <span>

namespace portico {

// The direction of an embedding, in 256 bytes. All zeros is no direction.
using CompactVector = std::array<std::int8_t, 256>;

// A longer one is folded: each further coordinate is added to an earlier one, with a fixed pseudo-random sign. That
// keeps angles to within a small error for any model, where cutting it off would suit only those trained for that.
[[nodiscard]] CompactVector compact(std::span<const float> embedding);

// The cosine of their angle; 0 if either has no direction.
[[nodiscard]] float cosine(const CompactVector& a, const CompactVector& b);

}  // namespace portico

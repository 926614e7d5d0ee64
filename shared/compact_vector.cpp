#include "shared/compact_vector.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <random>

namespace portico {
namespace {

constexpr std::size_t dimensions = std::tuple_size_v<CompactVector>;

}  // namespace

CompactVector compact(std::span<const float> embedding) {
  // The standard fixes this generator's numbers, as stored vectors require.
  std::minstd_rand signs;
  std::array<double, dimensions> sums{};
  for (std::size_t at = 0; at < embedding.size(); ++at) {
    const bool keeps_sign = at < dimensions || signs() > std::minstd_rand::max() / 2;
    sums[at % dimensions] += keeps_sign ? embedding[at] : -embedding[at];
  }
  double largest = 0;
  for (const double sum : sums) largest = std::max(largest, std::abs(sum));
  CompactVector vector{};
  for (std::size_t at = 0; largest > 0 && at < dimensions; ++at) {
    vector[at] = static_cast<std::int8_t>(std::lround(INT8_MAX * sums[at] / largest));
  }
  return vector;
}

float cosine(const CompactVector& a, const CompactVector& b) {
  std::int32_t product = 0;
  std::int32_t a_squared = 0;
  std::int32_t b_squared = 0;
  for (std::size_t at = 0; at < dimensions; ++at) {
    product += a[at] * b[at];
    a_squared += a[at] * a[at];
    b_squared += b[at] * b[at];
  }
  if (product == 0) return 0;
  return static_cast<float>(product) / std::sqrt(static_cast<float>(a_squared) * static_cast<float>(b_squared));
}

}  // namespace portico

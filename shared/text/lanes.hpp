#pragma once

#include <bit>
#include <cstdint>
#include <cstring>

// Sixteen bytes at once. The compiler turns these into SIMD instructions on every target.
namespace portico {

using Lanes = unsigned char __attribute__((vector_size(16)));

[[nodiscard]] inline Lanes load_lanes(const char* at) {
  Lanes lanes;
  std::memcpy(&lanes, at, sizeof lanes);
  return lanes;
}

[[nodiscard]] inline Lanes in_all_lanes(char letter) { return Lanes{} + static_cast<unsigned char>(letter); }

// Each lane of `order` says which of `lanes` goes there.
[[nodiscard]] inline Lanes rearranged(Lanes lanes, Lanes order) {
#ifdef __wasm_simd128__
  // The compiler does not find this instruction by itself.
  using Signed = signed char __attribute__((vector_size(16)));
  return std::bit_cast<Lanes>(__builtin_wasm_swizzle_i8x16(std::bit_cast<Signed>(lanes), std::bit_cast<Signed>(order)));
#else
  return __builtin_shufflevector(lanes, order);
#endif
}

// A bit for each lane in which a comparison holds.
[[nodiscard]] inline unsigned lane_bits(auto comparison) {
  using Bits = bool __attribute__((ext_vector_type(16)));
  return std::bit_cast<std::uint16_t>(__builtin_convertvector(comparison, Bits));
}

}  // namespace portico

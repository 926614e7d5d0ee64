#pragma once

#include <cstdint>
#include <optional>

#include "shared/bytes.hpp"

// The stored form of an amount that may be unknown.
namespace portico::banking {

inline void write_amount(ByteWriter& out, std::optional<std::int64_t> amount) {
  out.number(amount ? 1 : 0);
  if (amount) out.signed_number(*amount);
}

[[nodiscard]] inline std::optional<std::int64_t> read_amount(ByteReader& in) {
  return in.number() == 0 ? std::nullopt : std::optional(in.signed_number());
}

}  // namespace portico::banking

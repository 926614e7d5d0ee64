#pragma once

#include <cstdint>
#include <vector>

#include "worker/packs/banking/ledger/query.hpp"

// For work that picks a query's segments, or their order, itself.
namespace portico::banking {

// Those that may hold a hit, newest first. Nothing is read for this.
[[nodiscard]] inline std::vector<std::uint32_t> segments_of(const TransactionQuery& query) {
  const auto all = query.ledger().segments();
  std::vector<std::uint32_t> found;
  for (auto segment = static_cast<std::uint32_t>(all.size()); segment-- > 0;) {
    if (query.may_hold_hits(all[segment])) found.push_back(segment);
  }
  return found;
}

// Calls `visit(place, row)` for each hit in the segment, newest first.
template <class Visit>
void for_each_in(const TransactionQuery& query, std::uint32_t segment, Visit visit) {
  const auto block = query.ledger().keys(segment);
  for (auto row = static_cast<std::uint32_t>(block->rows.size()); row-- > 0;) {
    if (query.lets_through(block->rows[row], *block)) visit(Place{segment, row}, block->rows[row]);
  }
}

}  // namespace portico::banking

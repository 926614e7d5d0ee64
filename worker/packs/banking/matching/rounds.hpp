#pragma once

#include <span>

#include "worker/packs/banking/matching/allocation.hpp"

namespace portico::banking {

// Gives the payments to the bills in rounds, strongest evidence first, so that a guess never takes a payment from a
// bill that has proof.
[[nodiscard]] Allocation allocate(std::span<const Bill> bills, Receipts& receipts, Flow flow);

}  // namespace portico::banking

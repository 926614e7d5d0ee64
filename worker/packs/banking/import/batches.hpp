#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "worker/packs/banking/import/overlap.hpp"

// A CAMT.054 may list the payments of a collective booking as entries of their own, where the statement has only their
// total. Whichever comes second is not new.
namespace portico::banking {

// The places are stored transactions, or entries of the file (`Candidate::this_file`).
struct Batch {
  Place total;
  std::vector<Place> parts;

  [[nodiscard]] bool has_stored_total() const { return total.segment != Candidate::this_file; }
  [[nodiscard]] bool has_stored_parts() const { return parts.front().segment != Candidate::this_file; }
};

// By the position of the total in the file, or else of the first part.
using Batches = std::map<std::uint32_t, Batch>;

// Pairs what `pair_with_ledger` has left: a notification's entries of one account, day and sign with the one entry of
// another format that has their sum and no counterpart IBAN.
[[nodiscard]] Batches pair_batches(Store& store, Candidates& entries);

}  // namespace portico::banking

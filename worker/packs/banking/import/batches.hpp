#pragma once

#include <cstdint>
#include <map>
#include <optional>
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

struct BatchPairing {
  Batches batches;
  // A final statement has all of its day's money. So where it has a nameless total and notified payments are left
  // over, they are in it. This is one of the two, with the other as its `place`.
  std::optional<Candidate> clash;
};

// Pairs what `pair_with_ledger` has left: a notification's entries of one account, day and sign with the entries of
// another format that have their sums and no counterpart IBAN.
[[nodiscard]] BatchPairing pair_batches(Store& store, Candidates& entries);

}  // namespace portico::banking

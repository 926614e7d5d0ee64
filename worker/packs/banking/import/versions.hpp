#pragma once

#include <cstdint>
#include <utility>

#include "worker/packs/banking/ledger/layout.hpp"

// A payment that came in several formats keeps what each of them said. Clients see the first version, with its gaps
// filled from the others. So an undo can take one out again, whichever came first.
namespace portico::banking {

// A set of formats.
using Formats = std::uint16_t;
[[nodiscard]] constexpr Formats bit_of(Format format) { return static_cast<Formats>(1U << std::to_underlying(format)); }

[[nodiscard]] Version version_of(Transaction told, bool doubtful = false);

// Both return whether the transaction has changed. A file adds to what its format has said; a live source replaces it.
bool add_version(Transaction& stored, Version told);
bool keep_versions(Transaction& stored, Formats formats);

}  // namespace portico::banking

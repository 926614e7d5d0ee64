#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <optional>

#include "worker/packs/banking/ledger/ledger.hpp"

// Decides which of a file's entries the ledger has already. Bank references repeat, so they play no part.
//
// Entries can only be the same if account, booking date and amount are. Among those, an entry pairs with a stored one
// of the same counterpart IBAN and purpose, one to one: two equal coffees stay two, and importing them again adds
// none. Without an IBAN, the name stands in for it. Two layouts of one format may differ in what they say of the
// counterpart, and formats word one payment differently, so what is left may still pair by less.
//
// A file may overlap with itself: an archive's members can repeat each other, and report one payment in several
// formats. The same rules hold there, and the entry of the most complete format is the one that is added.
namespace portico::banking {

// What makes an entry the same as another of its account, day and amount.
[[nodiscard]] std::uint64_t identity_of(const Entry& entry);

enum class Pairing : std::uint8_t {
  none,
  // By identity, IBAN or purpose.
  certain,
  // By date and amount, with no other choice on either side.
  only_choice,
  // By date and amount, among several.
  doubtful,
  // A collective booking with its payments, or the other way round. See batches.hpp.
  batch,
};

// All that pairing needs of an entry or a stored transaction. A large file has hundreds of thousands.
struct Candidate {
  std::int64_t amount = 0;
  std::uint64_t identity = 0;
  std::int32_t day = 0;
  // Fingerprints; 0 for none.
  std::uint32_t iban = 0;
  std::uint32_t purpose = 0;
  // An entry's position in its file.
  std::uint32_t position = 0;
  // The stored transaction: itself, or the one that the entry pairs with. See also `sibling`.
  Place place{};
  std::uint16_t account = 0;
  // Counts an archive's members.
  std::uint16_t member = 0;
  static constexpr unsigned name_bits = 23;
  // A fingerprint too, in the bits that are left.
  std::uint32_t name : name_bits = 0;
  // It pairs with a transaction from another format, to which it may add details.
  bool crosses_formats : 1 = false;
  Format format : 4 {};
  Pairing pairing : 3 = Pairing::none;
  // It is new, but `place` may be the same money: a CSV row that its file lacks, a total, or a part of one.
  bool has_lookalike : 1 = false;

  // In place of a segment: the row is the position of an entry in the same file.
  static constexpr std::uint32_t this_file = UINT32_MAX;
  // The position of the entry that it pairs with, if that is not a stored transaction.
  [[nodiscard]] std::optional<std::uint32_t> sibling() const {
    return place.segment == this_file ? std::optional(place.row) : std::nullopt;
  }

  [[nodiscard]] static Candidate of(const Keys& keys, std::uint64_t identity, std::string_view iban,
                                    std::string_view name, std::string_view purpose);
};
static_assert(sizeof(Candidate) == 48, "the largest file must fit the memory budget");

// Not a vector, which needs three times the memory as it grows.
using Candidates = std::deque<Candidate>;

// Says of a stored transaction that it is known to be none of the entries.
using IsTaken = std::function<bool(const Keys&)>;

// Sets each entry's pairing and place, and leaves them in the order of the file.
void pair_with_ledger(Store& store, Candidates& entries, const IsTaken& is_taken = {});

}  // namespace portico::banking

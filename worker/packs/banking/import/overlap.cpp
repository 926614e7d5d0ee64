#include "worker/packs/banking/import/overlap.hpp"

#include <algorithm>
#include <ranges>
#include <tuple>

#include "shared/crypto.hpp"
#include "shared/text/fold.hpp"
#include "worker/packs/banking/formats/values.hpp"

namespace portico::banking {
namespace {

using Group = std::ranges::subrange<Candidates::iterator>;

auto group_of(const Candidate& candidate) { return std::tuple(candidate.day, candidate.account, candidate.amount); }

// Stable in effect, as positions differ, without the memory that a stable sort takes.
template <class Key>
void sort_by(Group candidates, Key key) {
  std::ranges::sort(candidates, {}, [&](const Candidate& each) { return std::tuple(key(each), each.position); });
}

std::uint32_t short_fingerprint(std::string_view text) {
  return text.empty() ? 0 : static_cast<std::uint32_t>(fingerprint(text)) | 1U;
}

// The stored transactions that share a group with an entry. `entries` are sorted by group.
Candidates load_stored(Store& store, const Candidates& entries, const IsTaken& is_taken) {
  const Ledger ledger(store);
  Candidates stored;
  for (std::uint32_t segment = 0; segment < ledger.segments().size(); ++segment) {
    const Segment& bounds = ledger.segments()[segment];
    if (day_number(bounds.last_booking) < entries.front().day || day_number(bounds.first_booking) > entries.back().day)
      continue;
    const auto block = ledger.keys(segment);
    for (std::uint32_t row = 0; row < block->rows.size(); ++row) {
      const Keys& keys = block->rows[row];
      if (!std::ranges::binary_search(entries, std::tuple(keys.booking_day, keys.account, keys.amount), {}, group_of))
        continue;
      if (is_taken && is_taken(keys)) continue;
      const auto view = ledger.at({segment, row});
      auto& candidate =
          stored.emplace_back(Candidate::of(keys, view.details.identity, view.party.iban, view.details.purpose));
      candidate.place = {segment, row};
      candidate.position = keys.serial;
    }
  }
  return stored;
}

// Pairs the free candidates of equal key, in order. Key 0 pairs with nothing.
template <class EntryKey, class StoredKey>
void pair_by(Group entries, Group stored, Pairing pairing, EntryKey entry_key, StoredKey stored_key) {
  sort_by(entries, entry_key);
  sort_by(stored, stored_key);
  auto other = stored.begin();
  for (Candidate& entry : entries) {
    if (entry.pairing != Pairing::none || entry_key(entry) == 0) continue;
    while (other != stored.end() && (other->pairing != Pairing::none || stored_key(*other) < entry_key(entry))) ++other;
    if (other == stored.end()) return;
    if (stored_key(*other) != entry_key(entry)) continue;
    entry.pairing = other->pairing = pairing;
    entry.place = other->place;
    entry.crosses_formats = entry.format != other->format;
  }
}

void pair_group(Group entries, Group stored) {
  using Key = std::uint64_t;
  const auto identity = [](const Candidate& each) { return each.identity; };
  pair_by(entries, stored, Pairing::certain, identity, identity);

  const auto is_free = [](const Candidate& each) { return each.pairing == Pairing::none; };
  if (std::ranges::none_of(entries, is_free)) return;
  const Format format = entries.front().format;
  const auto pair_across = [&](Pairing pairing, auto entry_key, auto stored_key) {
    pair_by(entries, stored, pairing, entry_key,
            [&](const Candidate& each) { return each.format == format ? 0 : stored_key(each); });
  };
  // Two known IBANs that differ never pair, so each round is tried with either side lacking one.
  const auto pair_without_iban = [&](Pairing pairing, auto key) {
    const auto lacking_iban = [&](const Candidate& each) -> Key { return each.iban == 0 ? key(each) : 0; };
    pair_across(pairing, lacking_iban, key);
    pair_across(pairing, key, lacking_iban);
  };
  const auto iban = [](const Candidate& each) -> Key { return each.iban; };
  const auto iban_and_purpose = [](const Candidate& each) -> Key {
    return each.iban == 0 ? 0 : Key{each.iban} << 32U | each.purpose;
  };
  pair_across(Pairing::certain, iban_and_purpose, iban_and_purpose);
  pair_without_iban(Pairing::certain, [](const Candidate& each) -> Key { return each.purpose; });
  pair_across(Pairing::certain, iban, iban);

  const bool only_choice = std::ranges::count_if(entries, is_free) == 1 && std::ranges::count_if(stored, is_free) == 1;
  pair_without_iban(only_choice ? Pairing::only_choice : Pairing::doubtful, [](const Candidate&) -> Key { return 1; });
}

}  // namespace

std::uint64_t identity_of(const Entry& entry) {
  const auto& [name, iban] = std::tie(entry.counterpart.name, entry.counterpart.iban);
  // With neither IBAN nor purpose, the name is all that tells two payers apart.
  const bool anonymous = iban.empty() && entry.details.purpose.empty();
  return fingerprint(concat(iban, ' ', FoldedText(anonymous ? name : entry.details.purpose).letters())) | 1U;
}

Candidate Candidate::of(const Keys& keys, std::uint64_t identity, std::string_view iban, std::string_view purpose) {
  return {.amount = keys.amount,
          .identity = identity,
          .day = keys.booking_day,
          .iban = looks_like_iban(iban) ? short_fingerprint(iban) : 0,
          .purpose = short_fingerprint(FoldedText(purpose).letters()),
          .account = keys.account,
          .format = keys.format};
}

void pair_with_ledger(Store& store, Candidates& entries, const IsTaken& is_taken) {
  if (entries.empty()) return;
  sort_by(entries, group_of);
  auto stored = load_stored(store, entries, is_taken);
  sort_by(stored, group_of);
  for (auto first = stored.begin(); first != stored.end();) {
    const auto group = group_of(*first);
    const auto last = std::find_if(first, stored.end(), [&](const Candidate& each) { return group_of(each) != group; });
    pair_group(std::ranges::equal_range(entries, group, {}, group_of), {first, last});
    first = last;
  }
  std::ranges::sort(entries, {}, &Candidate::position);
}

}  // namespace portico::banking

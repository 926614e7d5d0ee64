#include "worker/packs/banking/import/overlap.hpp"

#include <algorithm>
#include <functional>
#include <ranges>
#include <tuple>
#include <vector>

#include "shared/crypto.hpp"
#include "shared/text/fold.hpp"
#include "worker/packs/banking/formats/values.hpp"

namespace portico::banking {
namespace {

using Group = std::ranges::subrange<Candidates::iterator>;

auto group_of(const Candidate& candidate) { return std::tuple(candidate.day, candidate.account, candidate.amount); }

using Comparison = std::function<std::strong_ordering(const Candidate&, const Candidate&)>;

// Stable in effect, as positions differ, without the memory that a stable sort takes. It is compiled once for all keys.
void sort_in_place(Group candidates, const Comparison& compare) {
  std::ranges::sort(candidates, [&compare](const Candidate& first, const Candidate& second) {
    const auto order = compare(first, second);
    return order != 0 ? order < 0 : first.position < second.position;
  });
}

template <class Key>
void sort_by(Group candidates, Key key) {
  sort_in_place(candidates,
                [&key](const Candidate& first, const Candidate& second) { return key(first) <=> key(second); });
}

std::uint32_t short_fingerprint(std::string_view text) {
  return text.empty() ? 0 : static_cast<std::uint32_t>(fingerprint(text)) | 1U;
}

// The stored transactions that share a group with an entry. `entries` are sorted by group.
Candidates load_stored(Store& store, Group entries, const IsTaken& is_taken) {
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
      auto& candidate = stored.emplace_back(
          Candidate::of(keys, view.details.identity, view.party.iban, view.party.name, view.details.purpose));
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

using Key = std::uint64_t;

bool is_free(const Candidate& each) { return each.pairing == Pairing::none; }

// Two known IBANs that differ never pair, so each round is tried with either side lacking one.
template <class EntryKey, class StoredKey>
void pair_lacking_iban(Group entries, Group stored, Pairing pairing, EntryKey entry_key, StoredKey stored_key) {
  const auto if_lacking = [](auto key) {
    return [key](const Candidate& each) -> Key { return each.iban == 0 ? key(each) : 0; };
  };
  pair_by(entries, stored, pairing, if_lacking(entry_key), stored_key);
  pair_by(entries, stored, pairing, entry_key, if_lacking(stored_key));
}

// Within one format, names that differ tell payments apart: the purpose alone pairs only where one side has no name.
void pair_nameless(Group entries, Group stored) {
  const Format format = entries.front().format;
  const auto pair_within = [&](auto entry_key, auto stored_key) {
    pair_lacking_iban(entries, stored, Pairing::certain, entry_key,
                      [&](const Candidate& each) -> Key { return each.format == format ? stored_key(each) : 0; });
  };
  const auto purpose = [](const Candidate& each) -> Key { return each.purpose; };
  const auto nameless_purpose = [](const Candidate& each) -> Key { return each.name == 0 ? each.purpose : 0; };
  pair_within(nameless_purpose, purpose);
  pair_within(purpose, nameless_purpose);
}

void note_lookalikes(Group entries, Group stored) {
  auto other = stored.begin();
  for (Candidate& entry : entries) {
    if (!is_free(entry) || entry.format == Format::camt054) continue;
    other = std::find_if(other, stored.end(),
                         [](const Candidate& each) { return is_free(each) && each.format == Format::csv; });
    if (other == stored.end()) return;
    entry.has_lookalike = true;
    entry.place = (other++)->place;
  }
}

void pair_group(Group entries, Group stored) {
  const auto identity = [](const Candidate& each) { return each.identity; };
  pair_by(entries, stored, Pairing::certain, identity, identity);

  if (std::ranges::none_of(entries, is_free)) return;
  const auto elsewhere = [format = entries.front().format](auto key) {
    return [=](const Candidate& each) -> Key { return each.format == format ? 0 : key(each); };
  };
  const auto pair_without_iban = [&](Pairing pairing, auto key) {
    pair_lacking_iban(entries, stored, pairing, key, elsewhere(key));
  };
  const auto name_and_purpose = [](const Candidate& each) -> Key { return Key{each.name} << 32U | each.purpose; };
  const auto iban = [](const Candidate& each) -> Key { return each.iban; };
  const auto iban_and_purpose = [](const Candidate& each) -> Key {
    return each.iban == 0 ? 0 : Key{each.iban} << 32U | each.purpose;
  };
  pair_by(entries, stored, Pairing::certain, iban_and_purpose, elsewhere(iban_and_purpose));
  pair_lacking_iban(entries, stored, Pairing::certain, name_and_purpose, name_and_purpose);
  pair_nameless(entries, stored);
  pair_without_iban(Pairing::certain, [](const Candidate& each) -> Key { return each.purpose; });
  pair_by(entries, stored, Pairing::certain, iban, elsewhere(iban));

  const bool only_choice = std::ranges::count_if(entries, is_free) == 1 && std::ranges::count_if(stored, is_free) == 1;
  pair_without_iban(only_choice ? Pairing::only_choice : Pairing::doubtful, [](const Candidate&) -> Key { return 1; });
  note_lookalikes(entries, stored);
}

// Calls `use` with each run of candidates that have the same key.
template <class Key, class Use>
void for_each_run(Group candidates, Key key, Use use) {
  for (auto first = candidates.begin(); first != candidates.end();) {
    const auto last =
        std::find_if(first, candidates.end(), [&](const Candidate& each) { return key(each) != key(*first); });
    use(Group(first, last));
    first = last;
  }
}

// A final statement comes before an interim report, and a notification only adds to either.
int precedence(const Candidate& candidate) {
  constexpr Format order[]{Format::camt053, Format::mt940, Format::camt052, Format::kontoflux,
                           Format::ofx,     Format::csv,   Format::camt054};
  return static_cast<int>(std::ranges::find(order, candidate.format) - order);
}

// Among entries of one format, a payment counts as often as the member that has it most often says.
void pair_repeats(Group entries) {
  const auto identity = [](const Candidate& each) { return each.identity; };
  sort_by(entries, identity);
  for_each_run(entries, identity, [](Group equal) {
    std::vector<std::uint32_t> originals;
    for_each_run(equal, std::mem_fn(&Candidate::member), [&](Group of_member) {
      for (std::size_t index = 0; Candidate & entry : of_member) {
        if (index == originals.size()) {
          originals.push_back(entry.position);
        } else {
          entry.pairing = Pairing::certain;
          entry.place = {Candidate::this_file, originals[index]};
        }
        ++index;
      }
    });
  });
}

// Pairs the sources as if they were imported one after the other: each with the stored transactions and with what the
// ones before it add. Each takes a pass over those, so after many members the rest of a format is one source.
void pair_sources(Group entries, Group stored) {
  constexpr int most_members_apart = 32;
  sort_by(entries, precedence);
  Candidates known(stored.begin(), stored.end());
  const auto pair_source = [&](Group source) {
    for (Candidate& each : known) each.pairing = Pairing::none;
    pair_group(source, known);
    if (source.end() == entries.end()) return;
    for (const Candidate& entry : source) {
      if (entry.pairing == Pairing::none) known.emplace_back(entry).place = {Candidate::this_file, entry.position};
    }
  };
  for_each_run(entries, precedence, [&](Group rest) {
    for (int apart = 0; apart < most_members_apart && !rest.empty(); ++apart) {
      const auto end = std::ranges::upper_bound(rest, rest.front().member, {}, &Candidate::member);
      pair_source({rest.begin(), end});
      rest = {end, rest.end()};
    }
    if (rest.empty()) return;
    pair_repeats(rest);
    pair_source(rest);
  });
}

// `entries` are sorted by group, and hold whole groups.
void pair_slice(Store& store, Group entries, const IsTaken& is_taken) {
  auto stored = load_stored(store, entries, is_taken);
  sort_by(stored, group_of);
  for_each_run(entries, group_of, [&](Group group) {
    const Group known = std::ranges::equal_range(stored, group_of(group.front()), {}, group_of);
    const auto has_same_source = [&](const Candidate& each) {
      return each.member == group.front().member && each.format == group.front().format;
    };
    if (!std::ranges::all_of(group, has_same_source)) {
      pair_sources(group, known);
    } else if (!known.empty()) {
      pair_group(group, known);
    }
  });
}

}  // namespace

std::uint64_t identity_of(const Entry& entry) {
  const auto& [name, iban] = std::tie(entry.counterpart.name, entry.counterpart.iban);
  // Without an IBAN, the name is all that tells two payers of the same fee apart.
  const std::string party = iban.empty() ? FoldedText(name).letters() : iban;
  return fingerprint(concat(party, ' ', FoldedText(entry.details.purpose).letters())) | 1U;
}

Candidate Candidate::of(const Keys& keys, std::uint64_t identity, std::string_view iban, std::string_view name,
                        std::string_view purpose) {
  return {.amount = keys.amount,
          .identity = identity,
          .day = keys.booking_day,
          .iban = looks_like_iban(iban) ? short_fingerprint(iban) : 0,
          .purpose = short_fingerprint(FoldedText(purpose).letters()),
          .account = keys.account,
          .name = short_fingerprint(FoldedText(name).letters()) % (1U << name_bits),
          .format = keys.format};
}

void pair_with_ledger(Store& store, Candidates& entries, const IsTaken& is_taken) {
  // In slices, so that a large file and its stored twins are never in memory together.
  constexpr std::ptrdiff_t slice_entries = 50'000;
  sort_by(entries, group_of);
  for (auto first = entries.begin(); first != entries.end();) {
    const auto least = std::ranges::next(first, slice_entries, entries.end());
    const auto last = std::ranges::upper_bound(least, entries.end(), group_of(*std::prev(least)), {}, group_of);
    pair_slice(store, {first, last}, is_taken);
    first = last;
    if (last != entries.end()) store.drop_cache();
  }
  sort_by(entries, std::mem_fn(&Candidate::position));
}

}  // namespace portico::banking

#include "worker/packs/banking/import/batches.hpp"

#include <algorithm>
#include <set>
#include <utility>

namespace portico::banking {
namespace {

Place place_in_file(const Candidate& entry) { return {Candidate::this_file, entry.position}; }

// What a total must be, and whether its parts are stored.
struct Sum {
  std::int32_t day = 0;
  std::uint16_t account = 0;
  std::int64_t amount = 0;
  bool is_stored = false;

  friend auto operator<=>(const Sum&, const Sum&) = default;
};

class BatchFinder {
 public:
  BatchFinder(Store& store, Candidates& entries) : ledger_(store), entries_(entries) {}

  Batches run() {
    add_up(free_payments());
    if (parts_.empty()) return {};
    for_each_stored([this](const Keys& keys, Place place) { try_stored_total(keys, place); });
    for (Candidate& entry : entries_) try_new_total(entry);
    return std::move(batches_);
  }

 private:
  // On the days that the file spans.
  template <class Use>
  void for_each_stored(Use use) const {
    const auto [first, last] = std::ranges::minmax(entries_, {}, &Candidate::day);
    for (std::uint32_t segment = 0; segment < ledger_.segments().size(); ++segment) {
      const Segment& bounds = ledger_.segments()[segment];
      if (day_number(bounds.last_booking) < first.day || day_number(bounds.first_booking) > last.day) continue;
      const auto block = ledger_.keys(segment);
      for (std::uint32_t row = 0; row < block->rows.size(); ++row) use(block->rows[row], Place{segment, row});
    }
  }

  // The notified payments that no other format has.
  std::map<Place, Sum> free_payments() {
    std::map<Place, Sum> payments;
    for_each_stored([&](const Keys& keys, Place place) {
      if (keys.format == Format::camt054) payments[place] = {keys.booking_day, keys.account, keys.amount, true};
    });
    for (const Candidate& entry : entries_) {
      const bool is_paired = entry.pairing != Pairing::none;
      if (entry.format != Format::camt054) {
        if (is_paired) payments.erase(entry.place);
      } else if (is_paired) {
        notified_.insert(entry.place);
      } else {
        payments[place_in_file(entry)] = {entry.day, entry.account, entry.amount, false};
      }
    }
    return payments;
  }

  void add_up(const std::map<Place, Sum>& payments) {
    // The key's amount is only a sign. The sum wraps round rather than overflow.
    std::map<Sum, std::pair<std::uint64_t, std::vector<Place>>> groups;
    for (const auto& [place, each] : payments) {
      auto& [sum, places] = groups[{each.day, each.account, each.amount < 0 ? -1 : 1, each.is_stored}];
      sum += static_cast<std::uint64_t>(each.amount);
      places.push_back(place);
    }
    for (auto& [key, group] : groups) {
      auto& [sum, places] = group;
      if (places.size() > 1)
        parts_[{key.day, key.account, static_cast<std::int64_t>(sum), key.is_stored}] = std::move(places);
    }
  }

  void try_stored_total(const Keys& keys, Place place) {
    const auto found = parts_.find({keys.booking_day, keys.account, keys.amount, false});
    if (found == parts_.end() || notified_.contains(place)) return;
    const auto stored = ledger_.at(place);
    const bool is_notified = keys.format == Format::camt054;
    const std::size_t known_parts = stored.details.part_count;
    if (!stored.party.iban.empty() || (known_parts == 0 ? is_notified : known_parts < found->second.size())) return;
    const std::uint32_t first = found->second.front().row;
    entries_[first].crosses_formats = !is_notified;
    add(first, {place, std::move(parts_.extract(found).mapped())});
  }

  void try_new_total(Candidate& entry) {
    if (entry.pairing != Pairing::none || entry.format == Format::camt054 || entry.iban != 0) return;
    if (notified_.contains(place_in_file(entry))) return;
    for (const bool is_stored : {true, false}) {
      if (auto found = parts_.extract({entry.day, entry.account, entry.amount, is_stored})) {
        add(entry.position, {place_in_file(entry), std::move(found.mapped())});
        return;
      }
    }
  }

  void add(std::uint32_t position, Batch batch) {
    const auto pair = [this](Place entry, Place other) {
      entries_[entry.row].pairing = Pairing::batch;
      entries_[entry.row].place = other;
    };
    if (batch.has_stored_parts()) {
      pair(batch.total, batch.parts.front());
    } else {
      for (const Place part : batch.parts) pair(part, batch.total);
    }
    batches_.emplace(position, std::move(batch));
  }

  Ledger ledger_;
  // In the order of the file.
  Candidates& entries_;
  // What a notification's entry pairs with is one payment, and no total.
  std::set<Place> notified_;
  std::map<Sum, std::vector<Place>> parts_;
  Batches batches_;
};

}  // namespace

Batches pair_batches(Store& store, Candidates& entries) {
  return entries.empty() ? Batches() : BatchFinder(store, entries).run();
}

}  // namespace portico::banking

#include "worker/packs/banking/import/batches.hpp"

#include <algorithm>
#include <cstdlib>
#include <ranges>
#include <set>
#include <tuple>
#include <utility>

#include "worker/packs/banking/import/partition.hpp"

namespace portico::banking {
namespace {

Place place_in_file(const Candidate& entry) { return {Candidate::this_file, entry.position}; }

// A payment or a total.
struct Item {
  Place place;
  std::uint64_t size = 0;
  Format format{};
  bool is_nameless = false;
  std::size_t known_parts = 0;

  [[nodiscard]] bool is_stored() const { return place.segment != Candidate::this_file; }
};

// One account, day and sign.
using DayKey = std::tuple<std::int32_t, std::uint16_t, bool>;

struct Day {
  std::vector<Item> stored_payments;
  std::vector<Item> new_payments;
  std::vector<Item> stored_totals;
  std::vector<Item> new_totals;
};

std::uint64_t size_of(std::int64_t amount) { return static_cast<std::uint64_t>(std::abs(amount)); }

std::vector<std::uint64_t> sizes_of(const std::vector<Item>& items) {
  return std::ranges::to<std::vector>(items | std::views::transform(&Item::size));
}

class BatchFinder {
 public:
  BatchFinder(Store& store, Candidates& entries) : ledger_(store), entries_(entries) {}

  BatchPairing run() {
    collect_payments();
    if (days_.empty()) return {};
    collect_totals();
    for (auto& [key, day] : days_) {
      const std::pair<std::vector<Item>&, std::vector<Item>&> sides[]{{day.new_payments, day.stored_totals},
                                                                      {day.stored_payments, day.new_totals},
                                                                      {day.new_payments, day.new_totals}};
      for (const auto& [payments, totals] : sides) pair(payments, totals);
      for (const auto& [payments, totals] : sides) check_leftovers(payments, totals);
    }
    return std::move(found_);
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
  void collect_payments() {
    std::map<Place, Keys> stored;
    for_each_stored([&](const Keys& keys, Place place) {
      if (keys.format == Format::camt054) stored[place] = keys;
    });
    for (const Candidate& entry : entries_) {
      const bool is_paired = entry.pairing != Pairing::none;
      if (entry.format != Format::camt054) {
        if (is_paired) stored.erase(entry.place);
      } else if (is_paired) {
        notified_.insert(entry.place);
      } else {
        days_[{entry.day, entry.account, entry.amount < 0}].new_payments.emplace_back(place_in_file(entry),
                                                                                      size_of(entry.amount));
      }
    }
    for (const auto& [place, keys] : stored)
      days_[{keys.booking_day, keys.account, keys.amount < 0}].stored_payments.emplace_back(place,
                                                                                            size_of(keys.amount));
  }

  void collect_totals() {
    for_each_stored([this](const Keys& keys, Place place) {
      const auto day = days_.find({keys.booking_day, keys.account, keys.amount < 0});
      if (day == days_.end() || day->second.new_payments.empty() || notified_.contains(place)) return;
      const auto stored = ledger_.at(place);
      const std::size_t parts = stored.details.part_count;
      if (!stored.party.iban.empty() || (parts == 0 && keys.format == Format::camt054)) return;
      day->second.stored_totals.emplace_back(place, size_of(keys.amount), keys.format, stored.party.name.empty(),
                                             parts);
    });
    for (const Candidate& entry : entries_) {
      if (entry.pairing != Pairing::none || entry.format == Format::camt054 || entry.iban != 0) continue;
      const auto day = days_.find({entry.day, entry.account, entry.amount < 0});
      if (day == days_.end() || notified_.contains(place_in_file(entry))) continue;
      day->second.new_totals.push_back({place_in_file(entry), size_of(entry.amount), entry.format, entry.name == 0});
    }
  }

  // Takes what it pairs out of both lists.
  void pair(std::vector<Item>& payments, std::vector<Item>& totals) {
    if (payments.size() < 2 || totals.empty()) return;
    const auto shares = partitioner_.run(sizes_of(payments), sizes_of(totals));
    std::set<Place> paired;
    for (std::size_t index = 0; index < totals.size(); ++index) {
      const Item& total = totals[index];
      const std::size_t count = shares[index].size();
      if (count < 2 || (total.known_parts != 0 && total.known_parts < count)) continue;
      Batch batch{total.place};
      for (const std::size_t part : shares[index]) batch.parts.push_back(payments[part].place);
      paired.insert(total.place);
      paired.insert_range(batch.parts);
      const std::uint32_t position = total.is_stored() ? batch.parts.front().row : total.place.row;
      if (total.is_stored()) entries_[position].crosses_formats = total.format != Format::camt054;
      add(position, std::move(batch));
    }
    for (auto* items : {&payments, &totals})
      std::erase_if(*items, [&](const Item& item) { return paired.contains(item.place); });
  }

  void check_leftovers(const std::vector<Item>& payments, const std::vector<Item>& totals) {
    if (payments.empty()) return;
    const Item payment = std::ranges::min(payments, {}, &Item::size);
    for (const Item& total : totals) {
      if (!total.is_nameless || total.size <= payment.size || total.format == Format::camt054) continue;
      Candidate& entry = entries_[payment.is_stored() ? total.place.row : payment.place.row];
      entry.has_lookalike = true;
      entry.place = payment.is_stored() ? payment.place : total.place;
      if (total.format == Format::camt053 || total.format == Format::mt940) found_.clash = entry;
    }
  }

  void add(std::uint32_t position, Batch batch) {
    const auto join = [this](Place entry, Place other) {
      entries_[entry.row].pairing = Pairing::batch;
      entries_[entry.row].place = other;
    };
    if (batch.has_stored_parts()) {
      join(batch.total, batch.parts.front());
    } else {
      for (const Place part : batch.parts) join(part, batch.total);
    }
    found_.batches.emplace(position, std::move(batch));
  }

  Ledger ledger_;
  // In the order of the file.
  Candidates& entries_;
  // What a notification's entry pairs with is one payment, and no total.
  std::set<Place> notified_;
  std::map<DayKey, Day> days_;
  Partitioner partitioner_;
  BatchPairing found_;
};

}  // namespace

BatchPairing pair_batches(Store& store, Candidates& entries) {
  return entries.empty() ? BatchPairing() : BatchFinder(store, entries).run();
}

}  // namespace portico::banking

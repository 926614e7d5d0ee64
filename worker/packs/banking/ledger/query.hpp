#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <limits>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "worker/packs/banking/account.hpp"
#include "worker/packs/banking/ledger/ledger.hpp"

namespace portico::banking {

enum class Flow : std::uint8_t { in, out };
constexpr auto choices(Flow) { return std::array{"in"sv, "out"sv}; }

// The filters that every transaction tool takes. Bounds are inclusive.
struct BookingFilter {
  std::optional<Reference> account;
  std::optional<Instant> start;
  std::optional<Instant> end;
  std::optional<Money> min_amount;
  std::optional<Money> max_amount;
  std::optional<Flow> direction;

  static constexpr Field fields[]{
      field<&BookingFilter::account>("accountId", "Only this account: its id or IBAN."),
      field<&BookingFilter::start>("startDate", "Booked on or after: a date (2026-09-01) or an ISO time with zone."),
      field<&BookingFilter::end>("endDate",
                                 "Booked on or before. Booking dates count as 00:00 UTC, as a bare date does."),
      field<&BookingFilter::min_amount>(
          "minAmount",
          "At least this size, without sign: 100 finds both 100 and -100. In each account's own currency."),
      field<&BookingFilter::max_amount>("maxAmount", "At most this size, without sign."),
      field<&BookingFilter::direction>("direction", "Only money coming in, or only money going out.")};
};

struct TransactionFilter : BookingFilter {
  using Base = BookingFilter;
  std::optional<Reference> category;
  std::optional<Reference> parent_category;
  std::optional<std::string> counterpart_iban;
  std::optional<Instant> valued_after;
  std::optional<Instant> valued_before;
  std::optional<Instant> imported_after;
  std::optional<Instant> imported_before;

  static constexpr Field fields[]{
      field<&TransactionFilter::category>("category", "Exactly this category: its id or exact name."),
      field<&TransactionFilter::parent_category>(
          "parentCategory", "Any subcategory of this one: its id or exact name. With category, either may fit."),
      field<&TransactionFilter::counterpart_iban>(
          "counterpartIban",
          "The other side's IBAN. Lists and sums also find it inside a batch; sums count only its payments.",
          {.min = 1, .max = 60}),
      field<&TransactionFilter::valued_after>("valuedAfter", "Value date on or after."),
      field<&TransactionFilter::valued_before>("valuedBefore", "Value date on or before."),
      field<&TransactionFilter::imported_after>("importedAfter", "Imported at or after."),
      field<&TransactionFilter::imported_before>(
          "importedBefore", "Imported at or before. A bare date means the start of that day, UTC.")};
};

// A set of small numbers.
class NumberSet {
 public:
  void add(std::size_t number) {
    if (number + 1 >= members_.size()) members_.resize(number + 2);
    members_[number] = 1;
  }
  [[nodiscard]] bool empty() const { return members_.size() == 1; }
  [[nodiscard]] bool contains(std::size_t number) const { return members_[std::min(number, members_.size() - 1)] != 0; }

 private:
  // The last is never a member. It stands for all larger numbers, so that `contains` needs no branch.
  std::vector<std::uint8_t> members_{0};
};

// The transactions that a caller may see and a filter lets through. This is where the account limit is applied.
class TransactionQuery {
 public:
  [[nodiscard]] static Result<TransactionQuery> open(const Call& call, const TransactionFilter& filter);
  // For reading: `counterpartIban` also lets through a batch that has a payment with it.
  [[nodiscard]] static Result<TransactionQuery> open_with_parts(const Call& call, const TransactionFilter& filter);

  [[nodiscard]] const Ledger& ledger() const { return ledger_; }
  // The visible accounts that the filter lets through.
  [[nodiscard]] const std::vector<Account>& accounts() const { return accounts_; }
  [[nodiscard]] std::size_t position_of(const Keys& row) const { return positions_[row.account]; }
  [[nodiscard]] const Account& account_of(const Keys& row) const { return accounts_[position_of(row)]; }
  [[nodiscard]] Money amount_of(const Keys& row) const { return {row.amount, decimals_[row.account]}; }
  // Empty without that filter.
  [[nodiscard]] const std::string& counterpart_iban() const { return iban_; }
  // The minor units that the filter asks about: of such a batch, only those payments.
  [[nodiscard]] std::int64_t share_of(const Keys& row) const {
    const auto found = shares_.find(row.serial);
    return found == shares_.end() ? row.amount : found->second;
  }

  // The parties with this IBAN, however it is spaced.
  [[nodiscard]] NumberSet parties_with_iban(std::string_view iban) const;

  [[nodiscard]] bool may_hold_hits(const Segment& segment) const;
  [[nodiscard]] bool lets_through(const Keys& row, const KeyBlock& block) const {
    return account_ids_.contains(row.account) && booking_.contains(row.booking_day) && value_.contains(row.value_day) &&
           (!categories_ || categories_->contains(row.category)) &&
           (!parties_ || parties_->contains(row.party) || shares_.contains(row.serial)) &&
           import_.contains(block.import_times[row.import].time_since_epoch().count()) && signs_.contains(row.amount) &&
           (!sizes_ || sizes_->contains(std::abs(amount_of(row).at_most_decimals())));
  }

  // The rows that it lets through, in order. Faster than asking for each.
  [[nodiscard]] std::vector<std::uint32_t> hits_in(const KeyBlock& block) const;

  // Calls `visit(segment, rows, test)` for each segment that may hold a hit, newest first unless `oldest_first`, until
  // it returns false. `test(row)` says whether a row is one.
  template <class Visit>
  void for_each_segment(Visit visit, bool oldest_first = false) const {
    const auto count = static_cast<std::uint32_t>(ledger_.segments().size());
    for (std::uint32_t i = 0; i < count; ++i) {
      const auto segment = oldest_first ? i : count - 1 - i;
      if (!may_hold_hits(ledger_.segments()[segment])) continue;
      const auto block = ledger_.keys(segment);
      if (!visit(segment, block->rows, [&](const Keys& row) { return lets_through(row, *block); })) return;
    }
  }

  // Calls `visit(place, row)` for each hit, in the same order, until it returns false.
  template <class Visit>
  void for_each(Visit visit, bool oldest_first = false) const {
    const auto visit_segment = [&](std::uint32_t segment, const std::vector<Keys>& rows, auto test) {
      const auto count = static_cast<std::uint32_t>(rows.size());
      for (std::uint32_t i = 0; i < count; ++i) {
        const auto row = oldest_first ? i : count - 1 - i;
        if (test(rows[row]) && !visit(Place{segment, row}, rows[row])) return false;
      }
      return true;
    };
    for_each_segment(visit_segment, oldest_first);
  }

 private:
  template <class T>
  struct Bounds {
    T first = std::numeric_limits<T>::min();
    T last = std::numeric_limits<T>::max();

    [[nodiscard]] bool contains(T value) const { return value >= first && value <= last; }
    [[nodiscard]] bool overlaps(T from, T to) const { return to >= first && from <= last; }
  };

  explicit TransactionQuery(Store& store) : ledger_(store) {}

  [[nodiscard]] Result<> choose_accounts(const Call& call, const std::optional<Reference>& reference);
  [[nodiscard]] Result<> choose_categories(Store& store, const TransactionFilter& filter);
  [[nodiscard]] Result<> choose_times(const TransactionFilter& filter);
  [[nodiscard]] Result<> choose_amounts(const TransactionFilter& filter);

  void find_shares(std::uint32_t segment);

  Ledger ledger_;
  std::vector<Account> accounts_;
  NumberSet account_ids_;
  // By account id.
  std::vector<std::uint16_t> positions_;
  std::vector<std::uint8_t> decimals_;
  std::optional<NumberSet> categories_;
  std::string iban_;
  std::optional<NumberSet> parties_;
  // By serial number.
  std::map<std::uint32_t, std::int64_t> shares_;
  Bounds<std::int32_t> booking_;
  Bounds<std::int32_t> value_;
  Bounds<std::int64_t> import_;
  Bounds<std::int64_t> signs_;
  // In ten-thousandths, so that they hold for every currency.
  std::optional<Bounds<std::int64_t>> sizes_;
};

}  // namespace portico::banking

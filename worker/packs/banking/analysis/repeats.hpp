#pragma once

#include <cstdint>
#include <vector>

#include "worker/packs/banking/ledger/query.hpp"

namespace portico::banking {

// Finds what may have been paid twice: equal payments to one party on the same or on adjacent banking days.
class RepeatFinder {
 public:
  // `payee` tells parties and currencies apart.
  void add(std::uint64_t payee, Place place, const Keys& row) {
    payments_.push_back({row.amount, payee, row.booking_day, place});
  }

  // Promises that what is still to be added was booked by this day. What is later then need not be kept.
  void expect_none_after(std::int32_t day) {
    if (payments_.size() >= settle_at_) settle(day);
  }

  // An object with their number and the largest of them.
  [[nodiscard]] RawJson take_json(const TransactionQuery& query, std::size_t most_bytes);

 private:
  struct Payment {
    std::int64_t amount;
    std::uint64_t payee;
    std::int32_t day;
    Place place;

    friend auto operator<=>(const Payment&, const Payment&) = default;
  };

  struct Run {
    // The first few.
    std::vector<Payment> payments;
    std::int32_t last_day;
    std::size_t count;
  };

  // Counts and lets go of the payments that none up to this day can repeat.
  void settle(std::int32_t day);

  static constexpr std::size_t least_batch = 2048;

  std::vector<Payment> payments_;
  std::size_t settle_at_ = least_batch;
  std::vector<Run> largest_runs_;
  std::size_t run_count_ = 0;
};

}  // namespace portico::banking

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

  std::vector<Payment> payments_;
};

}  // namespace portico::banking

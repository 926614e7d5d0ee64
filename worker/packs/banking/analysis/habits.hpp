#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "worker/packs/banking/analysis/sum.hpp"
#include "worker/packs/banking/ledger/query.hpp"

namespace portico::banking {

struct Rhythm {
  std::string_view name;
  // One of the two is 0.
  int days;
  int months;
  // How far weekends and holidays may move a payment.
  int tolerance;

  [[nodiscard]] Date after(Date date, int times) const;
};

// A payment that comes back at a regular interval.
struct Series {
  const Rhythm* rhythm;
  std::int64_t count;
  Date first;
  Date last;
  // The last payment's day, had no weekend moved it.
  Date last_due;
  Place last_place;
  // What to expect next, and the range so far.
  std::int64_t amount;
  std::int64_t lowest;
  std::int64_t highest;
  bool is_transfer;
  // False once a payment is clearly overdue.
  bool active;
};

// What one account did in the months up to its newest data.
struct Habits {
  // Empty for an account without transactions or balance.
  std::optional<Date> as_of;
  // How many days were looked at.
  std::int64_t days = 0;
  std::vector<Series> series;
  // All that is in no series and no transfer.
  Sum other_in = 0;
  Sum other_out = 0;
  // Booked after the day of the account's balance.
  Sum since_balance = 0;
};

// One for each of the query's accounts, in their order. Payments between the accounts in `own` are transfers.
[[nodiscard]] std::vector<Habits> find_habits(const TransactionQuery& query, std::vector<Account> own, int months);

}  // namespace portico::banking

#pragma once

#include <map>
#include <optional>
#include <vector>

#include "worker/packs/banking/analysis/sum.hpp"
#include "worker/packs/banking/import/periods.hpp"
#include "worker/packs/banking/ledger/query.hpp"

namespace portico::banking {

// Days for which the stored transactions are, or may be, incomplete.
struct Gap {
  Date first;
  Date last;
  // By how much the bank's balances moved beyond the stored transactions. Empty if no balances say.
  std::optional<Sum> difference;
};

// One account's balance over time: the balances that the bank stated, carried on by the stored transactions.
class Timeline {
 public:
  // One for each of the query's accounts, in their order. The query must not filter within an account.
  [[nodiscard]] static std::vector<Timeline> of_accounts(Store& store, const TransactionQuery& query);

  // The first and last day that anything is known about.
  [[nodiscard]] const std::optional<StatementPeriod>& extent() const { return extent_; }
  // At the end of the day; past the extent, the last one known. Empty if the bank stated none, or if entries around
  // that day are unknown.
  [[nodiscard]] std::optional<Sum> balance_after(Date day) const;
  // The sum of the stored transactions.
  [[nodiscard]] Sum change(Date first, Date last) const;
  // Those that touch these days, in order.
  [[nodiscard]] std::vector<Gap> gaps(Date first, Date last) const;

 private:
  void add_up();
  void join_pages();
  void set_anchors(const Account& account);
  void find_gaps();
  void find_extent();
  [[nodiscard]] Sum booked_through(Date day) const;

  // By booking day: that day's sum, and after `add_up` the sum up to and including it.
  std::map<Date, Sum> booked_;
  std::vector<StatementPeriod> periods_;
  // By the day at whose end the bank stated a balance: that balance less `booked_through`. It is the same for all
  // days unless entries are missing.
  std::map<Date, Sum> anchors_;
  std::vector<Gap> gaps_;
  std::optional<StatementPeriod> extent_;
};

}  // namespace portico::banking

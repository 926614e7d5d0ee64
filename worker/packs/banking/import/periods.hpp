#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "shared/bytes.hpp"
#include "shared/store/store.hpp"
#include "worker/packs/banking/account.hpp"

namespace portico::banking {

// The days that one statement covers, and the balances that it gave, in minor units of its account's currency.
struct StatementPeriod {
  Date first;
  Date last;
  // Before the first day's entries, and after the last day's.
  std::optional<std::int64_t> opening;
  std::optional<std::int64_t> closing;
};

// Collects the periods of one import. Years of daily statements take one row for each account.
class PeriodLog {
 public:
  void note_entry(Id account, Date booking_date);
  // Ends the statement whose entries were noted. The balances are those of `account`.
  void end_statement(Format format, Id account, std::optional<Balance> opening, std::optional<Balance> closing);
  void add(Id account, const StatementPeriod& period);
  void save(Store& store, Id import_id);

 private:
  using Spans = std::map<Id, StatementPeriod>;

  // By account: the booking dates of the open statement, and of all rows of a table without balances.
  Spans statement_;
  Spans table_;
  std::map<Id, std::vector<ByteWriter>> rows_;
};

// For each of these accounts, in the order in which they were imported.
[[nodiscard]] std::map<Id, std::vector<StatementPeriod>> load_periods(Store& store, std::span<const Account> accounts);

void erase_periods(Store& store, Id import_id);

}  // namespace portico::banking

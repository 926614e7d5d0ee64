#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "worker/packs/banking/import/holdings.hpp"
#include "worker/packs/banking/import/overlap.hpp"
#include "worker/packs/banking/import/record.hpp"
#include "worker/packs/banking/ledger/edit.hpp"
#include "worker/packs/banking/rules/categoriser.hpp"

namespace portico::banking {

// How every source writes to the ledger. It applies the category rules, and keeps the account that an undo needs.
class Intake {
 public:
  using Load = std::function<Transaction(std::uint32_t position)>;

  // The record has its id. It may be that of earlier work, which this continues.
  Intake(Store& store, ImportRecord& record);

  [[nodiscard]] bool holds(const Keys& row) const { return holdings_[row.serial] != 0; }

  // Gives stored transactions what the entries that cross formats say of them. Once, and before any `add`.
  void revise(const Candidates& entries, const Load& load);
  // Both return the transaction's id.
  Id add(Transaction transaction);
  Id hold(const Candidate& duplicate);
  // Holds a further transaction that the duplicate stands for.
  Id hold_at(Place place, const Candidate& duplicate);

  // Publishes the changes and saves the record.
  [[nodiscard]] Result<> finish();

 private:
  // What brings nothing new leaves the ledger alone.
  LedgerEdit& edit() { return edit_ ? *edit_ : edit_.emplace(store_); }
  void note(Id id, Formats formats, Date booking_date);

  Store& store_;
  ImportRecord& record_;
  Ledger before_;
  Categoriser categoriser_;
  Holdings holdings_;
  std::optional<LedgerEdit> edit_;
};

}  // namespace portico::banking

#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "shared/store/store.hpp"
#include "worker/packs/banking/import/record.hpp"

namespace portico::banking {

struct UndoSummary {
  std::int64_t removed = 0;
  // Another import contains them too.
  std::int64_t kept = 0;
  std::vector<Id> removed_accounts;

  static constexpr Field fields[]{computed<&UndoSummary::removed>("removed"), computed<&UndoSummary::kept>("kept"),
                                  computed<&UndoSummary::removed_accounts>("removedAccountIds")};
};

// Takes out what only this import has told: transactions, details, balances and accounts. Imports can be undone in
// any order.
[[nodiscard]] Result<UndoSummary> undo_import(Store& store, const ImportRecord& record);

// The same for some of an import's transactions. Its balances and accounts stay.
[[nodiscard]] UndoSummary undo_transactions(Store& store, Id import_id, std::span<const Id> transactions);

}  // namespace portico::banking

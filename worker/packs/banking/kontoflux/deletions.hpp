#pragma once

#include <span>

#include "shared/json/json.hpp"
#include "worker/packs/banking/import/undo.hpp"
#include "worker/packs/banking/kontoflux/connection.hpp"

// Kontoflux tells of no deletions, but a list of all transactions shows them. A narrower key looks just the same, so
// a sync only notes them, and a person removes them.
namespace portico::banking::kontoflux {

// For a page of such a list, whose ids go on without a gap from `after`.
void note_deletions(Store& store, Connection& connection, Id after, std::span<const JsonView> rows, bool is_last);

[[nodiscard]] UndoSummary remove_deleted(Store& store);

}  // namespace portico::banking::kontoflux

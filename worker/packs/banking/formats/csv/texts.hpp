#pragma once

#include "worker/packs/banking/formats/csv/rows.hpp"
#include "worker/packs/banking/formats/statement.hpp"

namespace portico::banking::csv {

// Fills in the counterpart, purpose and references from the current row. The entry has its amount already.
void describe(Entry& entry, const Rows& rows);

}  // namespace portico::banking::csv

#pragma once

#include "worker/packs/banking/formats/csv/conventions.hpp"
#include "worker/packs/banking/formats/statement.hpp"

namespace portico::banking::csv {

// Hands the rows to the sink, as a statement for each run of one account in one currency.
[[nodiscard]] Result<> read_tables(Rows rows, const Conventions& conventions, StatementSink& sink);

}  // namespace portico::banking::csv

#pragma once

#include "shared/result.hpp"
#include "shared/xml/reader.hpp"
#include "worker/packs/banking/formats/statement.hpp"

namespace portico::banking::camt {

// Reads the `Ntry` just entered into the sink. A batch's payments are parsed one at a time.
[[nodiscard]] Result<> read_entry(XmlReader& xml, const StatementAccount& account, StatementSink& sink);

}  // namespace portico::banking::camt

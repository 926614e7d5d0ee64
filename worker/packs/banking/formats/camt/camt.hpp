#pragma once

#include "shared/result.hpp"
#include "shared/text/decode.hpp"
#include "worker/packs/banking/formats/statement.hpp"

namespace portico::banking::camt {

// Reads every CAMT.052, 053 and 054 message in an XML file, in whatever envelope. False if there is none.
[[nodiscard]] Result<bool> read(TextReader& text, StatementSink& sink);

}  // namespace portico::banking::camt

#pragma once

#include "shared/result.hpp"
#include "shared/text/decode.hpp"
#include "worker/packs/banking/formats/statement.hpp"

namespace portico::banking::ofx {

// Reads every bank and credit card statement in the file. False if there is none.
[[nodiscard]] Result<bool> read(TextReader& text, StatementSink& sink);

}  // namespace portico::banking::ofx

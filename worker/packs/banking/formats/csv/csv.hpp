#pragma once

#include <vector>

#include "shared/result.hpp"
#include "shared/text/decode.hpp"
#include "worker/packs/banking/formats/statement.hpp"

namespace portico::banking::csv {

// Reads the file twice: to learn how it writes dates and amounts, and for its entries. False, with the text at its
// start again, if no row near the top is a known header.
[[nodiscard]] Result<bool> read(TextReader& text, StatementSink& sink, const std::vector<CsvMapping>& mappings);

// If the text is a table all the same: an error that lists its columns and says what to do.
[[nodiscard]] Result<> refuse_unknown_table(TextReader& text);

}  // namespace portico::banking::csv

#pragma once

#include <string_view>

#include "shared/result.hpp"
#include "shared/text/decode.hpp"
#include "worker/packs/banking/formats/statement.hpp"

namespace portico::banking::mt940 {

// Whether a text that starts like this is made of SWIFT statement fields.
[[nodiscard]] bool recognises(std::string_view start);

// Reads every statement in the file. False if there is none.
[[nodiscard]] Result<bool> read(TextReader& text, StatementSink& sink);

}  // namespace portico::banking::mt940

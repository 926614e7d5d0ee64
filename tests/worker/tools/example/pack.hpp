#pragma once

#include "worker/tools/pack.hpp"

namespace portico::loans {

// The example of docs/adding-tools.md.
[[nodiscard]] const Pack& loans_pack();

}  // namespace portico::loans

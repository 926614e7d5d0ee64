#pragma once

#include "shared/result.hpp"
#include "worker/services/context.hpp"

namespace portico::banking {

// Two accounts of an invented design studio, with the last twelve months of its payments.
[[nodiscard]] Result<> add_demo_ledger(Context& context);

}  // namespace portico::banking

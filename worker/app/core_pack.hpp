#pragma once

#include "worker/tools/pack.hpp"

namespace portico {

// The console actions and jobs that every build has.
[[nodiscard]] const Pack& core_pack();

}  // namespace portico

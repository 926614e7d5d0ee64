#pragma once

#include "worker/tools/pack.hpp"

namespace portico::banking {

[[nodiscard]] const Pack& banking_pack();

}  // namespace portico::banking

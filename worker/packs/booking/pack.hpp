#pragma once

#include "worker/tools/pack.hpp"

namespace portico::booking {

[[nodiscard]] const Pack& booking_pack();

}  // namespace portico::booking

#pragma once

#include "worker/tools/pack.hpp"

namespace portico::testing {

// Tools behind the booking and project doors, with one of each kind of requirement.
[[nodiscard]] const Pack& door_fixtures();

}  // namespace portico::testing

#pragma once

#include "worker/tools/pack.hpp"

namespace portico::projects {

[[nodiscard]] const Pack& projects_pack();

}  // namespace portico::projects

#pragma once

#include <span>

#include "worker/jobs/job.hpp"
#include "worker/tools/tool.hpp"

namespace portico::backup {

[[nodiscard]] std::span<const Tool> actions();

// Ends a transfer that has been left for an hour, and deletes what ended ones have left.
extern const JobKind sweep_job;

}  // namespace portico::backup

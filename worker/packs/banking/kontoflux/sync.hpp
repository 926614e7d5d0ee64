#pragma once

#include <optional>

#include "worker/jobs/job.hpp"

namespace portico::banking::kontoflux {

// Reads one page a run, and commits it together with its progress. After the last page it rests for an hour.
extern const JobKind sync_job;

[[nodiscard]] std::optional<Instant> next_sync(Store& store);

// The answer to a request that is still under way is dropped.
void cancel_sync(Store& store);

}  // namespace portico::banking::kontoflux

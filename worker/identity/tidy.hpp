#pragma once

#include "worker/jobs/job.hpp"

namespace portico {

// Each day, deletes expired sessions, links and counts, and the log rows that are past their retention.
extern const JobKind tidy_up;

}  // namespace portico

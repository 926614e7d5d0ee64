#pragma once

#include "worker/jobs/job.hpp"

namespace portico::oauth {

// Erases what has expired. Nothing relies on it for safety: each reader checks the time itself.
extern const JobKind sweep_job;
// Runs sooner, since a rotation holds a sealed token.
extern const JobKind sweep_rotations_job;

// For whoever stores something that expires.
void schedule_sweep(Store& store);

}  // namespace portico::oauth

#pragma once

#include "worker/jobs/job.hpp"
#include "worker/packs/booking/desk.hpp"

// What happens when time runs out on a hold, an offer, an unpaid booking or a waitlist entry. A hold stops counting by
// its timestamp alone; this passes what it held on to the waitlist.
namespace portico::booking {

// For a tool that changes something. What has lapsed is passed on first, so the waitlist comes before the caller even
// when the job is late.
[[nodiscard]] Result<Desk> open_desk(Context& context);

extern const JobKind lapse_job;

}  // namespace portico::booking

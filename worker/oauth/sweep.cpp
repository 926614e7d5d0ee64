#include "worker/oauth/sweep.hpp"

#include <algorithm>

#include "shared/store/expiry.hpp"
#include "worker/oauth/records.hpp"

namespace portico::oauth {
namespace {

template <class... Types>
JobOutcome sweep(Store& store, Duration pause) {
  std::optional<Instant> due;
  for (const auto next : {erase_expired<Types>(store)...}) {
    if (next && *next <= store.now()) return JobAgain{store.now()};
    if (next) due = store.now() + pause;
  }
  return due ? JobOutcome(JobAgain{*due}) : JobDone{};
}

Result<JobOutcome> sweep_all(Context& context, const Job&, const Resumption&) {
  return sweep<AccessToken, DeviceRequest, Grant, Client>(context.store, std::chrono::days(1));
}

Result<JobOutcome> sweep_rotations(Context& context, const Job&, const Resumption&) {
  return sweep<Rotation>(context.store, std::chrono::minutes(1));
}

}  // namespace

const JobKind sweep_job{"sweep_oauth", &sweep_all};
const JobKind sweep_rotations_job{"sweep_oauth_rotations", &sweep_rotations};

void schedule_sweep(Store& store) { schedule_once(store, sweep_job, store.now() + std::chrono::days(1)); }

}  // namespace portico::oauth

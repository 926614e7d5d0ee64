#include "worker/oauth/sweep.hpp"

#include <algorithm>

#include "shared/store/table.hpp"
#include "worker/oauth/records.hpp"

namespace portico::oauth {
namespace {

// Erases one batch, and returns when the next record of the table expires.
template <class T>
std::optional<Instant> erase_expired(Store& store) {
  const Table<T> table(store);
  // The lower bound passes over the records that never expire.
  Query query{
      .index = "expiresAt", .from = key_part(Instant()), .before = key_part(store.now() + Duration(1)), .limit = 500};
  for (const T& record : table.list(query)) table.erase(record.id);
  query.before.reset();
  query.limit = 1;
  const auto next = table.list(query);
  return next.empty() ? std::nullopt : std::optional<Instant>(next.front().expires_at);
}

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

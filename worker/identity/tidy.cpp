#include "worker/identity/tidy.hpp"

#include "shared/store/expiry.hpp"
#include "worker/audit/digest.hpp"
#include "worker/audit/records.hpp"
#include "worker/identity/pass.hpp"
#include "worker/identity/session.hpp"
#include "worker/identity/throttle.hpp"
#include "worker/services/outbox_entry.hpp"
#include "worker/tools/replay.hpp"

namespace portico {
namespace {

constexpr std::uint32_t slice = 1000;

// Each says whether there may be more.
template <class T>
bool erase_lapsed(Store& store) {
  return erase_expired<T>(store).value_or(Instant::max()) <= store.now();
}

template <class T>
bool erase_old(Store& store) {
  const Table<T> table(store);
  const auto oldest = table.list({.limit = slice});
  for (const T& row : oldest) {
    if (row.created_at + T::retention > store.now()) return false;
    table.erase(row.id);
    if (row.id == last_in_block_of(row.id)) store.erase(digest_key(schema_of<T>, row.id));
  }
  return oldest.size() == slice;
}

Result<JobOutcome> run(Context& context, const Job&, const Resumption&) {
  bool more = false;
  for (const auto erase : {erase_lapsed<Session>, erase_lapsed<Pass>, erase_lapsed<Tally>, erase_lapsed<StoredAnswer>,
                           erase_lapsed<OutboxEntry>, erase_old<AuditEntry>, erase_old<SecurityEvent>}) {
    more |= erase(context.store);
  }
  return JobAgain{context.store.now() + (more ? Duration(std::chrono::seconds(1)) : std::chrono::days(1))};
}

}  // namespace

const JobKind tidy_up{"tidy_up", &run};

}  // namespace portico

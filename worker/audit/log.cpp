#include "worker/audit/log.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "shared/crypto.hpp"
#include "shared/store/single.hpp"
#include "shared/store/table.hpp"
#include "worker/access/rate_limiter.hpp"
#include "worker/audit/digest.hpp"
#include "worker/identity/tenant.hpp"
#include "worker/identity/throttle.hpp"

namespace portico {
namespace {

constexpr std::size_t most_waiting_reads = 200;

auto identity_of(const AuditEntry& entry) {
  return std::tie(entry.tool, entry.actor, entry.client, entry.support, entry.address, entry.door, entry.outcome);
}

// A counted row is looked up before it is added, so no save here can meet a taken value.
template <class Row>
void save(Store& store, Row& row) {
  const bool is_new = row.id == 0;
  std::ignore = Table<Row>(store).save(row);
  if (is_new && row.id == last_in_block_of(row.id)) write_digest<Row>(store, row.id);
}

}  // namespace

void AuditLog::record_change(AuditEntry entry) { save(store_, entry); }

void AuditLog::record_read(AuditEntry entry) {
  const auto same = std::ranges::find(reads_, identity_of(entry), identity_of);
  if (same != reads_.end()) {
    ++same->count;
    return;
  }
  reads_.push_back(std::move(entry));
  begin_waiting();
}

void AuditLog::begin_waiting() {
  if (!due_) due_ = store_.now() + std::chrono::seconds(1);
  store_.wake_by(*due_);
}

std::string AuditLog::bucket_for(const Incident& incident) {
  const auto hour = std::chrono::floor<std::chrono::hours>(store_.now()).time_since_epoch().count();
  const auto anywhere = concat(hour, ' ', name_of(incident.door), ' ', incident.reason, ' ', incident.actor.name);
  auto bucket = hash_secret(concat(anywhere, ' ', network_of(incident.actor.address), ' ', incident.actor.client));
  if (Table<SecurityEvent>(store_).find("bucket", bucket)) return bucket;

  // Or someone with many addresses or app names could fill the storage.
  const Throttle new_rows{"counted security events", 500, std::chrono::hours(1)};
  if (new_rows.is_spent(store_)) return hash_secret(anywhere);
  new_rows.count(store_);
  return bucket;
}

std::string AuditLog::refuse(Incident incident) {
  store_.roll_back();
  if (!find_single<Tenant>(store_)) return std::move(incident.message);

  SecurityEvent event{LogRow::of(incident.door, incident.actor, incident.tool), std::string(incident.reason),
                      incident.message};
  if (incident.counted || incident.actor.name.empty()) event.bucket = bucket_for(incident);
  if (const auto earlier = event.bucket.empty() ? nullptr : Table<SecurityEvent>(store_).find("bucket", event.bucket)) {
    event.id = earlier->id;
    ++repeats_[event.id];
    begin_waiting();
  } else {
    save(store_, event);
  }
  store_.commit();
  return concat(incident.message, " (reference ", reference_prefix, event.id, ')');
}

void AuditLog::flush() {
  for (auto& entry : std::exchange(reads_, {})) save(store_, entry);
  for (const auto& [id, count] : std::exchange(repeats_, {})) {
    if (auto event = Table<SecurityEvent>(store_).get(id)) {
      event->count += count;
      save(store_, *event);
    }
  }
  due_.reset();
  store_.commit();
}

void AuditLog::flush_if_due() {
  if (!due_) return;
  if (*due_ <= store_.now() || reads_.size() >= most_waiting_reads) {
    flush();
  } else {
    store_.wake_by(*due_);
  }
}

}  // namespace portico

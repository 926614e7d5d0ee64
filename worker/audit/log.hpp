#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "worker/audit/records.hpp"

namespace portico {

// Who was refused, where and why.
struct Incident {
  Door door;
  // One word, such as `credential`, `scope` or `rate`.
  std::string_view reason;
  // Must hold no secret.
  std::string message;
  Actor actor;
  std::string_view tool;
  // Repeats share one counted row an hour. That is always so for a stranger, whose actor has no name.
  bool counted = false;
};

// What a call says about the record that it has changed.
struct AuditSubject {
  std::string record;
  std::string change;
};

// The audit trail and the security log. What changes data and what is refused is stored as it happens. Reads, and the
// counts of repeated refusals, wait in memory for up to a second, where equal ones add up.
class AuditLog {
 public:
  explicit AuditLog(Store& store) : store_(store) {}

  // Joins the store's transaction.
  void record_change(AuditEntry entry);
  void record_read(AuditEntry entry);

  // For the row of the call that is running, whose dispatcher takes it.
  void name_subject(AuditSubject subject) { subject_ = std::move(subject); }
  [[nodiscard]] std::optional<AuditSubject> take_subject() { return std::exchange(subject_, std::nullopt); }

  // Rolls back what the store's transaction holds, and commits the row. Returns the message with its reference.
  // Stores nothing, and adds no reference, for a tenant that does not exist.
  [[nodiscard]] std::string refuse(Incident incident);

  // Both commit.
  void flush();
  void flush_if_due();

 private:
  void begin_waiting();
  [[nodiscard]] std::string bucket_for(const Incident& incident);

  Store& store_;
  std::optional<AuditSubject> subject_;
  std::vector<AuditEntry> reads_;
  // By the id of the security event.
  std::map<Id, std::int64_t> repeats_;
  std::optional<Instant> due_;
};

}  // namespace portico

#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>

#include "worker/packs/projects/records/condition.hpp"
#include "worker/packs/projects/records/entity.hpp"

namespace portico::projects {

// `invoiced` begins when a draft takes the entry. A rejected one is open again once its member has changed it.
enum class TimeStatus : std::uint8_t { running, open, approved, invoiced, rejected };
constexpr auto choices(TimeStatus) {
  return std::array{"running"sv, "open"sv, "approved"sv, "invoiced"sv, "rejected"sv};
}

struct TimeEntry : Entity {
  using Base = Entity;
  Id member_id = 0;
  std::optional<Id> project_id;
  std::optional<Id> task_id;
  std::string description;
  // The organisation's day on which it starts.
  Date date;
  // Both are empty where only a duration was logged.
  std::optional<Instant> started_at;
  std::optional<Instant> ended_at;
  // Stored as 0 while it runs.
  std::int64_t minutes = 0;
  bool billable = true;
  TimeStatus status = TimeStatus::open;
  std::optional<std::string> rejection_reason;
  // For an hour, frozen by approval.
  std::optional<std::int64_t> bill_cents;
  std::optional<std::int64_t> cost_cents;
  std::optional<Id> invoice_id;
  std::optional<std::string> project_name;
  std::optional<std::string> task_title;

  static constexpr std::string_view table = "time_entry";
  static constexpr Field fields[]{computed<&TimeEntry::member_id>("memberId"),
                                  field<&TimeEntry::project_id>("projectId", "", {.filter = true}),
                                  field<&TimeEntry::task_id>("taskId", "", {.filter = true}),
                                  field<&TimeEntry::description>("description", ""),
                                  computed<&TimeEntry::date>("date"),
                                  computed<&TimeEntry::started_at>("startedAt"),
                                  computed<&TimeEntry::ended_at>("endedAt"),
                                  computed<&TimeEntry::minutes>("minutes"),
                                  field<&TimeEntry::billable>("billable", "", {.filter = true}),
                                  field<&TimeEntry::status>("status", "", {.access = Access::computed, .filter = true}),
                                  computed<&TimeEntry::rejection_reason>("rejectionReason"),
                                  computed<&TimeEntry::bill_cents>("billCents"),
                                  computed<&TimeEntry::cost_cents>("costCents"),
                                  computed<&TimeEntry::invoice_id>("invoiceId"),
                                  computed<&TimeEntry::project_name>("projectName"),
                                  computed<&TimeEntry::task_title>("taskTitle")};
  static constexpr Layout layout{.columns = {"memberId", "projectId", "taskId", "date", "startedAt", "minutes",
                                             "billable", "status", "billCents", "costCents", "invoiceId"},
                                 .dated_by = "date",
                                 .reader = "memberId",
                                 .texts = {"description"},
                                 .is_evidence = true};

  [[nodiscard]] Result<> check(Workspace& workspace, const TimeEntry* before);
  [[nodiscard]] Result<> after_put(Workspace& workspace, const TimeEntry* before) const;
  [[nodiscard]] Result<> on_delete(Workspace& workspace) const;
  void present(Workspace& workspace, Detail detail);
};

// When work was done, as a caller says it. Times without an offset are the organisation's.
struct WorkTimes {
  std::string started_at;
  std::string ended_at;
  std::optional<std::int64_t> minutes;
  std::optional<Date> date;

  static constexpr Field fields[]{field<&WorkTimes::started_at>("startedAt", "Such as 2027-01-04T09:00, local time."),
                                  field<&WorkTimes::ended_at>("endedAt", ""), field<&WorkTimes::minutes>("minutes", ""),
                                  field<&WorkTimes::date>("date", "For minutes without times.")};

  // What is not given stays or follows. An end or a duration stops a timer.
  [[nodiscard]] Result<> apply(const Workspace& workspace, TimeEntry& entry) const;
};

// Time that counts as worked: neither running nor rejected.
inline constexpr TimeStatus first_logged = TimeStatus::open;
inline constexpr TimeStatus last_logged = TimeStatus::invoiced;
[[nodiscard]] inline Condition is_logged() { return between("status", first_logged, last_logged); }

}  // namespace portico::projects

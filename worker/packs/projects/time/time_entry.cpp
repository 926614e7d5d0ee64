#include "worker/packs/projects/time/time_entry.hpp"

#include <algorithm>
#include <utility>

#include "worker/packs/projects/amounts.hpp"
#include "worker/packs/projects/tasks/project.hpp"
#include "worker/packs/projects/tasks/task.hpp"
#include "worker/packs/projects/time/task_totals.hpp"

namespace portico::projects {
namespace {

constexpr Minutes longest_entry = std::chrono::days(31);
constexpr Minutes longest_usual_entry = std::chrono::hours(12);

std::int64_t minutes_between(Instant start, Instant end) {
  return std::chrono::floor<Minutes>(end - start + std::chrono::seconds(30)).count();
}

Result<std::optional<Instant>> read_time(const Zone& zone, std::string_view text, std::string_view argument) {
  if (text.empty()) return std::nullopt;
  const Instant time = TRY(zone.parse(text, argument));
  TRY(check_year(std::chrono::floor<std::chrono::days>(time), argument));
  return time;
}

Result<> set_end(const Zone& zone, TimeEntry& entry, Instant end, std::optional<std::int64_t> stated_minutes) {
  if (!entry.started_at) return fail(Code::invalid, "endedAt: needs startedAt or minutes");
  const auto start = zone.to_text(*entry.started_at);
  if (end < entry.started_at) return fail(Code::invalid, "endedAt: must not be before the start, ", start);
  if (end - *entry.started_at > longest_entry) {
    return fail(Code::invalid, "endedAt: must be within 31 days of the start, ", start,
                "; give stop_timer the time at which a forgotten timer should have ended");
  }
  entry.minutes = minutes_between(*entry.started_at, end);
  entry.ended_at = end;
  if (stated_minutes.value_or(entry.minutes) == entry.minutes) return {};
  return fail(Code::invalid, "minutes: startedAt and endedAt are ", entry.minutes,
              " minutes apart; give two of the three");
}

Result<> check_unlocked(const TimeEntry& entry) {
  if (entry.status != TimeStatus::approved && entry.status != TimeStatus::invoiced) return {};
  return fail(Code::conflict, "the time entry ", entry.id, " is ", name_of(entry.status), " and so locked",
              entry.status == TimeStatus::approved ? "; a manager can reopen it in the console" : "");
}

// An entry goes to its task's project. Time on a project that is not billable never is.
Result<> check_project(Workspace& workspace, TimeEntry& entry, const TimeEntry* before) {
  const auto old_project = before ? before->project_id : std::nullopt;
  if (entry.task_id && (before == nullptr || entry.task_id != before->task_id || entry.project_id != old_project)) {
    const auto tasks_project = TRY(Entities<Task>(workspace).load(*entry.task_id, "taskId")).project_id;
    if (tasks_project && entry.project_id && entry.project_id != old_project && entry.project_id != tasks_project) {
      return fail(Code::conflict, "taskId: belongs to the project ", *tasks_project, "; clear it or choose another");
    }
    if (tasks_project) entry.project_id = tasks_project;
  }
  if (!entry.project_id) return {};
  entry.billable &= TRY(Entities<Project>(workspace).load(*entry.project_id, "projectId")).billable;
  return entry.project_id == old_project ? Result<>() : check_not_archived(workspace, *entry.project_id);
}

void warn_of_overlap(Workspace& workspace, const TimeEntry& entry) {
  if (!entry.started_at) return;
  // The sheet knows whole minutes, so entries that follow each other may seem to share one.
  constexpr Minutes slack(1);
  const Instant now = workspace.store.now();
  const Instant start = std::chrono::floor<Minutes>(*entry.started_at);
  const Instant end = entry.ended_at.value_or(now + 2 * slack);
  std::optional<Id> other;
  Entities<TimeEntry>(workspace).scan(
      {is("memberId", entry.member_id), between("startedAt", Instant(start - longest_entry), Instant(end - slack)),
       !is("status", TimeStatus::rejected)},
      {"startedAt", "minutes", "status"}, [&](const Sheet::Row& row) {
        const bool runs = row.choice<TimeStatus>(2) == TimeStatus::running;
        if (row.id != entry.id && (runs ? now : row.instant(0) + Minutes(row[1])) > start + slack) other = row.id;
      });
  if (other) workspace.warnings.push_back(concat("this overlaps your time entry ", *other));
}

// Either may be null.
void update_task_totals(const Workspace& workspace, const TimeEntry* before, const TimeEntry* after) {
  const auto share_of = [](const TimeEntry* entry) {
    const bool counts = entry && entry->task_id && entry->status >= first_logged && entry->status <= last_logged;
    return counts ? std::optional(std::pair(*entry->task_id, entry->minutes)) : std::nullopt;
  };
  const auto old_share = share_of(before);
  const auto new_share = share_of(after);
  if (old_share == new_share) return;
  TaskTotals totals(workspace);
  if (old_share) totals.add(old_share->first, -old_share->second);
  if (new_share) totals.add(new_share->first, new_share->second);
}

}  // namespace

Result<> WorkTimes::apply(const Workspace& workspace, TimeEntry& entry) const {
  const auto zone = workspace.zone();
  const auto start = TRY(read_time(zone, started_at, "startedAt"));
  auto end = TRY(read_time(zone, ended_at, "endedAt"));
  if (!start && !end && !minutes && !date) return {};
  TRY(check_year(date, "date"));
  TRY(check_range(minutes.value_or(1), "minutes", 1, longest_entry.count()));

  if (start) {
    entry.started_at = start;
    if (!end && !minutes) end = entry.ended_at;
  } else if (end && minutes) {
    entry.started_at = *end - Minutes(*minutes);
  } else if (date && entry.started_at && date != entry.date) {
    entry.started_at = zone.reaches(*date, zone.clock_of(*entry.started_at));
  }
  if (end || minutes) entry.status = TimeStatus::open;
  entry.minutes = minutes.value_or(entry.minutes);
  if (!end && entry.started_at && entry.status != TimeStatus::running) end = *entry.started_at + Minutes(entry.minutes);
  if (end) TRY(set_end(zone, entry, *end, minutes));

  entry.date = entry.started_at ? zone.date_of(*entry.started_at) : date.value_or(entry.date);
  if (date.value_or(entry.date) == entry.date) return {};
  return fail(Code::invalid, "date: the entry starts on ", to_text(entry.date), "; give either date or times");
}

Result<> TimeEntry::check(Workspace& workspace, const TimeEntry* before) {
  if (before) TRY(check_unlocked(*before));
  if (status == TimeStatus::running && started_at > workspace.store.now()) {
    return fail(Code::invalid, "startedAt: a timer cannot start in the future");
  }
  TRY(check_project(workspace, *this, before));
  if (status == TimeStatus::rejected) status = TimeStatus::open;
  rejection_reason.reset();

  warn_of_overlap(workspace, *this);
  if (Minutes(minutes) > longest_usual_entry) workspace.warnings.emplace_back("the entry is longer than 12 hours");
  if (date > workspace.today()) workspace.warnings.emplace_back("the entry is in the future");
  return {};
}

Result<> TimeEntry::after_put(Workspace& workspace, const TimeEntry* before) const {
  update_task_totals(workspace, before, this);
  return {};
}

Result<> TimeEntry::on_delete(Workspace& workspace) const {
  TRY(check_unlocked(*this));
  update_task_totals(workspace, this, nullptr);
  return {};
}

void TimeEntry::present(Workspace& workspace, Detail) {
  if (status == TimeStatus::running && started_at) minutes = minutes_between(*started_at, workspace.store.now());
  if (project_id) project_name = Entities<Project>(workspace).get(*project_id).value_or(Project{}).name;
  if (task_id) task_title = Entities<Task>(workspace).get(*task_id).value_or(Task{}).title;
}

}  // namespace portico::projects

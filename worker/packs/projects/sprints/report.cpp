#include "worker/packs/projects/sprints/report.hpp"

#include <utility>

#include "worker/packs/projects/records/entities.hpp"
#include "worker/packs/projects/time/time_entry.hpp"

namespace portico::projects {
namespace {

ScopeChange change_between(const Scope& committed, const Scope& scope) {
  ScopeChange change;
  for (const ScopeItem& item : scope.items) {
    const auto minutes = item.estimate_minutes.value_or(0);
    if (const ScopeItem* was = committed.find(item.task_id)) {
      change.reestimated_minutes += minutes - was->estimate_minutes.value_or(0);
    } else {
      change.added_task_ids.push_back(item.task_id);
      change.added_minutes += minutes;
    }
  }
  for (const ScopeItem& item : committed.items) {
    if (scope.find(item.task_id)) continue;
    change.removed_task_ids.push_back(item.task_id);
    change.removed_minutes += item.estimate_minutes.value_or(0);
  }
  return change;
}

// For each of the scope's items: everybody's time that started on one of the sprint's days.
std::vector<std::int64_t> logged_minutes(Workspace& workspace, const Sprint& sprint, const Scope& scope) {
  std::vector<std::int64_t> minutes(scope.items.size());
  const Conditions in_sprint{is_logged(), between("date", sprint.start_date, sprint.end_date)};
  Entities<TimeEntry>(workspace).scan(in_sprint, {"taskId", "minutes"}, [&](const Sheet::Row& entry) {
    if (const ScopeItem* item = scope.find(entry[0])) {
      minutes[static_cast<std::size_t>(item - scope.items.data())] += entry[1];
    }
  });
  return minutes;
}

}  // namespace

SprintReport report_on(Workspace& workspace, const Sprint& sprint) {
  auto at_completion = Scope::frozen(workspace, sprint.id, Moment::completion);
  const auto scope = at_completion ? *std::move(at_completion) : Scope::now(workspace, sprint);
  SprintReport report{sprint, scope.capacity_minutes(), scope.planned_minutes()};
  report.members = scope.members;
  if (const auto committed = Scope::frozen(workspace, sprint.id, Moment::start)) {
    report.scope_change = change_between(*committed, scope);
  }

  const auto logged = logged_minutes(workspace, sprint, scope);
  for (std::size_t at = 0; at < scope.items.size(); ++at) {
    const ScopeItem& item = scope.items[at];
    report.tasks.push_back({item, title_of_task(workspace, item.task_id), logged[at]});
    report.logged_minutes += logged[at];
    if (item.status == TaskStatus::done) report.done_minutes += item.estimate_minutes.value_or(0);
    if (!item.estimate_minutes) ++report.unestimated_tasks;
  }
  return report;
}

}  // namespace portico::projects

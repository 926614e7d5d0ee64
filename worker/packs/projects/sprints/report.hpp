#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "worker/packs/projects/sprints/scope.hpp"

namespace portico::projects {

struct ReportedTask : ScopeItem {
  using Base = ScopeItem;
  // Empty once the task is deleted.
  std::optional<std::string> title;
  std::int64_t logged_minutes = 0;

  static constexpr Field fields[]{computed<&ReportedTask::title>("title"),
                                  computed<&ReportedTask::logged_minutes>("loggedMinutes")};
};

// Since the start. The commitment, plus what was added, less what was removed, plus the re-estimates, is the plan.
struct ScopeChange {
  std::vector<Id> added_task_ids;
  std::int64_t added_minutes = 0;
  std::vector<Id> removed_task_ids;
  std::int64_t removed_minutes = 0;
  std::int64_t reestimated_minutes = 0;

  static constexpr Field fields[]{computed<&ScopeChange::added_task_ids>("addedTaskIds"),
                                  computed<&ScopeChange::added_minutes>("addedMinutes"),
                                  computed<&ScopeChange::removed_task_ids>("removedTaskIds"),
                                  computed<&ScopeChange::removed_minutes>("removedMinutes"),
                                  computed<&ScopeChange::reestimated_minutes>("reestimatedMinutes")};
};

// Plan against actual. A completed sprint shows its tasks and capacity as they were at its completion.
struct SprintReport : Sprint {
  using Base = Sprint;
  std::int64_t capacity_minutes = 0;
  std::int64_t planned_minutes = 0;
  std::int64_t done_minutes = 0;
  std::int64_t logged_minutes = 0;
  std::int64_t unestimated_tasks = 0;
  std::optional<ScopeChange> scope_change;
  std::vector<MemberLoad> members;
  std::vector<ReportedTask> tasks;

  static constexpr Field fields[]{computed<&SprintReport::capacity_minutes>("capacityMinutes"),
                                  computed<&SprintReport::planned_minutes>("plannedMinutes"),
                                  computed<&SprintReport::done_minutes>("doneMinutes"),
                                  computed<&SprintReport::logged_minutes>("loggedMinutes"),
                                  computed<&SprintReport::unestimated_tasks>("unestimatedTasks"),
                                  computed<&SprintReport::scope_change>("scopeChange"),
                                  computed<&SprintReport::members>("members"),
                                  computed<&SprintReport::tasks>("tasks")};
};

[[nodiscard]] SprintReport report_on(Workspace& workspace, const Sprint& sprint);

}  // namespace portico::projects

#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "worker/packs/projects/model_call.hpp"
#include "worker/packs/projects/sprints/scope.hpp"

namespace portico::projects {

struct ProposedTask {
  Id task_id = 0;
  std::string title;
  Priority priority = Priority::medium;
  std::optional<Date> due_date;
  std::int64_t estimate_minutes = 0;
  Id assignee_id = 0;
  // The task for whose sake it comes this early.
  std::optional<Id> unblocks;

  static constexpr Field fields[]{computed<&ProposedTask::task_id>("taskId"),
                                  computed<&ProposedTask::title>("title"),
                                  computed<&ProposedTask::priority>("priority"),
                                  computed<&ProposedTask::due_date>("dueDate"),
                                  computed<&ProposedTask::estimate_minutes>("estimateMinutes"),
                                  computed<&ProposedTask::assignee_id>("assigneeId"),
                                  computed<&ProposedTask::unblocks>("unblocks")};
};

enum class Obstacle : std::uint8_t { no_estimate, assignee_not_in_sprint, no_capacity, blocked, limit_reached };
constexpr auto choices(Obstacle) {
  return std::array{"no_estimate"sv, "assignee_not_in_sprint"sv, "no_capacity"sv, "blocked"sv, "limit_reached"sv};
}

struct OmittedTask {
  Id task_id = 0;
  std::string title;
  Obstacle reason = Obstacle::no_capacity;

  static constexpr Field fields[]{computed<&OmittedTask::task_id>("taskId"), computed<&OmittedTask::title>("title"),
                                  computed<&OmittedTask::reason>("reason")};
};

struct OmissionTotal {
  Obstacle reason = Obstacle::no_capacity;
  std::string explanation;
  std::int64_t tasks = 0;

  static constexpr Field fields[]{computed<&OmissionTotal::reason>("reason"),
                                  computed<&OmissionTotal::explanation>("explanation"),
                                  computed<&OmissionTotal::tasks>("tasks")};
};

struct Proposal {
  Id sprint_id = 0;
  bool ai_generated = true;
  std::string label{ai_label};
  std::string method = "priority_fill";
  std::string explanation =
      "The backlog by priority, due date and age, blockers first, within each member's capacity. No model was asked, "
      "and nothing was changed: review it, then call add_task_to_sprint.";
  std::int64_t capacity_minutes = 0;
  std::int64_t already_planned_minutes = 0;
  std::int64_t suggested_minutes = 0;
  std::vector<ProposedTask> tasks;
  // With the proposal taken.
  std::vector<MemberLoad> members;
  // The most pressing ones; the totals count all.
  std::vector<OmittedTask> omitted;
  std::vector<OmissionTotal> omitted_totals;

  static constexpr Field fields[]{computed<&Proposal::sprint_id>("sprintId"),
                                  computed<&Proposal::ai_generated>("aiGenerated"),
                                  computed<&Proposal::label>("label"),
                                  computed<&Proposal::method>("method"),
                                  computed<&Proposal::explanation>("explanation"),
                                  computed<&Proposal::capacity_minutes>("capacityMinutes"),
                                  computed<&Proposal::already_planned_minutes>("alreadyPlannedMinutes"),
                                  computed<&Proposal::suggested_minutes>("suggestedMinutes"),
                                  computed<&Proposal::tasks>("tasks"),
                                  computed<&Proposal::members>("members"),
                                  computed<&Proposal::omitted>("omitted"),
                                  computed<&Proposal::omitted_totals>("omittedTotals")};
};

// From the open tasks in no sprint: those of the project, or else all but those of projects that are not active.
[[nodiscard]] Proposal propose(Workspace& workspace, const Sprint& sprint, std::optional<Id> project_id,
                               std::optional<std::int64_t> default_estimate);

}  // namespace portico::projects

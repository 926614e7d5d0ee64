#include "worker/packs/projects/sprints/sprint.hpp"

#include <algorithm>
#include <utility>

#include "worker/packs/projects/areas.hpp"
#include "worker/packs/projects/sprints/scope.hpp"
#include "worker/packs/projects/tasks/project.hpp"

namespace portico::projects {
namespace {

auto plan_of(const Sprint& sprint) {
  return std::tie(sprint.project_id, sprint.start_date, sprint.end_date, sprint.member_ids);
}

Result<> check_status(const Sprint& sprint, const Sprint* before) {
  const auto was = before ? before->status : SprintStatus::planned;
  if (sprint.status < was) return fail(Code::conflict, "status: a sprint that is ", name_of(was), " cannot go back");
  if (was == SprintStatus::planned && sprint.status == SprintStatus::completed) {
    return fail(Code::conflict, "status: only an active sprint can be completed; start it, or delete it");
  }
  if (was == SprintStatus::completed &&
      (plan_of(sprint) != plan_of(*before) || sprint.next_sprint_id != before->next_sprint_id)) {
    return fail(Code::conflict, "only the name and the goal of a completed sprint can change");
  }
  return {};
}

Result<> check_project(Workspace& workspace, const Sprint& sprint, const Sprint* before) {
  if (!sprint.project_id || (before && before->project_id == sprint.project_id)) return {};
  TRY(check_not_archived(workspace, *sprint.project_id));
  if (before == nullptr) return {};
  const auto strays =
      Entities<Task>(workspace).ids({is("sprintId", sprint.id), !is("projectId", sprint.project_id)}, 1);
  if (strays.empty()) return {};
  return fail(Code::conflict, "projectId: the sprint's task ", strays.front(), " is not in that project");
}

std::vector<Id> default_team(Workspace& workspace, std::optional<Id> project_id) {
  auto ids = working_member_ids(workspace);
  const auto project = Entities<Project>(workspace).get(project_id.value_or(0));
  if (project && !project->member_ids.empty()) {
    std::erase_if(ids, [&project](Id id) { return !std::ranges::contains(project->member_ids, id); });
  }
  return ids;
}

Result<> check_fits_project(const Sprint& sprint, const Task& task, std::string_view argument) {
  if (!sprint.project_id || sprint.project_id == task.project_id) return {};
  return fail(Code::conflict, argument, ": the sprint ", sprint.id, " takes only tasks of the project ",
              *sprint.project_id, task.id == 0 ? "" : concat(", which the task ", task.id, " is not"));
}

// `left` is the sprint that the task was in.
Result<> admit(Workspace& workspace, const Sprint& sprint, Task& task, std::optional<Id> left,
               std::string_view argument) {
  TRY(check_fits_project(sprint, task, argument));
  task.sprint_id = sprint.id;
  if (task.status == TaskStatus::backlog) task.status = TaskStatus::todo;
  if (left && left != sprint.id &&
      Entities<Sprint>(workspace).matches(*left, {!is("status", SprintStatus::completed)})) {
    workspace.warnings.push_back(concat("the task ", task.id, " has left the sprint ", *left));
  }
  return {};
}

Result<> check_room(Workspace& workspace, const Scope& scope, std::string_view argument) {
  if (scope.items.size() > Sprint::most_tasks) {
    return fail(Code::too_large, argument, ": a sprint takes ", Sprint::most_tasks, " tasks");
  }
  scope.warn_if_overfilled(workspace);
  return {};
}

Result<> pass_on_unfinished(Workspace& workspace, const Sprint& sprint) {
  const Entities<Task> tasks(workspace);
  auto unfinished = tasks.where({is("sprintId", sprint.id), !is("status", TaskStatus::done)});
  if (unfinished.empty()) return {};
  workspace.warnings.push_back(concat("unfinished tasks moved to the ",
                                      sprint.next_sprint_id ? concat("sprint ", *sprint.next_sprint_id) : "backlog",
                                      ": ", unfinished.size()));
  if (sprint.next_sprint_id) {
    const auto next = TRY(load_open_sprint(workspace, *sprint.next_sprint_id, "nextSprintId"));
    return add_to_sprint(workspace, next, std::move(unfinished), "nextSprintId");
  }
  for (Task& task : unfinished) {
    task.sprint_id.reset();
    // Work that has begun keeps its status.
    if (task.status == TaskStatus::todo) task.status = TaskStatus::backlog;
    TRY(tasks.put(task));
  }
  return {};
}

}  // namespace

Result<> Sprint::check(Workspace& workspace, const Sprint* before) {
  std::ranges::sort(member_ids);
  member_ids.erase(std::ranges::unique(member_ids).begin(), member_ids.end());
  TRY(check_status(*this, before));
  TRY(check_order(start_date, end_date, "endDate"));
  if (end_date - start_date >= longest) {
    return fail(Code::invalid, "endDate: a sprint lasts at most ", longest.count(), " days");
  }
  if (next_sprint_id == id) return fail(Code::invalid, "nextSprintId: must be another sprint");
  TRY(check_project(workspace, *this, before));
  if (member_ids.empty()) member_ids = default_team(workspace, project_id);

  const bool starts = status == SprintStatus::active && !committed_minutes;
  if (starts && before == nullptr) committed_minutes = 0;
  if (before && (starts || plan_of(*this) != plan_of(*before))) {
    const auto scope = Scope::now(workspace, *this);
    if (starts) committed_minutes = scope.planned_minutes();
    scope.warn_if_overfilled(workspace);
  }
  return {};
}

Result<> Sprint::after_put(Workspace& workspace, const Sprint* before) const {
  if (status == (before ? before->status : SprintStatus::planned)) return {};
  const bool starts = status == SprintStatus::active;
  Scope::now(workspace, *this).freeze(workspace, id, starts ? Moment::start : Moment::completion);
  return starts ? Result<>() : pass_on_unfinished(workspace, *this);
}

Result<> Sprint::on_delete(Workspace& workspace) const {
  Scope::forget(workspace, id);
  return {};
}

std::optional<std::string> title_of_task(Workspace& workspace, Id id) {
  return Entities<Task>(workspace).get(id).transform([](Task&& task) { return std::move(task.title); });
}

Result<Sprint> load_open_sprint(Workspace& workspace, Id id, std::string_view argument) {
  auto sprint = TRY(Entities<Sprint>(workspace).load(id, argument));
  if (sprint.status != SprintStatus::completed) return sprint;
  return fail(Code::conflict, argument, ": the sprint ", id, " is completed; choose a planned or active one");
}

Result<> add_to_sprint(Workspace& workspace, const Sprint& sprint, std::vector<Task> tasks, std::string_view argument) {
  for (Task& task : tasks) {
    TRY(admit(workspace, sprint, task, task.sprint_id, argument));
    TRY(Entities<Task>(workspace).put(task));
  }
  return check_room(workspace, Scope::now(workspace, sprint), argument);
}

Result<> check_sprint_of(Workspace& workspace, Task& task, const Task* before) {
  if (!task.sprint_id) return {};
  const bool joins = before == nullptr || before->sprint_id != task.sprint_id;
  const bool is_on = workspace.has_module(sprints_module.name);
  if (joins && !is_on) return fail(Code::conflict, "sprintId: the module sprints is switched off");
  if (!joins && Entities<Sprint>(workspace).matches(*task.sprint_id, {is("status", SprintStatus::completed)})) {
    // Opened again, it would otherwise be in no backlog and no plan.
    if (task.status != TaskStatus::done) task.sprint_id.reset();
    return {};
  }

  const auto sprint = TRY(load_open_sprint(workspace, *task.sprint_id, "sprintId"));
  if (joins) {
    TRY(admit(workspace, sprint, task, before ? before->sprint_id : std::nullopt, "sprintId"));
  } else {
    TRY(check_fits_project(sprint, task, "projectId"));
    const bool weighs_the_same =
        task.estimate_minutes == before->estimate_minutes && task.assignee_id == before->assignee_id;
    if (weighs_the_same || !is_on) return {};
  }
  return check_room(workspace, Scope::now(workspace, sprint, &task), "sprintId");
}

}  // namespace portico::projects

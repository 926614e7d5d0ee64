#include "worker/packs/projects/tasks/task.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "worker/packs/projects/records/entities.hpp"
#include "worker/packs/projects/search/embedding_job.hpp"
#include "worker/packs/projects/sprints/sprint.hpp"
#include "worker/packs/projects/tasks/project.hpp"

namespace portico::projects {
namespace {

constexpr std::size_t most_comments = 200;
constexpr std::size_t most_tasks_in_a_chain = 1000;

using Edges = std::vector<Id> (*)(const Task& task);

std::vector<Id> parent_of(const Task& task) {
  return task.parent_id ? std::vector{*task.parent_id} : std::vector<Id>();
}
std::vector<Id> blockers_of(const Task& task) { return task.blocked_by; }

Result<> check_no_cycle(Workspace& workspace, const Task& task, Edges edges, std::string_view argument) {
  std::set<Id> seen;
  for (auto waiting = edges(task); !waiting.empty();) {
    const Id next = waiting.back();
    waiting.pop_back();
    if (next == task.id) return fail(Code::conflict, argument, ": would make a cycle, as it leads back to this task");
    if (!seen.insert(next).second) continue;
    if (seen.size() > most_tasks_in_a_chain) {
      return fail(Code::too_large, argument, ": leads through more than ", most_tasks_in_a_chain, " tasks");
    }
    if (const auto other = Entities<Task>(workspace).get(next)) waiting.append_range(edges(*other));
  }
  return {};
}

// A task without a project takes its milestone's.
Result<> check_project(Workspace& workspace, Task& task, const Task* before) {
  if (task.milestone_id) {
    const Id project_id = TRY(Entities<Milestone>(workspace).load(*task.milestone_id, "milestoneId")).project_id;
    if (task.project_id.value_or(project_id) != project_id) {
      return fail(Code::conflict, "milestoneId: belongs to the project ", project_id, "; clear it or choose another");
    }
    task.project_id = project_id;
  }
  if (!task.project_id || (before && before->project_id == task.project_id)) return {};
  return check_not_archived(workspace, *task.project_id);
}

}  // namespace

Result<> Task::check(Workspace& workspace, const Task* before) {
  TRY(check_project(workspace, *this, before));
  TRY(check_sprint_of(workspace, *this, before));
  if (before && parent_id != before->parent_id) TRY(check_no_cycle(workspace, *this, parent_of, "parentId"));
  if (before && blocked_by != before->blocked_by) TRY(check_no_cycle(workspace, *this, blockers_of, "blockedBy"));

  if (status != TaskStatus::done) {
    completed_at.reset();
  } else if (!completed_at) {
    completed_at = workspace.store.now();
  }
  if (comment) {
    if (comments.size() >= most_comments) return fail(Code::too_large, "comment: a task takes ", most_comments);
    comments.push_back({workspace.member_id, workspace.store.now(), *std::exchange(comment, std::nullopt)});
  }
  return {};
}

Result<> Task::after_put(Workspace& workspace, const Task* before) const {
  embed_if_changed(workspace, entity_schema<Task>, id, this, before);
  return {};
}

Result<> Task::on_delete(Workspace& workspace) const {
  erase_vector(workspace, entity_schema<Task>, id);
  return {};
}

void Task::present(Workspace& workspace, Detail) {
  std::erase_if(blocked_by, [&workspace](Id blocker) { return !Entities<Task>(workspace).matches(blocker); });
}

}  // namespace portico::projects

#include "worker/packs/projects/tasks/project.hpp"

#include "worker/identity/user.hpp"
#include "worker/packs/projects/records/entities.hpp"
#include "worker/packs/projects/records/links.hpp"
#include "worker/packs/projects/tasks/task.hpp"

namespace portico::projects {

Progress Progress::of(Workspace& workspace, const Condition& tasks_that) {
  Progress progress;
  Entities<Task>(workspace).scan({tasks_that}, {"status"}, [&progress](const Sheet::Row& task) {
    ++progress.tasks;
    if (task.choice<TaskStatus>(0) == TaskStatus::done) ++progress.done;
  });
  if (progress.tasks > 0) progress.percent = 100 * progress.done / progress.tasks;
  return progress;
}

Result<> Project::check(Workspace& workspace, const Project* before) {
  if (before == nullptr && !owner_id) owner_id = workspace.member_id;
  if (client && !client->email.empty()) client->email = TRY(read_email(client->email, "client.email"));
  return check_order(start_date, end_date, "endDate");
}

// A task can do without a project, but does not outlive one.
Result<> Project::on_delete(Workspace& workspace) const {
  return release_links_to(workspace, entity_schema<Project>, id, &entity_schema<Task>);
}

void Project::present(Workspace& workspace, Detail detail) {
  if (detail == Detail::alone) progress = Progress::of(workspace, is("projectId", id));
}

Result<> check_not_archived(Workspace& workspace, Id project_id) {
  if (Entities<Project>(workspace).matches(project_id, {!is("status", ProjectStatus::archived)})) return {};
  return fail(Code::conflict, "projectId: the project ", project_id, " is archived; set it to active first");
}

Result<> Milestone::check(Workspace& workspace, const Milestone* before) const {
  if (before && before->project_id == project_id) return {};
  if (before && Entities<Task>(workspace).count({is("milestoneId", id)}) > 0) {
    return fail(Code::conflict, "projectId: a milestone that has tasks stays in their project");
  }
  return check_not_archived(workspace, project_id);
}

void Milestone::present(Workspace& workspace, Detail) { progress = Progress::of(workspace, is("milestoneId", id)); }

}  // namespace portico::projects

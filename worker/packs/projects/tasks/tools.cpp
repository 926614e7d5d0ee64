#include "worker/packs/projects/areas.hpp"
#include "worker/packs/projects/tasks/project.hpp"
#include "worker/packs/projects/tasks/task.hpp"

namespace portico::projects {
namespace {

struct TaskFilter {
  std::optional<bool> open;

  static constexpr Field fields[]{field<&TaskFilter::open>("open", "Any status but done.")};

  void narrow(Workspace&, Conditions& conditions) const {
    const auto is_done = is("status", TaskStatus::done);
    if (open) conditions.push_back(*open ? !is_done : is_done);
  }
};

constexpr Module area = tasks_module;

constexpr Tool tools[]{
    listing<Task, TaskFilter>(area.reads("list_tasks", Role::viewer,
                                         "List tasks, newest first, by project, status, assignee, due date or words.")),
    plain<Task>(area.reads("get_task", Role::viewer, "Get one task with its description and comments.")),
    plain<Task>(
        area.creates("create_task", Role::member, "Create a task (a to-do or ticket), and assign it if wanted.")),
    plain<Task>(area.updates("update_task", Role::member,
                             "Change a task: complete, reassign or reschedule it, or add a comment. Clearing sprintId "
                             "takes it out of its sprint.")),
    plain<Task>(area.deletes("delete_task", Role::member, "Delete a task that carries no logged time.")),

    listing<Project>(
        area.reads("list_projects", Role::viewer, "List projects. Use query to find one by name or client.")),
    plain<Project>(area.reads("get_project", Role::viewer, "Get one project with its client, team and progress.")),
    plain<Project>(area.creates("create_project", Role::manager, "Create a project, such as for a lead that was won.")),
    plain<Project>(
        area.updates("update_project", Role::manager,
                     "Change a project, or pause, complete or archive it. A given client replaces the old one.")),
    plain<Project>(area.deletes(
        "delete_project", Role::admin,
        "Delete a project with its tasks and milestones. One with time or invoices can only be archived.")),

    listing<Milestone>(
        area.reads("list_milestones", Role::viewer, "List milestones with their deadlines and progress.")),
    plain<Milestone>(area.reads("get_milestone", Role::viewer, "Get one milestone with the progress of its tasks.")),
    plain<Milestone>(area.creates("create_milestone", Role::manager, "Create a milestone (a deadline) in a project.")),
    plain<Milestone>(
        area.updates("update_milestone", Role::manager, "Rename or move a milestone, or mark it as done.")),
    plain<Milestone>(area.deletes("delete_milestone", Role::manager, "Delete a milestone. Its tasks stay.")),
};

constexpr const EntitySchema* entities[]{&entity_schema<Task>, &entity_schema<Milestone>, &entity_schema<Project>};

Result<> add_demo_data(Workspace& workspace) {
  const auto in_days = [&workspace](int days) { return workspace.today() + std::chrono::days(days); };
  const auto project = TRY(Entities<Project>(workspace).add(
      {.name = "Relaunch",
       .description = "The new website and shop.",
       .client = Party{"Beispiel Handel GmbH", "Musterweg 2\n20095 Hamburg", "DE", "", "einkauf@example.com"},
       .member_ids = {workspace.member_id},
       .start_date = in_days(-30),
       .end_date = in_days(60)}));
  const auto launch =
      TRY(Entities<Milestone>(workspace).add({.project_id = project.id, .title = "Launch", .due_date = in_days(45)}));
  const struct {
    const char* title;
    TaskStatus status;
    Priority priority;
    std::int64_t hours;
  } tasks[]{{"Design the home page", TaskStatus::done, Priority::high, 12},
            {"Build the product list", TaskStatus::in_progress, Priority::high, 16},
            {"Connect the payment provider", TaskStatus::todo, Priority::urgent, 10},
            {"Move the old articles over", TaskStatus::backlog, Priority::medium, 8},
            {"Check accessibility", TaskStatus::backlog, Priority::low, 6}};
  for (const auto& [title, status, priority, hours] : tasks) {
    TRY(Entities<Task>(workspace).add({.title = title,
                                       .status = status,
                                       .priority = priority,
                                       .assignee_id = workspace.member_id,
                                       .estimate_minutes = 60 * hours,
                                       .milestone_id = launch.id}));
  }
  return {};
}

}  // namespace

constexpr Area tasks_area{.tools = tools, .entities = entities, .add_demo_data = &add_demo_data};

}  // namespace portico::projects

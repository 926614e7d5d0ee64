#include <algorithm>
#include <utility>

#include "worker/packs/projects/areas.hpp"
#include "worker/packs/projects/sprints/proposal.hpp"
#include "worker/packs/projects/sprints/report.hpp"
#include "worker/packs/projects/sprints/week_plan.hpp"
#include "worker/packs/projects/sprints/workload.hpp"
#include "worker/packs/projects/week.hpp"
#include "worker/tools/record_arguments.hpp"

namespace portico::projects {
namespace {

constexpr Module area = sprints_module;

struct GetSprint {
  Id id = 0;

  static constexpr About about =
      area.reads("get_sprint", Role::viewer,
                 "Get a sprint's tasks, capacity and scope change, and estimates against logged time.");
  static constexpr Field fields[]{field<&GetSprint::id>("id", "", {.required = true})};

  Result<SprintReport> run(Workspace& workspace) const {
    return report_on(workspace, TRY(Entities<Sprint>(workspace).load(id)));
  }
};

struct SuggestSprintPlan {
  Id sprint_id = 0;
  std::optional<Id> project_id;
  std::optional<std::int64_t> default_estimate;

  static constexpr About about = area.reads(
      "suggest_sprint_plan", Role::member,
      "Propose backlog tasks that fill a sprint's capacity (an AI result). Writes nothing: add_task_to_sprint does.");
  static constexpr Field fields[]{
      field<&SuggestSprintPlan::sprint_id>("sprintId", "", {.required = true}),
      field<&SuggestSprintPlan::project_id>("projectId", ""),
      field<&SuggestSprintPlan::default_estimate>("defaultEstimateMinutes", "For tasks without an estimate.",
                                                  {.min = 1, .max = 10'000})};

  Result<Proposal> run(Workspace& workspace) const {
    const auto sprint = TRY(load_open_sprint(workspace, sprint_id, "sprintId"));
    if (project_id && sprint.project_id && project_id != sprint.project_id) {
      return fail(Code::conflict, "projectId: the sprint takes only tasks of the project ", *sprint.project_id);
    }
    return propose(workspace, sprint, project_id ? project_id : sprint.project_id, default_estimate);
  }
};

struct AddTaskToSprint {
  Id sprint_id = 0;
  std::optional<Id> task_id;
  std::vector<Id> task_ids;
  std::optional<Id> assignee_id;

  static constexpr About about = area.updates("add_task_to_sprint", Role::member,
                                              "Put one task or several into a sprint, taking them out of any other.");
  static constexpr Field fields[]{
      field<&AddTaskToSprint::sprint_id>("sprintId", "", {.required = true}),
      field<&AddTaskToSprint::task_id>("taskId", ""),
      field<&AddTaskToSprint::task_ids>("taskIds", "", {.max = Sprint::most_tasks}),
      field<&AddTaskToSprint::assignee_id>("assigneeId", "Also assigns them to this member.")};

  Result<SprintReport> run(Workspace& workspace) const {
    const auto sprint = TRY(load_open_sprint(workspace, sprint_id, "sprintId"));
    auto ids = task_ids;
    if (task_id) ids.push_back(*task_id);
    if (ids.empty()) return fail(Code::invalid, "taskId: give it, or taskIds");
    std::vector<Task> tasks;
    for (const Id id : ids) {
      if (std::ranges::contains(tasks, id, &Task::id)) continue;
      tasks.push_back(TRY(Entities<Task>(workspace).load(id, "taskId")));
      if (assignee_id) tasks.back().assignee_id = assignee_id;
    }
    TRY(add_to_sprint(workspace, sprint, std::move(tasks), task_ids.empty() ? "taskId" : "taskIds"));
    return report_on(workspace, sprint);
  }
};

struct GetWeekPlan {
  std::optional<Id> member_id;
  std::string week;

  static constexpr About about =
      area.reads("get_week_plan", Role::member, "Get what you, or another member, plan to work on each day of a week.");
  static constexpr Field fields[]{field<&GetWeekPlan::member_id>("memberId", ""),
                                  field<&GetWeekPlan::week>("week", week_hint)};

  Result<WeekView> run(Workspace& workspace) const {
    const Date monday = TRY(read_week(week, workspace.today()));
    return view_of(workspace, WeekPlan::of(workspace, member_id.value_or(workspace.member_id), monday));
  }
};

struct SetWeekPlan {
  std::optional<Id> member_id;
  std::string week;
  std::vector<PlanItem> items;
  std::optional<std::int64_t> expected_version;

  static constexpr About about =
      area.updates("set_week_plan", Role::member,
                   "Replace your plan of tasks for the days of a week. Managers can plan for others.");
  static constexpr Field fields[]{field<&SetWeekPlan::member_id>("memberId", ""), field<&SetWeekPlan::week>("week", ""),
                                  field<&SetWeekPlan::items>("items", "", {.required = true, .max = 100}),
                                  field<&SetWeekPlan::expected_version>("expectedVersion", "")};

  Result<WeekView> run(Workspace& workspace) const {
    const Id id = member_id.value_or(workspace.member_id);
    TRY(workspace.check_member(id, "memberId"));
    if (id != workspace.member_id && workspace.role < Role::manager) {
      return fail(Code::forbidden, "only a manager plans another member's week");
    }
    const Date monday = TRY(read_week(week, items.empty() ? workspace.today() : items.front().date));
    for (const PlanItem& item : items) {
      if (monday_of(item.date) == monday) continue;
      return fail(Code::invalid, "items: ", to_text(item.date), " is not in the week ", week_of(monday));
    }
    auto plan = WeekPlan::of(workspace, id, monday);
    TRY(check_version(expected_version, plan.version));
    plan.items = items;
    TRY(Entities<WeekPlan>(workspace).put(plan));
    return view_of(workspace, plan);
  }
};

struct GetTeamWorkload {
  std::string week;

  static constexpr About about = area.reads(
      "get_team_workload", Role::manager,
      "See who is overloaded or has time to spare in a week: planned against available minutes for each member.");
  static constexpr Field fields[]{field<&GetTeamWorkload::week>("week", week_hint)};

  Result<TeamWorkload> run(Workspace& workspace) const {
    return workload_in_week(workspace, TRY(read_week(week, workspace.today())));
  }
};

constexpr Tool tools[]{
    listing<Sprint>(area.reads("list_sprints", Role::viewer, "List sprints. The current ones have the status active.")),
    workspace_tool<GetSprint>(),
    workspace_tool<SuggestSprintPlan>(),
    workspace_tool<GetWeekPlan>(),
    workspace_tool<GetTeamWorkload>(),
    plain<Sprint>(
        area.creates("create_sprint", Role::manager, "Create a sprint (an iteration), as yet without tasks.")),
    plain<Sprint>(area.updates("update_sprint", Role::manager,
                               "Change, start (active) or complete a sprint. Completing moves unfinished tasks to "
                               "nextSprintId, or else the backlog.")),
    workspace_tool<AddTaskToSprint>(),
    workspace_tool<SetWeekPlan>(),
    plain<Sprint>(area.deletes("delete_sprint", Role::manager, "Delete a sprint. Its tasks stay.")),
};

constexpr const EntitySchema* entities[]{&entity_schema<Sprint>, &entity_schema<WeekPlan>};

Result<> add_demo_data(Workspace& workspace) {
  const Date monday = monday_of(workspace.today());
  const Entities<Sprint> sprints(workspace);
  auto sprint = TRY(sprints.add({.name = "Shop basics",
                                 .goal = "Customers can browse and pay.",
                                 .start_date = monday,
                                 .end_date = monday + std::chrono::days(13)}));
  auto tasks = Entities<Task>(workspace).where({between("status", TaskStatus::todo, TaskStatus::review)});
  WeekPlan plan{.member_id = workspace.member_id, .monday = monday};
  for (const Task& task : tasks) {
    plan.items.push_back({task.id, monday + std::chrono::days(plan.items.size() % 5), 360});
  }
  TRY(Entities<WeekPlan>(workspace).put(plan));
  TRY(add_to_sprint(workspace, sprint, std::move(tasks), "taskIds"));
  sprint.status = SprintStatus::active;
  return sprints.save(sprint);
}

}  // namespace

constexpr Area sprints_area{.tools = tools, .entities = entities, .add_demo_data = &add_demo_data};

}  // namespace portico::projects

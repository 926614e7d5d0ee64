#include "worker/packs/projects/records/patch.hpp"
#include "worker/packs/projects/tasks/project.hpp"
#include "worker/packs/projects/tasks/task.hpp"
#include "worker/packs/projects/time/review.hpp"
#include "worker/packs/projects/time/time_entry.hpp"

namespace portico::projects {
namespace {

constexpr Module area = time_module;

std::optional<TimeEntry> running_timer(Workspace& workspace) {
  auto timers =
      Entities<TimeEntry>(workspace).where({is("memberId", workspace.member_id), is("status", TimeStatus::running)}, 1);
  if (timers.empty()) return std::nullopt;
  return std::move(timers.front());
}

Result<TimeEntry> stop(Workspace& workspace, TimeEntry timer, const std::string& ended_at) {
  TRY(WorkTimes{.ended_at = ended_at}.apply(workspace, timer));
  if (timer.ended_at > workspace.store.now()) return fail(Code::invalid, "endedAt: must not be in the future");
  const Entities<TimeEntry> entries(workspace);
  return entries.presented(TRY(entries.add(std::move(timer))));
}

struct CreatedEntry : TimeEntry {
  using Base = TimeEntry;
  std::optional<TimeEntry> stopped;

  static constexpr Field fields[]{computed<&CreatedEntry::stopped>("stoppedTimer")};
};

struct CreateTimeEntry : WorkTimes {
  using Base = WorkTimes;
  std::optional<Id> project_id;
  std::optional<Id> task_id;
  std::string description;
  bool billable = true;

  static constexpr About about =
      area.creates("create_time_entry", Role::member,
                   "Log your hours, or start a timer by giving neither endedAt nor minutes. That stops a running one.");
  static constexpr Field fields[]{
      field<&CreateTimeEntry::project_id>("projectId", ""), field<&CreateTimeEntry::task_id>("taskId", ""),
      field<&CreateTimeEntry::description>("description", ""), field<&CreateTimeEntry::billable>("billable", "")};

  Result<CreatedEntry> run(Workspace& workspace) const {
    TimeEntry entry{.member_id = workspace.member_id,
                    .project_id = project_id,
                    .task_id = task_id,
                    .description = description,
                    .date = workspace.today(),
                    .billable = billable};
    if (ended_at.empty() && !minutes) {
      if (started_at.empty() && date.value_or(entry.date) != entry.date) {
        return fail(Code::invalid, "minutes: is required to log time on another day");
      }
      entry.status = TimeStatus::running;
      entry.started_at = workspace.store.now();
    }
    TRY(apply(workspace, entry));

    std::optional<TimeEntry> stopped;
    if (const auto timer = entry.status == TimeStatus::running ? running_timer(workspace) : std::nullopt) {
      // A timer that is started after the fact takes over from the old one at that time.
      const auto handover = std::min(std::max(*entry.started_at, *timer->started_at), workspace.store.now());
      stopped = TRY(stop(workspace, *timer, to_text(handover)));
    }
    const Entities<TimeEntry> entries(workspace);
    return CreatedEntry{entries.presented(TRY(entries.add(std::move(entry)))), std::move(stopped)};
  }
};

struct StopTimer {
  std::string ended_at;

  static constexpr About about = area.updates("stop_timer", Role::member, "Stop your running timer and log its time.");
  static constexpr Field fields[]{
      field<&StopTimer::ended_at>("endedAt", "For a forgotten timer, such as 2027-01-04T17:00.")};

  Result<TimeEntry> run(Workspace& workspace) const {
    const auto timer = running_timer(workspace);
    if (!timer) return fail(Code::conflict, "no timer is running; create_time_entry starts one");
    return stop(workspace, *timer, ended_at.empty() ? to_text(workspace.store.now()) : ended_at);
  }
};

struct TimerState {
  bool running = false;
  RawJson timer;

  static constexpr Field fields[]{computed<&TimerState::running>("running"), computed<&TimerState::timer>("timer")};
};

struct GetRunningTimer {
  static constexpr About about =
      area.reads("get_running_timer", Role::member, "See whether your timer is running, on what, and for how long.");

  static Result<TimerState> run(Workspace& workspace) {
    auto timer = running_timer(workspace);
    if (timer) timer->present(workspace, Detail::alone);
    return TimerState{timer.has_value(), or_null(workspace, timer)};
  }
};

Result<TimeEntry> update_time_entry(Workspace& workspace, JsonView arguments) {
  auto entry = TRY(load_patched<TimeEntry>(workspace, other_than(type_of<WorkTimes>, arguments)));
  TRY(TRY(from_json<WorkTimes>(arguments, {.ignore_unknown = true})).apply(workspace, entry));
  const Entities<TimeEntry> entries(workspace);
  // It was its old project that made it unbillable, and the check applies its new one's rule.
  const auto old_project = Entities<Project>(workspace).get(TRY(entries.load(entry.id)).project_id.value_or(0));
  if (old_project && !old_project->billable && !arguments["billable"].is_given()) entry.billable = true;
  return entries.add(std::move(entry));
}

constexpr Tool tools[]{
    listing<TimeEntry>(area.reads("list_time_entries", Role::member,
                                  "List your own logged hours. create_invoice finds the team's approved time itself.")),
    workspace_tool<GetRunningTimer>(),
    workspace_tool<CreateTimeEntry>(),
    entity_tool<update_time_entry>(
        area.updates("update_time_entry", Role::member, "Correct a time entry of yours that is not yet approved."),
        [] { return joined(detail::update_parameters(type_of<TimeEntry>), type_of<WorkTimes>); }),
    workspace_tool<StopTimer>(),
    plain<TimeEntry>(area.deletes("delete_time_entry", Role::member,
                                  "Delete a time entry of yours that is not yet approved, or discard your timer.")),
};

struct TeamFilter {
  std::optional<Id> member_id;
  std::optional<Id> invoice_id;

  static constexpr Field fields[]{field<&TeamFilter::member_id>("memberId", "Only this member's."),
                                  field<&TeamFilter::invoice_id>("invoiceId", "Only what this invoice bills.")};

  void narrow(Workspace&, Conditions& conditions) const {
    if (member_id) conditions.push_back(is("memberId", member_id));
    if (invoice_id) conditions.push_back(is("invoiceId", invoice_id));
  }
};

constexpr Tool actions[]{listing<TimeEntry, TeamFilter, Whose::everybodys>(
                             area.reads("list_team_time_entries", Role::manager, "List all members' time entries.")),
                         workspace_tool<ApproveTime>(), workspace_tool<RejectTime>(), workspace_tool<ReopenTime>(),
                         workspace_tool<ExportTime>()};

constexpr const EntitySchema* entities[]{&entity_schema<TimeEntry>};

Result<> add_demo_data(Workspace& workspace) {
  int days_ago = 0;
  for (const Task& task : Entities<Task>(workspace).where({at_least("status", TaskStatus::in_progress)})) {
    for (const std::int64_t minutes : {210, 285, 150}) {
      days_ago += 3;
      TRY(Entities<TimeEntry>(workspace).add({.member_id = workspace.member_id,
                                              .task_id = task.id,
                                              .date = workspace.today() - std::chrono::days(days_ago),
                                              .minutes = minutes,
                                              .status = days_ago > 6 ? TimeStatus::approved : TimeStatus::open}));
    }
  }
  return {};
}

}  // namespace

constexpr Area time_area{.tools = tools, .actions = actions, .entities = entities, .add_demo_data = &add_demo_data};

}  // namespace portico::projects

#include "worker/packs/projects/sprints/workload.hpp"

#include <algorithm>
#include <utility>

#include "worker/packs/projects/organization/schedule.hpp"
#include "worker/packs/projects/records/entities.hpp"
#include "worker/packs/projects/sprints/scope.hpp"
#include "worker/packs/projects/sprints/week_plan.hpp"
#include "worker/packs/projects/week.hpp"

namespace portico::projects {
namespace {

struct Tally {
  Id member_id;
  MemberWorkload load;
  // Sorted.
  std::vector<Id> tasks_in_plan;
  // For each of the week's sprints.
  std::vector<std::int64_t> sprint_estimates;
};

class Week {
 public:
  Week(Workspace& workspace, Date monday)
      : workspace_(workspace),
        monday_(monday),
        sunday_(monday + std::chrono::days(6)),
        overdue_before_(std::min(monday, workspace.today())),
        sprints_(Entities<Sprint>(workspace).where(
            {!is("status", SprintStatus::completed), at_most("startDate", sunday_), at_least("endDate", monday)})) {}

  [[nodiscard]] TeamWorkload add_up() {
    for (const Id id : working_member_ids(workspace_)) tallies_.push_back(start_tally(id));
    Entities<Task>(workspace_)
        .scan({!is("status", TaskStatus::done), !is_empty("assigneeId"),
               !at_least("dueDate", sunday_ + std::chrono::days(1))},
              {"assigneeId", "dueDate", "sprintId", "estimateMinutes"},
              [this](const Sheet::Row& task) { count(task); });
    TeamWorkload team{week_of(monday_), monday_, sunday_};
    for (Tally& tally : tallies_) team.members.push_back(finish(tally));
    return team;
  }

 private:
  [[nodiscard]] Tally start_tally(Id member_id) const {
    Tally tally{member_id, {member_id, workspace_.name_of_member(member_id)}};
    tally.sprint_estimates.resize(sprints_.size());
    for (const PlanItem& item : WeekPlan::of(workspace_, member_id, monday_).items) {
      if (!Entities<Task>(workspace_).matches(item.task_id)) continue;
      tally.load.week_plan_minutes += item.minutes;
      tally.tasks_in_plan.push_back(item.task_id);
    }
    std::ranges::sort(tally.tasks_in_plan);
    return tally;
  }

  void count(const Sheet::Row& task) {
    const bool has_due_date = task.values[1].has_value();
    const auto sprint = has_due_date ? sprints_.end() : std::ranges::find(sprints_, task[2], &Sprint::id);
    if (!has_due_date && sprint == sprints_.end()) return;
    const auto tally = std::ranges::lower_bound(tallies_, task[0], {}, &Tally::member_id);
    if (tally == tallies_.end() || tally->member_id != task[0]) return;
    if (std::ranges::binary_search(tally->tasks_in_plan, task.id)) return;

    if (has_due_date && task.date(1) < monday_) {
      if (task.date(1) < overdue_before_) ++tally->load.overdue_tasks;
    } else if (!task.values[3]) {
      ++tally->load.unestimated_tasks;
    } else if (has_due_date) {
      tally->load.due_minutes += task[3];
    } else {
      tally->sprint_estimates[static_cast<std::size_t>(sprint - sprints_.begin())] += task[3];
    }
  }

  // By the member's working time. One who is away for the whole sprint still has the work, by calendar days.
  [[nodiscard]] std::int64_t share_of(std::int64_t minutes, const Sprint& sprint, const Schedule& schedule) const {
    const Date first = std::max(monday_, sprint.start_date);
    const Date last = std::min(sunday_, sprint.end_date);
    const auto whole = schedule.working_minutes(workspace_, sprint.start_date, sprint.end_date);
    if (whole > 0) return minutes * schedule.working_minutes(workspace_, first, last) / whole;
    return minutes * ((last - first).count() + 1) / ((sprint.end_date - sprint.start_date).count() + 1);
  }

  [[nodiscard]] MemberWorkload finish(Tally& tally) const {
    const auto schedule = Schedule::of(workspace_, tally.member_id);
    auto load = std::move(tally.load);
    for (std::size_t at = 0; at < sprints_.size(); ++at) {
      if (const auto minutes = tally.sprint_estimates[at])
        load.sprint_minutes += share_of(minutes, sprints_[at], schedule);
    }
    const auto available = load.available_minutes = schedule.working_minutes(workspace_, monday_, sunday_);
    load.planned_minutes = load.week_plan_minutes + load.due_minutes + load.sprint_minutes;
    if (available > 0) load.workload_percent = {concat((100 * load.planned_minutes + available / 2) / available)};
    load.overloaded = load.planned_minutes > available;
    return load;
  }

  Workspace& workspace_;
  Date monday_;
  Date sunday_;
  Date overdue_before_;
  std::vector<Sprint> sprints_;
  // In the order of the members' ids.
  std::vector<Tally> tallies_;
};

}  // namespace

TeamWorkload workload_in_week(Workspace& workspace, Date monday) { return Week(workspace, monday).add_up(); }

}  // namespace portico::projects

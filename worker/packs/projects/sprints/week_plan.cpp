#include "worker/packs/projects/sprints/week_plan.hpp"

#include <utility>

#include "worker/packs/projects/organization/schedule.hpp"
#include "worker/packs/projects/records/entities.hpp"
#include "worker/packs/projects/sprints/sprint.hpp"
#include "worker/packs/projects/week.hpp"

namespace portico::projects {

WeekPlan WeekPlan::of(Workspace& workspace, Id member_id, Date monday) {
  auto found = Entities<WeekPlan>(workspace).where({is("memberId", member_id), is("monday", monday)}, 1);
  return found.empty() ? WeekPlan{.member_id = member_id, .monday = monday} : std::move(found.front());
}

WeekView view_of(Workspace& workspace, const WeekPlan& plan) {
  WeekView view{plan.member_id, week_of(plan.monday), plan.version};
  const auto schedule = Schedule::of(workspace, plan.member_id);
  for (Date date = plan.monday; date < plan.monday + std::chrono::weeks(1); date += std::chrono::days(1)) {
    PlannedDay day{date, schedule.working_minutes(workspace, date, date)};
    for (PlanItem item : plan.items) {
      if (item.date == date) item.title = title_of_task(workspace, item.task_id);
      if (!item.title) continue;
      day.planned_minutes += item.minutes;
      view.items.push_back(std::move(item));
    }
    if (day.planned_minutes > day.available_minutes) {
      workspace.warnings.push_back(concat(to_text(date), " is too full: ", day.planned_minutes,
                                          " minutes are planned, and ", day.available_minutes, " are available"));
    }
    view.available_minutes += day.available_minutes;
    view.planned_minutes += day.planned_minutes;
    view.days.push_back(day);
  }
  return view;
}

}  // namespace portico::projects

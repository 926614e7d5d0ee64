#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "worker/packs/projects/records/workspace.hpp"

namespace portico::projects {

struct MemberWorkload {
  Id member_id = 0;
  std::string name;
  std::int64_t available_minutes = 0;
  // The sum of the next three. A task counts once, by the first that applies.
  std::int64_t planned_minutes = 0;
  std::int64_t week_plan_minutes = 0;
  std::int64_t due_minutes = 0;
  // The week's share of the sprint tasks that have no due date.
  std::int64_t sprint_minutes = 0;
  // Null for a member who does not work in that week.
  RawJson workload_percent{"null"};
  bool overloaded = false;
  // Neither is in the minutes.
  std::int64_t unestimated_tasks = 0;
  std::int64_t overdue_tasks = 0;

  static constexpr Field fields[]{computed<&MemberWorkload::member_id>("memberId"),
                                  computed<&MemberWorkload::name>("name"),
                                  computed<&MemberWorkload::available_minutes>("availableMinutes"),
                                  computed<&MemberWorkload::planned_minutes>("plannedMinutes"),
                                  computed<&MemberWorkload::week_plan_minutes>("weekPlanMinutes"),
                                  computed<&MemberWorkload::due_minutes>("dueMinutes"),
                                  computed<&MemberWorkload::sprint_minutes>("sprintMinutes"),
                                  computed<&MemberWorkload::workload_percent>("workloadPercent"),
                                  computed<&MemberWorkload::overloaded>("overloaded"),
                                  computed<&MemberWorkload::unestimated_tasks>("unestimatedTasks"),
                                  computed<&MemberWorkload::overdue_tasks>("overdueTasks")};
};

struct TeamWorkload {
  std::string week;
  Date from;
  Date to;
  std::vector<MemberWorkload> members;

  static constexpr Field fields[]{computed<&TeamWorkload::week>("week"), computed<&TeamWorkload::from>("from"),
                                  computed<&TeamWorkload::to>("to"), computed<&TeamWorkload::members>("members")};
};

[[nodiscard]] TeamWorkload workload_in_week(Workspace& workspace, Date monday);

}  // namespace portico::projects

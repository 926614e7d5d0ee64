#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "worker/packs/projects/records/entity.hpp"

namespace portico::projects {

struct PlanItem {
  Id task_id = 0;
  Date date;
  std::int64_t minutes = 0;
  std::optional<std::string> title;

  static constexpr Field fields[]{field<&PlanItem::task_id>("taskId", "", {.required = true}),
                                  field<&PlanItem::date>("date", "", {.required = true}),
                                  field<&PlanItem::minutes>("minutes", "", {.required = true, .min = 1, .max = 1440}),
                                  computed<&PlanItem::title>("title")};
};

// What one member means to work on in one week.
struct WeekPlan : Entity {
  using Base = Entity;
  Id member_id = 0;
  Date monday;
  std::vector<PlanItem> items;

  static constexpr std::string_view table = "week_plan";
  static constexpr Field fields[]{computed<&WeekPlan::member_id>("memberId"), computed<&WeekPlan::monday>("monday"),
                                  computed<&WeekPlan::items>("items")};
  static constexpr Layout layout{.columns = {"memberId", "monday"}};

  // An empty one, with the version 0, until one is saved.
  [[nodiscard]] static WeekPlan of(Workspace& workspace, Id member_id, Date monday);
};

struct PlannedDay {
  Date date;
  std::int64_t available_minutes = 0;
  std::int64_t planned_minutes = 0;

  static constexpr Field fields[]{computed<&PlannedDay::date>("date"),
                                  computed<&PlannedDay::available_minutes>("availableMinutes"),
                                  computed<&PlannedDay::planned_minutes>("plannedMinutes")};
};

struct WeekView {
  Id member_id = 0;
  std::string week;
  std::int64_t version = 0;
  std::int64_t available_minutes = 0;
  std::int64_t planned_minutes = 0;
  std::vector<PlanItem> items;
  std::vector<PlannedDay> days;

  static constexpr Field fields[]{computed<&WeekView::member_id>("memberId"),
                                  computed<&WeekView::week>("week"),
                                  computed<&WeekView::version>("version"),
                                  computed<&WeekView::available_minutes>("availableMinutes"),
                                  computed<&WeekView::planned_minutes>("plannedMinutes"),
                                  computed<&WeekView::items>("items"),
                                  computed<&WeekView::days>("days")};
};

// Without the items of deleted tasks. Warns of each day that is too full.
[[nodiscard]] WeekView view_of(Workspace& workspace, const WeekPlan& plan);

}  // namespace portico::projects

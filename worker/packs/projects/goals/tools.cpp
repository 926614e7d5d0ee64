#include "worker/packs/projects/areas.hpp"
#include "worker/packs/projects/goals/goal.hpp"
#include "worker/packs/projects/goals/review.hpp"
#include "worker/packs/projects/week.hpp"
#include "worker/tools/record_arguments.hpp"

namespace portico::projects {
namespace {

constexpr Module area = goals_module;

struct GetKpi {
  Id id = 0;
  std::optional<Date> from;
  std::optional<Date> to;

  static constexpr About about =
      area.reads("get_kpi", Role::viewer, "Get one KPI with its trend: the last 200 values, or those of a range.");
  static constexpr Field fields[]{field<&GetKpi::id>("id", "", {.required = true}), field<&GetKpi::from>("from", ""),
                                  field<&GetKpi::to>("to", "")};

  Result<KpiHistory> run(Workspace& workspace) const { return history_of(workspace, id, from, to); }
};

struct RecordedValue : Reading {
  using Base = Reading;
  std::optional<Money> replaced;
  Kpi kpi;

  static constexpr Field fields[]{computed<&RecordedValue::replaced>("replaced"), computed<&RecordedValue::kpi>("kpi")};
};

struct RecordKpiValue {
  Id kpi_id = 0;
  Money value;
  std::optional<Date> date;

  static constexpr About about = area.updates("record_kpi_value", Role::member,
                                              "Record a KPI's measured value for a day, replacing that day's old one.");
  static constexpr Field fields[]{field<&RecordKpiValue::kpi_id>("kpiId", "", {.required = true}),
                                  field<&RecordKpiValue::value>("value", "", {.required = true}),
                                  field<&RecordKpiValue::date>("date", "Today, if not given.")};

  Result<RecordedValue> run(Workspace& workspace) const {
    const Entities<Kpi> kpis(workspace);
    auto kpi = TRY(kpis.load(kpi_id, "kpiId"));
    const Reading reading{date.value_or(workspace.today()), value};
    const auto replaced = TRY(record_value(workspace, kpi, reading));
    return RecordedValue{reading, replaced, kpis.presented(kpi)};
  }
};

struct ReadableReviews {
  static void narrow(Workspace& workspace, Conditions& conditions) {
    if (workspace.role < Role::manager) conditions.push_back(is("memberId", workspace.member_id));
  }
};

std::optional<WeeklyReview> find_review(Workspace& workspace, Conditions conditions) {
  ReadableReviews::narrow(workspace, conditions);
  const auto found = Entities<WeeklyReview>(workspace).where(conditions, 1);
  return found.empty() ? std::nullopt : std::optional(found.front());
}

// Another member's gets the same answer as none.
Result<WeeklyReview> load_review(Workspace& workspace, Id id) {
  Conditions readable;
  ReadableReviews::narrow(workspace, readable);
  const Entities<WeeklyReview> reviews(workspace);
  return reviews.matches(id, readable) ? reviews.load(id) : no_such_record("id", WeeklyReview::table, id);
}

struct GetReview {
  std::optional<Id> id;
  std::string week;
  std::optional<Id> member_id;

  static constexpr About about = area.reads("get_weekly_review", Role::member,
                                            "Get a weekly review by id or week: your own, or as a manager a member's.");
  static constexpr Field fields[]{field<&GetReview::id>("id", ""), field<&GetReview::week>("week", week_hint),
                                  field<&GetReview::member_id>("memberId", "")};

  Result<WeeklyReview> run(Workspace& workspace) const {
    if (id) return load_review(workspace, *id);
    const Date monday = TRY(read_week(week, workspace.today()));
    auto review =
        find_review(workspace, {is("memberId", member_id.value_or(workspace.member_id)), is("monday", monday)});
    if (!review) return fail(Code::not_found, "week: there is no review of ", week_of(monday), " for you to read");
    return *std::move(review);
  }
};

struct SaveReview {
  std::string week;
  std::optional<std::string> wins;
  std::optional<std::string> problems;
  std::optional<std::string> next_steps;
  std::optional<std::int64_t> rating;

  static constexpr About about = area.updates("save_weekly_review", Role::member,
                                              "Write or amend your own review of a week. What is not given stays.");
  static constexpr Field fields[]{field<&SaveReview::week>("week", week_hint),
                                  field<&SaveReview::wins>("wins", "", {.max = 5000}),
                                  field<&SaveReview::problems>("problems", "", {.max = 5000}),
                                  field<&SaveReview::next_steps>("nextSteps", "", {.max = 5000}),
                                  field<&SaveReview::rating>("rating", "5 is best.", {.min = 1, .max = 5})};

  Result<WeeklyReview> run(Workspace& workspace) const {
    const Date monday = TRY(read_week(week, workspace.today()));
    auto review =
        find_review(workspace, {is("memberId", workspace.member_id), is("monday", monday)})
            .value_or(WeeklyReview{.member_id = workspace.member_id, .week = week_of(monday), .monday = monday});
    review.wins = wins.value_or(review.wins);
    review.problems = problems.value_or(review.problems);
    review.next_steps = next_steps.value_or(review.next_steps);
    if (rating) review.rating = rating;
    return Entities<WeeklyReview>(workspace).add(std::move(review));
  }
};

Result<ToolOutcome> delete_review(Call& call, JsonView arguments) {
  Workspace workspace(call);
  TRY(load_review(workspace, TRY(from_json<RecordId>(arguments)).id));
  return detail::delete_entity(call, arguments, entity_schema<WeeklyReview>);
}

constexpr Tool tools[]{
    listing<Goal>(area.reads("list_goals", Role::viewer, "List goals (objectives, OKRs) with their progress.")),
    plain<Goal>(area.reads("get_goal", Role::viewer, "Get one goal with its progress.")),
    plain<Goal>(
        area.creates("create_goal", Role::manager, "Set a goal (objective), with a target to rise or fall to.")),
    plain<Goal>(area.updates("update_goal", Role::manager, "Change a goal, report its progress, or close it.")),
    plain<Goal>(area.deletes("delete_goal", Role::manager, "Delete a goal.")),

    listing<Kpi>(area.reads("list_kpis", Role::viewer, "List KPIs (metrics) with their latest value and target.")),
    workspace_tool<GetKpi>(),
    plain<Kpi>(area.creates("create_kpi", Role::manager, "Define a KPI: a metric to track over time.")),
    plain<Kpi>(area.updates("update_kpi", Role::manager, "Change a KPI's name, unit or target, but not its values.")),
    workspace_tool<RecordKpiValue>(),
    plain<Kpi>(area.deletes("delete_kpi", Role::manager, "Delete a KPI with its values. Its goals stay.")),

    listing<WeeklyReview, ReadableReviews>(area.reads(
        "list_weekly_reviews", Role::member, "List your weekly reviews (retrospectives); as a manager, the team's.")),
    workspace_tool<GetReview>(),
    workspace_tool<SaveReview>(),
    {portico::detail::checked(area.deletes("delete_weekly_review", Role::member, "Delete a weekly review.")),
     &detail::id_parameters, &delete_review},
};

constexpr const EntitySchema* entities[]{&entity_schema<Goal>, &entity_schema<Kpi>, &entity_schema<KpiValue>,
                                         &entity_schema<WeeklyReview>};

Result<> add_demo_data(Workspace& workspace) {
  auto kpi = TRY(Entities<Kpi>(workspace).add({.name = "Enquiries", .unit = "a week", .target = Money{8, 0}}));
  for (int weeks = 0; weeks < 4; ++weeks) {
    TRY(record_value(workspace, kpi, {workspace.today() - std::chrono::weeks(weeks), {6 - weeks, 0}}));
  }
  Goal goal{.title = "Eight enquiries a week", .start_value = {3, 0}, .target_value = kpi.target, .kpi_id = kpi.id};
  return Entities<Goal>(workspace).save(goal);
}

}  // namespace

constexpr Area goals_area{.tools = tools, .entities = entities, .add_demo_data = &add_demo_data};

}  // namespace portico::projects

#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "shared/sum.hpp"
#include "worker/packs/projects/records/entity.hpp"
#include "worker/packs/projects/tasks/project.hpp"

namespace portico::projects {

enum class BudgetType : std::uint8_t { money, hours };
constexpr auto choices(BudgetType) { return std::array{"money"sv, "hours"sv}; }

struct Budget : Entity {
  using Base = Entity;
  Id project_id = 0;
  BudgetType type = BudgetType::money;
  std::int64_t amount = 0;
  std::optional<Date> start_date;
  std::optional<Date> end_date;
  std::int64_t warn_percent = 80;

  static constexpr std::string_view table = "budget";
  static constexpr Field fields[]{field<&Budget::project_id>("projectId", "", {.required = true}),
                                  field<&Budget::type>("type", "", {.required = true}),
                                  field<&Budget::amount>("amount", "Cents, or for hours: minutes.", {.required = true}),
                                  field<&Budget::start_date>("startDate", ""),
                                  field<&Budget::end_date>("endDate", ""),
                                  field<&Budget::warn_percent>("warnPercent", "")};
  static constexpr Layout layout{.columns = {"projectId", "type", "amount", "startDate", "endDate", "warnPercent"}};

  [[nodiscard]] static std::optional<Budget> of(Workspace& workspace, Id project_id);
  [[nodiscard]] static Result<Budget> set(Workspace& workspace, JsonView arguments);
  [[nodiscard]] Result<> check(Workspace& workspace, const Budget* before) const;
  [[nodiscard]] bool covers(Date day) const { return day >= start_date && day <= end_date.value_or(day); }
};

// Billable time, approved or not, and expenses.
struct Use {
  std::int64_t minutes = 0;
  // Minutes times their hourly rate, so that only a total is rounded.
  Sum cent_minutes = 0;
  std::int64_t unrated_minutes = 0;
  std::int64_t expense_cents = 0;

  Use& operator+=(const Use& more);
  [[nodiscard]] std::int64_t time_cents() const;
  [[nodiscard]] std::int64_t counted_as(BudgetType type) const;
};

// Adds each use that meets the conditions, on projectId and date, to what `tally_for` gives, unless that is null.
void add_up_use(Workspace& workspace, const Conditions& conditions,
                const std::function<Use*(Id project_id, Date day)>& tally_for);

enum class BudgetState : std::uint8_t { no_budget, ok, warning, exceeded };
constexpr auto choices(BudgetState) { return std::array{"no_budget"sv, "ok"sv, "warning"sv, "exceeded"sv}; }

// Where a project stands. `amount`, `used` and `remaining` are in the `unit`.
struct BudgetStanding {
  Id project_id = 0;
  std::string project_name;
  BudgetState state = BudgetState::no_budget;
  std::optional<std::string> unit;
  std::optional<std::int64_t> amount;
  std::optional<std::int64_t> used;
  std::optional<std::int64_t> remaining;
  std::optional<std::int64_t> percent_used;
  std::int64_t billable_minutes = 0;
  std::int64_t time_cents = 0;
  std::int64_t expense_cents = 0;
  std::optional<std::int64_t> unrated_minutes;

  static constexpr Field fields[]{computed<&BudgetStanding::project_id>("projectId"),
                                  computed<&BudgetStanding::project_name>("projectName"),
                                  computed<&BudgetStanding::state>("state"),
                                  computed<&BudgetStanding::unit>("unit"),
                                  computed<&BudgetStanding::amount>("amount"),
                                  computed<&BudgetStanding::used>("used"),
                                  computed<&BudgetStanding::remaining>("remaining"),
                                  computed<&BudgetStanding::percent_used>("percentUsed"),
                                  computed<&BudgetStanding::billable_minutes>("billableMinutes"),
                                  computed<&BudgetStanding::time_cents>("timeCents"),
                                  computed<&BudgetStanding::expense_cents>("expenseCents"),
                                  computed<&BudgetStanding::unrated_minutes>("unratedMinutes")};

  // Without the name.
  [[nodiscard]] static BudgetStanding of(Id project_id, const std::optional<Budget>& budget, const Use& use);
};

// Of the projects that meet the condition, without names: the most used first, those without a budget last.
[[nodiscard]] std::vector<BudgetStanding> all_standings(Workspace& workspace, const Condition& projects_that);

}  // namespace portico::projects

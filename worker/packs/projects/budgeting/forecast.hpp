#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "worker/packs/projects/budgeting/budget.hpp"

namespace portico::projects {

// Billable time and expenses at their price, less all time at cost rates and all expenses.
struct Margin {
  std::int64_t revenue_cents = 0;
  std::int64_t cost_cents = 0;
  // Null while a rate is missing.
  RawJson margin_cents;
  std::int64_t minutes_without_cost_rate = 0;

  static constexpr Field fields[]{computed<&Margin::revenue_cents>("revenueCents"),
                                  computed<&Margin::cost_cents>("costCents"),
                                  computed<&Margin::margin_cents>("marginCents"),
                                  computed<&Margin::minutes_without_cost_rate>("minutesWithoutCostRate")};
};

struct BudgetReport : BudgetStanding {
  using Base = BudgetStanding;
  std::optional<Budget> budget;
  Margin margin;

  static constexpr Field fields[]{computed<&BudgetReport::budget>("budget"), computed<&BudgetReport::margin>("margin")};

  [[nodiscard]] static Result<BudgetReport> of(Workspace& workspace, Id project_id);
};

struct BudgetForecast : BudgetReport {
  using Base = BudgetReport;
  Date today;
  std::int64_t window_days = 0;
  std::int64_t used_in_window = 0;
  // Rounded for show; the dates come from the exact quotient.
  Money burn_per_day;
  std::string confidence;
  RawJson exhaustion_date;
  // Why there is no date, or why it is past.
  std::optional<std::string> reason;
  std::optional<Date> end_date;
  std::optional<std::int64_t> projected_at_end;

  static constexpr Field fields[]{computed<&BudgetForecast::today>("today"),
                                  computed<&BudgetForecast::window_days>("windowDays"),
                                  computed<&BudgetForecast::used_in_window>("usedInWindow"),
                                  computed<&BudgetForecast::burn_per_day>("burnPerDay"),
                                  computed<&BudgetForecast::confidence>("confidence"),
                                  computed<&BudgetForecast::exhaustion_date>("exhaustionDate"),
                                  computed<&BudgetForecast::reason>("reason"),
                                  computed<&BudgetForecast::end_date>("endDate"),
                                  computed<&BudgetForecast::projected_at_end>("projectedAtEnd")};

  [[nodiscard]] static Result<BudgetForecast> of(Workspace& workspace, Id project_id);
};

}  // namespace portico::projects

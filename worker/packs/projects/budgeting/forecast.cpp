#include "worker/packs/projects/budgeting/forecast.hpp"

#include <algorithm>
#include <map>

#include "worker/packs/projects/amounts.hpp"
#include "worker/packs/projects/budgeting/expense.hpp"
#include "worker/packs/projects/budgeting/rates.hpp"
#include "worker/packs/projects/records/show.hpp"

namespace portico::projects {
namespace {

using std::chrono::days;

constexpr days burn_window{28};
constexpr days least_for_confidence{7};
constexpr days horizon{36'500};

// One project's use within its budget's dates.
class History {
 public:
  History(Workspace& workspace, Project project)
      : workspace_(workspace),
        project_(std::move(project)),
        budget_(Budget::of(workspace, project_.id)),
        conditions_{is("projectId", project_.id)} {
    if (budget_) conditions_.push_back(between("date", budget_->start_date, budget_->end_date));
    add_up_use(workspace, conditions_, [this](Id, Date day) { return &by_day_[day]; });
  }

  [[nodiscard]] BudgetReport report() const {
    const Use use = total(Date::min(), Date::max());
    BudgetReport report{BudgetStanding::of(project_.id, budget_, use), budget_, margin(use)};
    report.project_name = project_.name;
    if (use.unrated_minutes > 0) workspace_.warnings.push_back(Rates::missing_for(use.unrated_minutes));
    return report;
  }

  [[nodiscard]] Result<BudgetForecast> forecast() const {
    if (!budget_) return fail(Code::not_found, "projectId: the project has no budget; set_project_budget sets one");
    const Date today = workspace_.today();
    const days window = std::clamp(today - first_day() + days(1), days(1), burn_window);
    BudgetForecast forecast{report(), today, window.count(),
                            total(today - window + days(1), today).counted_as(budget_->type)};
    const Sum recent = forecast.used_in_window;
    forecast.burn_per_day = {saturated(divide_rounded(100 * recent, window.count())), 2};
    const days of_data = by_day_.empty() ? days(0) : today - by_day_.begin()->first + days(1);
    forecast.confidence = of_data < least_for_confidence ? "low" : "normal";
    forecast.exhaustion_date = or_null(workspace_, exhaustion(forecast));
    forecast.end_date = budget_->end_date ? budget_->end_date : project_.end_date;
    if (forecast.end_date) {
      const days left = std::max(*forecast.end_date - today, days(0));
      forecast.projected_at_end = saturated(*forecast.used + divide_rounded(recent * left.count(), window.count()));
    }
    return forecast;
  }

 private:
  [[nodiscard]] Use total(Date first, Date last) const {
    Use sum;
    for (const auto& [day, use] : by_day_) {
      if (day >= first && day <= last) sum += use;
    }
    return sum;
  }

  [[nodiscard]] Date first_day() const {
    Date first = project_.start_date.value_or(workspace_.zone().date_of(project_.created_at));
    if (!by_day_.empty()) first = std::min(first, by_day_.begin()->first);
    return std::max(first, budget_->start_date.value_or(first));
  }

  // Fills in the reason, where one is due.
  [[nodiscard]] std::optional<Date> exhaustion(BudgetForecast& forecast) const {
    const auto none_since = [&forecast](const char* reason) {
      forecast.reason = reason;
      return std::nullopt;
    };
    Use so_far;
    for (const auto& [day, use] : by_day_) {
      so_far += use;
      if (so_far.counted_as(budget_->type) < budget_->amount) continue;
      forecast.reason = "the budget was used up on that day";
      return day;
    }
    if (budget_->end_date.value_or(forecast.today) < forecast.today) return none_since("the budget has ended");
    const Sum recent = forecast.used_in_window;
    if (recent == 0) return none_since("nothing was used in the window");
    const Sum days_left = (Sum{*forecast.remaining} * forecast.window_days + recent - 1) / recent;
    if (days_left > horizon.count()) return none_since("at this rate the budget lasts more than 100 years");
    return forecast.today + days(static_cast<int>(days_left));
  }

  [[nodiscard]] Margin margin(const Use& use) const {
    const Rates rates(workspace_);
    Margin margin{.revenue_cents = use.time_cents()};
    Sum cent_minutes = 0;
    Conditions logged{is_logged()};
    logged.append_range(conditions_);
    Entities<TimeEntry>(workspace_)
        .scan(logged, {"minutes", "costCents", "memberId", "date"}, [&](const Sheet::Row& row) {
          const auto rate = row.values[1] ? row.values[1] : rates.cost_cents({project_.id, row[2], row.date(3)});
          cent_minutes += row[0] * rate.value_or(0);
          if (!rate) margin.minutes_without_cost_rate += row[0];
        });
    Entities<Expense>(workspace_).scan(conditions_, {"netCents", "billable"}, [&](const Sheet::Row& row) {
      if (row[1] != 0) margin.revenue_cents += amount_in(workspace_, row, 0, &Expense::net_cents);
    });
    margin.cost_cents = saturated(cents_of(cent_minutes)) + use.expense_cents;
    const bool is_known = margin.minutes_without_cost_rate == 0 && use.unrated_minutes == 0;
    margin.margin_cents = {is_known ? concat(margin.revenue_cents - margin.cost_cents) : "null"};
    return margin;
  }

  Workspace& workspace_;
  Project project_;
  std::optional<Budget> budget_;
  Conditions conditions_;
  std::map<Date, Use> by_day_;
};

}  // namespace

Result<BudgetReport> BudgetReport::of(Workspace& workspace, Id project_id) {
  return History(workspace, TRY(Entities<Project>(workspace).load(project_id, "projectId"))).report();
}

Result<BudgetForecast> BudgetForecast::of(Workspace& workspace, Id project_id) {
  return History(workspace, TRY(Entities<Project>(workspace).load(project_id, "projectId"))).forecast();
}

}  // namespace portico::projects

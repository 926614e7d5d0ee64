#include "worker/packs/projects/goals/goal.hpp"

#include <algorithm>
#include <map>
#include <ranges>

#include "shared/sum.hpp"
#include "worker/packs/projects/records/entities.hpp"

namespace portico::projects {
namespace {

// As many as one deletion can take along.
constexpr std::int64_t most_values = 5000;
constexpr std::size_t most_shown_values = 200;

}  // namespace

Result<> Goal::check(Workspace& workspace, const Goal* before) {
  if (before == nullptr && !owner_id && workspace.member_id != 0) owner_id = workspace.member_id;
  if (target_value == start_value) return fail(Code::invalid, "targetValue: must differ from startValue");
  // A closed goal keeps the value that it ended with.
  const bool stays_closed = before && before->status != GoalStatus::active && status != GoalStatus::active;
  if (!kpi_id || stays_closed) return {};
  const auto latest = TRY(Entities<Kpi>(workspace).load(*kpi_id, "kpiId")).latest.transform([](Reading reading) {
    return reading.value;
  });
  const bool is_given = current_value != (before ? before->current_value : std::nullopt);
  if (is_given && current_value != latest) {
    return fail(Code::conflict, "currentValue: comes from the KPI ", *kpi_id, "; call record_kpi_value");
  }
  current_value = latest;
  return {};
}

void Goal::present(Workspace&, Detail) {
  if (!target_value) return;
  const auto from_start = [this](Money value) {
    return Sum{value.at_most_decimals()} - start_value.at_most_decimals();
  };
  // Cut off, not rounded, so that 100 means reached.
  constexpr Sum beyond_meaning = 1'000'000'000'000;
  const Sum tenths = 1000 * from_start(current_value.value_or(start_value)) / from_start(*target_value);
  progress_percent = Money{static_cast<std::int64_t>(std::clamp(tenths, -beyond_meaning, beyond_meaning)), 1};
}

void Kpi::present(Workspace&, Detail) {
  if (!latest || !target) return;
  on_target = direction == Direction::up ? latest->value >= *target : latest->value <= *target;
}

Result<std::optional<Money>> record_value(Workspace& workspace, Kpi& kpi, Reading reading) {
  if (reading.date > workspace.today()) return fail(Code::invalid, "date: must not be in the future");
  const Entities<KpiValue> values(workspace);
  const auto of_kpi = is("kpiId", kpi.id);
  const auto same_day = values.where({of_kpi, is("date", reading.date)}, 1);
  if (same_day.empty() && values.count({of_kpi}) >= most_values) {
    return fail(Code::too_large, "a KPI takes ", most_values, " values; go on with a new one");
  }
  auto value = same_day.empty() ? KpiValue{.kpi_id = kpi.id, .date = reading.date} : same_day.front();
  value.value = reading.value;
  TRY(values.put(value));

  if (!kpi.latest || kpi.latest->date <= reading.date) {
    kpi.latest = reading;
    TRY(Entities<Kpi>(workspace).put(kpi));
    const Entities<Goal> goals(workspace);
    for (Goal& goal : goals.where({of_kpi, is("status", GoalStatus::active)})) {
      goal.current_value = reading.value;
      TRY(goals.put(goal));
    }
  }
  return same_day.empty() ? std::nullopt : std::optional(same_day.front().value);
}

Result<KpiHistory> history_of(Workspace& workspace, Id kpi_id, std::optional<Date> from, std::optional<Date> to) {
  TRY(check_order(from, to, "to"));
  const Entities<Kpi> kpis(workspace);
  KpiHistory history{kpis.presented(TRY(kpis.load(kpi_id)))};
  const Entities<KpiValue> values(workspace);
  std::map<Date, Id> by_date;
  values.scan({is("kpiId", kpi_id), between("date", from, to)}, {"date"},
              [&by_date](const Sheet::Row& row) { by_date[row.date(0)] = row.id; });
  history.total_values = std::ssize(by_date);
  for (const auto& [date, id] :
       by_date | std::views::drop(by_date.size() - std::min(by_date.size(), most_shown_values))) {
    history.values.push_back({date, TRY(values.load(id)).value});
  }
  return history;
}

}  // namespace portico::projects

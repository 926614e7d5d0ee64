#include "worker/packs/projects/budgeting/rates.hpp"

#include <algorithm>

#include "shared/schema/read_json.hpp"
#include "worker/packs/projects/amounts.hpp"

namespace portico::projects {

Result<HourlyRate> HourlyRate::set(Workspace& workspace, JsonView arguments) {
  const Entities<HourlyRate> rates(workspace);
  auto rate = TRY(from_json<HourlyRate>(arguments));
  Conditions same{is("projectId", rate.project_id), is("memberId", rate.member_id)};
  if (!rate.valid_from && rates.count(same) > 0) {
    rate.valid_from = workspace.today();
    workspace.warnings.emplace_back("work before today keeps its earlier rate; give validFrom to change that");
  }
  // A new price alone says nothing about the cost.
  std::optional<HourlyRate> earlier;
  for (HourlyRate& other : rates.where(same)) {
    if (other.valid_from > rate.valid_from || (earlier && other.valid_from < earlier->valid_from)) continue;
    earlier = other;
  }
  if (earlier && !rate.cost_cents) rate.cost_cents = earlier->cost_cents;
  if (earlier && earlier->valid_from == rate.valid_from) static_cast<Entity&>(rate) = *earlier;
  return rates.add(rate);
}

Result<> HourlyRate::check(Workspace&, const HourlyRate*) const {
  TRY(check_range(bill_cents, "billCents", 0, most_cents_an_hour));
  TRY(check_range(cost_cents.value_or(0), "costCents", 0, most_cents_an_hour));
  return check_year(valid_from, "validFrom");
}

// Having lost its deleted project, the rate would hold for all others.
Result<> HourlyRate::after_put(Workspace& workspace, const HourlyRate* before) const {
  return before && before->project_id && !project_id ? Entities<HourlyRate>(workspace).erase(id) : Result<>();
}

Rates::Rates(Workspace& workspace) {
  Entities<HourlyRate>(workspace).scan(
      {}, {"projectId", "memberId", "validFrom", "billCents", "costCents"}, [this](const Sheet::Row& row) {
        auto& steps = steps_[{row[0], row[1]}];
        const Step step{row.date(2), row[3], row.values[4]};
        steps.insert(std::ranges::upper_bound(steps, step.valid_from, std::greater(), &Step::valid_from), step);
      });
}

std::optional<std::int64_t> Rates::find(const Work& work, std::optional<std::int64_t> Step::* cents) const {
  const auto& [project, member, date] = work;
  for (const Scope& scope : {Scope{project, member}, Scope{project, 0}, Scope{0, member}, Scope{0, 0}}) {
    const auto found = steps_.find(scope);
    if (found == steps_.end()) continue;
    const auto step = std::ranges::lower_bound(found->second, date, std::greater(), &Step::valid_from);
    if (step != found->second.end() && (*step).*cents) return (*step).*cents;
  }
  return std::nullopt;
}

void Rates::freeze(TimeEntry& entry) const {
  const Work work{entry.project_id.value_or(0), entry.member_id, entry.date};
  if (!entry.bill_cents) entry.bill_cents = bill_cents(work);
  if (!entry.cost_cents) entry.cost_cents = cost_cents(work);
}

std::string Rates::missing_for(std::int64_t minutes) {
  return concat(minutes, " billable minutes have no hourly rate; an admin adds one with set_hourly_rate");
}

}  // namespace portico::projects

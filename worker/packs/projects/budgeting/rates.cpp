#include "worker/packs/projects/budgeting/rates.hpp"

#include <algorithm>
#include <span>
#include <utility>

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

Rates::Rates(Workspace& workspace) : first_id_(workspace.first_id()) {
  const auto steps_for = [this](Id project_id, Id member_id) -> Steps& {
    if (project_id == 0 && member_id == 0) return for_all_;
    auto& lists = project_id == 0 ? by_member_ : by_project_;
    const auto position = static_cast<std::size_t>(project_id == 0 ? member_id : project_id - first_id_);
    if (position >= lists.size()) lists.resize(position + 1);
    return lists[position];
  };
  const auto rank = [](const Step& step) { return std::pair(step.member_id, step.valid_from); };
  Entities<HourlyRate>(workspace).scan(
      {}, {"projectId", "memberId", "validFrom", "billCents", "costCents"}, [&](const Sheet::Row& row) {
        Steps& steps = steps_for(row[0], row[1]);
        const Step step{row[1], row.date(2), row[3], row.values[4]};
        steps.insert(std::ranges::upper_bound(steps, rank(step), std::greater(), rank), step);
      });
}

std::optional<std::int64_t> Rates::find(const Work& work, std::optional<std::int64_t> Step::* cents) const {
  const auto at = [](const std::vector<Steps>& lists, Id position) {
    return position > 0 && position < std::ssize(lists) ? lists[static_cast<std::size_t>(position)]
                                                        : std::span<const Step>();
  };
  for (const auto steps :
       {at(by_project_, work.project_id - first_id_), at(by_member_, work.member_id), std::span(for_all_)}) {
    for (const Step& step : steps) {
      const bool is_for_member = step.member_id == 0 || step.member_id == work.member_id;
      if (is_for_member && step.valid_from <= work.date && step.*cents) return step.*cents;
    }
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

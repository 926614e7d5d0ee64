#include "worker/packs/projects/budgeting/budget.hpp"

#include <algorithm>

#include "shared/sort.hpp"
#include "worker/packs/projects/amounts.hpp"
#include "worker/packs/projects/budgeting/expense.hpp"
#include "worker/packs/projects/budgeting/rates.hpp"
#include "worker/packs/projects/records/patch.hpp"

namespace portico::projects {
namespace {

struct Tally {
  Id project_id;
  std::optional<Budget> budget;
  Use use;
};

Budget budget_in(Workspace& workspace, const Sheet::Row& row) {
  const auto day = [&row](std::size_t at) { return row.values[at] ? std::optional(row.date(at)) : std::nullopt; };
  return {.type = row.choice<BudgetType>(1),
          .amount = amount_in(workspace, row, 2, &Budget::amount),
          .start_date = day(3),
          .end_date = day(4),
          .warn_percent = row[5]};
}

}  // namespace

std::optional<Budget> Budget::of(Workspace& workspace, Id project_id) {
  const auto found = Entities<Budget>(workspace).where({is("projectId", project_id)}, 1);
  return found.empty() ? std::nullopt : std::optional(found.front());
}

Result<Budget> Budget::set(Workspace& workspace, JsonView arguments) {
  auto budget =
      of(workspace, TRY(from_json<OfProject>(arguments, {.ignore_unknown = true})).project_id).value_or(Budget{});
  const auto old_type = budget.type;
  TRY(set_fields(arguments, type_of<Budget>, &budget, budget));
  if (budget.type != old_type && !arguments["amount"].is_given()) {
    return fail(Code::invalid, "amount: is required when the type changes");
  }
  return Entities<Budget>(workspace).add(budget);
}

Result<> Budget::check(Workspace&, const Budget*) const {
  TRY(check_range(amount, "amount", 1));
  TRY(check_range(warn_percent, "warnPercent", 1, 100));
  TRY(check_year(start_date, "startDate"));
  TRY(check_year(end_date, "endDate"));
  return check_order(start_date, end_date, "endDate");
}

Use& Use::operator+=(const Use& more) {
  minutes += more.minutes;
  cent_minutes += more.cent_minutes;
  unrated_minutes += more.unrated_minutes;
  expense_cents += more.expense_cents;
  return *this;
}

std::int64_t Use::time_cents() const { return static_cast<std::int64_t>(cents_of(cent_minutes)); }

std::int64_t Use::counted_as(BudgetType type) const {
  return type == BudgetType::hours ? minutes : time_cents() + expense_cents;
}

void add_up_use(Workspace& workspace, const Conditions& conditions,
                const std::function<Use*(Id project_id, Date day)>& tally_for) {
  const Rates rates(workspace);
  Conditions billable{is_logged(), is("billable", true)};
  billable.append_range(conditions);
  Entities<TimeEntry>(workspace).scan(
      billable, {"projectId", "date", "minutes", "billCents", "memberId"}, [&](const Sheet::Row& row) {
        Use* use = tally_for(row[0], row.date(1));
        if (use == nullptr) return;
        const auto rate = row.values[3] ? row.values[3] : rates.bill_cents({row[0], row[4], row.date(1)});
        use->minutes += row[2];
        use->cent_minutes += row[2] * rate.value_or(0);
        if (!rate) use->unrated_minutes += row[2];
      });
  Entities<Expense>(workspace).scan(conditions, {"projectId", "date", "netCents"}, [&](const Sheet::Row& row) {
    if (Use* use = tally_for(row[0], row.date(1)))
      use->expense_cents += amount_in(workspace, row, 2, &Expense::net_cents);
  });
}

BudgetStanding BudgetStanding::of(Id project_id, const std::optional<Budget>& budget, const Use& use) {
  BudgetStanding standing{.project_id = project_id,
                          .billable_minutes = use.minutes,
                          .time_cents = use.time_cents(),
                          .expense_cents = use.expense_cents};
  if (use.unrated_minutes > 0) standing.unrated_minutes = use.unrated_minutes;
  if (!budget) return standing;
  const auto used = use.counted_as(budget->type);
  standing.unit = budget->type == BudgetType::hours ? "minutes" : "cents";
  standing.amount = budget->amount;
  standing.used = used;
  standing.remaining = budget->amount - used;
  standing.percent_used = saturated(Sum{used} * 100 / budget->amount);
  standing.state = standing.percent_used < budget->warn_percent ? BudgetState::ok : BudgetState::warning;
  if (used > budget->amount) standing.state = BudgetState::exceeded;
  return standing;
}

std::vector<BudgetStanding> all_standings(Workspace& workspace, const Condition& projects_that) {
  std::vector<Tally> tallies;
  for (const Id id : Entities<Project>(workspace).ids({projects_that})) tallies.push_back({id});
  if (tallies.empty()) return {};

  // Looked up for each time entry, so by position and not by search.
  const Id lowest = tallies.back().project_id;
  const Id highest = tallies.front().project_id;
  std::vector<Tally*> by_id(static_cast<std::size_t>(highest - lowest + 1));
  const auto tally_of = [&](Id id) -> Tally*& { return by_id[static_cast<std::size_t>(id - lowest)]; };
  for (Tally& tally : tallies) tally_of(tally.project_id) = &tally;

  const Conditions in_range{between("projectId", lowest, highest)};
  Entities<Budget>(workspace).scan(in_range, {"projectId", "type", "amount", "startDate", "endDate", "warnPercent"},
                                   [&](const Sheet::Row& row) {
                                     if (Tally* tally = tally_of(row[0])) tally->budget = budget_in(workspace, row);
                                   });
  add_up_use(workspace, in_range, [&](Id project_id, Date day) {
    Tally* tally = tally_of(project_id);
    return tally && (!tally->budget || tally->budget->covers(day)) ? &tally->use : nullptr;
  });

  std::vector<BudgetStanding> standings;
  standings.reserve(tallies.size());
  for (const auto& [id, budget, use] : tallies) standings.push_back(BudgetStanding::of(id, budget, use));
  sort_by(
      standings, [](const BudgetStanding& each) { return std::pair(each.percent_used.value_or(-1), each.project_id); },
      std::greater());
  return standings;
}

}  // namespace portico::projects

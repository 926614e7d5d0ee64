#include "worker/packs/projects/budgeting/retainer.hpp"

#include <algorithm>
#include <ranges>
#include <unordered_map>

#include "worker/packs/projects/amounts.hpp"
#include "worker/packs/projects/records/patch.hpp"
#include "worker/packs/projects/tasks/project.hpp"
#include "worker/packs/projects/time/time_entry.hpp"

namespace portico::projects {
namespace {

namespace chrono = std::chrono;

constexpr std::size_t most_periods_shown = 12;
constexpr std::int64_t most_included_minutes = 10'000'000;

// Each counts from the anchor, so that a short month does not move those after it.
Date period_start(const Retainer& retainer, int number) {
  const chrono::year_month_day anchor(retainer.start_date);
  const auto month = anchor.year() / anchor.month() +
                     chrono::months(retainer.interval == RetainerInterval::monthly ? number : 3 * number);
  return month / std::min(anchor.day(), (month / chrono::last).day());
}

Date next_period_after(const Retainer& retainer, Date day) {
  int number = 0;
  while (period_start(retainer, number) <= day) ++number;
  return period_start(retainer, number);
}

Date last_day_before(const Retainer& retainer, Date next_start) {
  return std::min(next_start - chrono::days(1), retainer.end_date.value_or(Date::max()));
}

std::optional<Date> last_billed_period(Workspace& workspace, Id retainer_id) {
  std::optional<Date> last;
  Entities<RetainerCharge>(workspace).scan({is("retainerId", retainer_id)}, {"periodStart"},
                                           [&](const Sheet::Row& row) { last = std::max(last, {row.date(0)}); });
  return last;
}

Result<> check_billed_periods_stay(const Retainer& retainer, const Retainer& before, Date last_billed) {
  if (retainer.start_date != before.start_date || retainer.interval != before.interval) {
    return fail(Code::conflict, retainer.interval == before.interval ? "startDate" : "interval",
                ": cannot change once a period is billed; set endDate, then set a retainer that starts after it");
  }
  const Date next = next_period_after(before, last_billed);
  if (last_day_before(retainer, next) == last_day_before(before, next)) return {};
  return fail(Code::conflict, "endDate: would change the billed period that ends on ",
              to_text(last_day_before(before, next)));
}

void lay_out_periods(Retainer& retainer, Date today) {
  retainer.periods.clear();
  auto terms = retainer.terms.begin();
  Date start = retainer.start_date;
  for (int number = 1; retainer.covers(start); ++number) {
    while (terms + 1 != retainer.terms.end() && terms[1].start <= start) ++terms;
    const Date next = period_start(retainer, number);
    retainer.periods.push_back({*terms, last_day_before(retainer, next)});
    retainer.periods.back().start = start;
    if (start > today) break;
    start = next;
  }
}

RetainerPeriod* period_on(Retainer& retainer, Date day) {
  if (day < retainer.start_date) return nullptr;
  const auto found = std::ranges::lower_bound(retainer.periods, day, {}, &RetainerPeriod::end);
  return found == retainer.periods.end() ? nullptr : &*found;
}

void add_charges(Workspace& workspace, std::span<Retainer> retainers) {
  Entities<RetainerCharge>(workspace).scan(
      {}, {"retainerId", "periodStart", "invoiceId", "hasFee", "excessMinutes"}, [&](const Sheet::Row& row) {
        const auto retainer = std::ranges::find(retainers, row[0], &Retainer::id);
        RetainerPeriod* period = retainer == retainers.end() ? nullptr : period_on(*retainer, row.date(1));
        if (period == nullptr) return;
        period->invoice_ids.push_back(row[2]);
        if (row[3] != 0) period->invoice_id = row[2];
        period->unbilled_excess_minutes -= amount_in(workspace, row, 4, &RetainerCharge::excess_minutes);
      });
}

void add_time(Workspace& workspace, std::span<Retainer> retainers) {
  std::unordered_multimap<Id, Retainer*> by_project;
  for (Retainer& retainer : retainers) by_project.emplace(retainer.project_id, &retainer);
  const auto [lowest, highest] = std::ranges::minmax(by_project | std::views::keys);
  Entities<TimeEntry>(workspace).scan(
      {between("projectId", lowest, highest), is_logged(), is("billable", true)},
      {"projectId", "date", "minutes", "status", "invoiceId"}, [&](const Sheet::Row& row) {
        for (auto [each, end] = by_project.equal_range(row[0]); each != end; ++each) {
          RetainerPeriod* period = period_on(*each->second, row.date(1));
          // Time that was billed by the hour before the retainer reached it is paid for.
          if (period == nullptr || (row.values[4] && !std::ranges::contains(period->invoice_ids, row[4]))) continue;
          (row.choice<TimeStatus>(3) == TimeStatus::open ? period->pending_minutes : period->used_minutes) += row[2];
        }
      });
}

// Rolled-over minutes are used first and lapse after one period.
void settle(std::span<RetainerPeriod> periods) {
  std::int64_t carried = 0;
  for (RetainerPeriod& period : periods) {
    const auto left = carried + period.included_minutes - period.used_minutes;
    period.rollover_minutes = carried;
    period.remaining_minutes = std::max<std::int64_t>(left - period.pending_minutes, 0);
    period.unbilled_excess_minutes = std::max<std::int64_t>(period.unbilled_excess_minutes - left, 0);
    carried = period.rollover ? std::clamp<std::int64_t>(left, 0, period.included_minutes) : 0;
  }
}

}  // namespace

Result<Retainer> Retainer::set(Workspace& workspace, JsonView arguments) {
  const Entities<Retainer> retainers(workspace);
  const Id project_id = TRY(from_json<OfProject>(arguments, {.ignore_unknown = true})).project_id;
  const auto start = parse_date(arguments["startDate"].text().value_or(""));
  const auto latest = retainers.where({is("projectId", project_id)}, 1);
  const bool is_new = latest.empty() || (latest.front().end_date && start > latest.front().end_date);
  Retainer retainer = is_new ? Retainer{} : latest.front();
  TRY(set_fields(arguments, type_of<Retainer>, &retainer, retainer));
  return retainers.add(std::move(retainer));
}

Result<> Retainer::check(Workspace& workspace, const Retainer* before) {
  TRY(check_year(start_date, "startDate"));
  TRY(check_year(end_date, "endDate"));
  TRY(check_order(start_date, end_date, "endDate"));
  TRY(check_range(included_minutes, "includedMinutes", 0, most_included_minutes));
  TRY(check_range(fee_cents, "feeCents", 0));
  TRY(check_range(overage_rate_cents, "overageRateCents", 0, most_cents_an_hour));
  if (before == nullptr) TRY(check_not_archived(workspace, project_id));
  for (const Id other :
       Entities<Retainer>(workspace).ids({is("projectId", project_id), at_least("endDate", start_date)})) {
    if (other != id) return fail(Code::conflict, "startDate: must be after the end of the retainer ", other);
  }
  const auto last_billed = before ? last_billed_period(workspace, id) : std::nullopt;
  if (last_billed) TRY(check_billed_periods_stay(*this, *before, *last_billed));

  RetainerTerms latest{start_date, included_minutes, fee_cents, overage_rate_cents, rollover};
  if (before == nullptr || start_date != before->start_date || interval != before->interval) {
    terms = {latest};
    return {};
  }
  latest.start = terms.back().start;
  if (latest == terms.back()) return {};
  latest.start = next_period_after(*this, std::max(workspace.today(), last_billed.value_or(Date::min())));
  std::erase_if(terms, [&latest](const RetainerTerms& each) { return each.start >= latest.start; });
  terms.push_back(latest);
  workspace.warnings.push_back(concat("the new terms start on ", to_text(latest.start)));
  return {};
}

void Retainer::present(Workspace& workspace, Detail) {
  load_periods(workspace, {this, 1});
  keep_periods_to_show(workspace.today());
}

void Retainer::keep_periods_to_show(Date today) {
  std::erase_if(periods, [today](const RetainerPeriod& period) {
    return period.start > today || (period.end < today && period.invoice_id && period.unbilled_excess_minutes == 0);
  });
  if (periods.size() > most_periods_shown) periods.erase(periods.begin(), periods.end() - most_periods_shown);
}

void load_periods(Workspace& workspace, std::span<Retainer> retainers) {
  if (retainers.empty()) return;
  for (Retainer& retainer : retainers) lay_out_periods(retainer, workspace.today());
  add_charges(workspace, retainers);
  add_time(workspace, retainers);
  for (Retainer& retainer : retainers) settle(retainer.periods);
}

}  // namespace portico::projects

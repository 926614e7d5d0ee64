#include "worker/packs/projects/invoices/sources.hpp"

#include <algorithm>
#include <map>
#include <ranges>
#include <utility>

#include "shared/text/ascii.hpp"
#include "worker/packs/projects/budgeting/expense.hpp"
#include "worker/packs/projects/budgeting/rates.hpp"
#include "worker/packs/projects/budgeting/retainer.hpp"
#include "worker/packs/projects/invoices/wording.hpp"
#include "worker/packs/projects/records/entities.hpp"
#include "worker/packs/projects/tasks/task.hpp"

namespace portico::projects {
namespace {

// One transaction waits in memory.
constexpr std::size_t most_entries = 20'000;

// Collects what a draft bills of one project.
class Billing {
 public:
  Billing(Workspace& workspace, Invoice draft, Project project)
      : workspace_(workspace), draft_(std::move(draft)), project_(std::move(project)), rates_(workspace) {}

  [[nodiscard]] static Result<Billing> begin(Workspace& workspace, Invoice draft, Id project_id) {
    if (draft.project_id.value_or(project_id) != project_id) {
      return fail(Code::invalid, "projectId: what is to be billed belongs to the project ", project_id);
    }
    draft.project_id = project_id;
    draft.has_sources = true;
    TRY(draft.complete_header(workspace));
    if (draft.currency != workspace.profile().currency) {
      return fail(Code::invalid, "currency: rates, fees and expenses are in ", workspace.profile().currency);
    }
    return Billing(workspace, std::move(draft), TRY(Entities<Project>(workspace).load(project_id, "projectId")));
  }

  // One line for each task and rate. Time that a retainer covers is left to it.
  [[nodiscard]] Result<> add_hours(const Condition& dates, std::span<const Retainer> retainers) {
    std::map<std::pair<Id, std::int64_t>, std::int64_t> minutes_by_task_and_rate;
    std::int64_t unrated = 0;
    const auto add = [&](const Sheet::Row& row) {
      const Date day = row.date(0);
      if (std::ranges::any_of(retainers, [day](const Retainer& retainer) { return retainer.covers(day); })) return;
      const auto rate = row.values[3] ? row.values[3] : rates_.bill_cents({project_.id, row[4], day});
      (rate ? minutes_by_task_and_rate[{row[2], *rate}] : unrated) += row[1];
      entry_ids_.push_back(row.id);
      extend_to(day);
    };
    Entities<TimeEntry>(workspace_)
        .scan(time_that(TimeStatus::approved, dates), {"date", "minutes", "taskId", "billCents", "memberId"}, add);
    if (unrated > 0) return fail(Code::conflict, Rates::missing_for(unrated));
    TRY(check_size(minutes_by_task_and_rate.size()));
    for (const auto& [group, minutes] : minutes_by_task_and_rate) {
      const auto task = Entities<Task>(workspace_).get(group.first);
      draft_.lines.push_back(InvoiceLine::of_time(task ? task->title : project_.name, minutes, group.second));
    }
    return {};
  }

  [[nodiscard]] Result<> add_expenses(const Condition& dates) {
    expenses_ =
        Entities<Expense>(workspace_)
            .where({is("projectId", project_.id), is("billable", true), is_empty("invoiceId"), dates}, most_lines + 1);
    for (const Expense& expense : expenses_ | std::views::reverse) {
      draft_.lines.push_back({.description = expense.description, .unit_price_cents = expense.net_cents});
      extend_to(*expense.date);
    }
    return check_size(draft_.lines.size());
  }

  // Its fee unless that is billed, and the excess that is not.
  void add_period(Id retainer_id, const RetainerPeriod& period) {
    const Wording words{*draft_.language};
    const auto days = words.period({period.start, period.end});
    if (!period.invoice_id) {
      draft_.lines.push_back({.description = concat(project_.name, ": ", words("Pauschale ", "retainer "), days),
                              .unit_price_cents = period.fee_cents});
    }
    if (period.unbilled_excess_minutes > 0) {
      draft_.lines.push_back(
          InvoiceLine::of_time(concat(project_.name, ": ", words("Mehraufwand ", "additional hours "), days),
                               period.unbilled_excess_minutes, period.overage_rate_cents));
    }
    charges_.push_back({.retainer_id = retainer_id,
                        .period_start = period.start,
                        .has_fee = !period.invoice_id,
                        .excess_minutes = period.unbilled_excess_minutes});
    entry_ids_.append_range(Entities<TimeEntry>(workspace_)
                                .ids(time_that(TimeStatus::approved, between("date", period.start, period.end))));
    extend_to(period.start);
    extend_to(period.end);
  }

  [[nodiscard]] Result<Invoice> finish(const Condition& dates) {
    std::int64_t pending = 0;
    Entities<TimeEntry>(workspace_)
        .scan(time_that(TimeStatus::open, dates), {"minutes"},
              [&pending](const Sheet::Row& row) { pending += row[0]; });
    const auto awaiting = concat(pending, " billable minutes await approval in the console");
    if (draft_.lines.empty()) {
      return fail(Code::conflict, "fromProject: there is no approved time or expense left to bill; ", awaiting,
                  workspace_.warnings.empty() ? "" : "; ", join(workspace_.warnings, "; "));
    }
    if (pending > 0) workspace_.warnings.push_back(awaiting);
    TRY(check_size(draft_.lines.size()));
    if (!draft_.service_period) draft_.service_period = ServicePeriod{first_day_, last_day_};
    TRY(Entities<Invoice>(workspace_).save(draft_));
    TRY(reserve());
    draft_.pending_minutes = pending;
    return std::move(draft_);
  }

 private:
  [[nodiscard]] Conditions time_that(TimeStatus status, const Condition& dates) const {
    return {is("projectId", project_.id), is("status", status), is("billable", true), !is_number("minutes", 0), dates};
  }

  void extend_to(Date day) {
    first_day_ = std::min(first_day_, day);
    last_day_ = std::max(last_day_, day);
  }

  [[nodiscard]] Result<> check_size(std::size_t lines) const {
    if (lines <= most_lines && entry_ids_.size() <= most_entries) return {};
    return fail(Code::too_large, "an invoice takes ", most_lines, " lines and ", most_entries,
                " time entries; bill a shorter period");
  }

  [[nodiscard]] Result<> reserve() {
    const Entities<TimeEntry> entries(workspace_);
    for (const Id id : entry_ids_) {
      auto entry = entries.get(id);
      if (!entry) workspace_.store.stop_at_damage(concat(TimeEntry::table, '/', id));
      rates_.freeze(*entry);
      entry->status = TimeStatus::invoiced;
      entry->invoice_id = draft_.id;
      TRY(entries.put(*entry));
    }
    for (Expense& expense : expenses_) {
      expense.invoice_id = draft_.id;
      TRY(Entities<Expense>(workspace_).put(expense));
    }
    for (RetainerCharge& charge : charges_) {
      charge.invoice_id = draft_.id;
      TRY(Entities<RetainerCharge>(workspace_).put(charge));
    }
    return {};
  }

  Workspace& workspace_;
  Invoice draft_;
  Project project_;
  Rates rates_;
  std::vector<Id> entry_ids_;
  std::vector<Expense> expenses_;
  std::vector<RetainerCharge> charges_;
  Date first_day_ = Date::max();
  Date last_day_ = Date::min();
};

}  // namespace

Result<Invoice> bill_project(Workspace& workspace, Invoice draft, const ProjectPeriod& period) {
  const auto& [project_id, from, to] = period;
  TRY(check_order(from, to, "fromProject.to"));
  if (!draft.service_period && from && to) draft.service_period = ServicePeriod{*from, to};
  auto billing = TRY(Billing::begin(workspace, std::move(draft), project_id));
  auto retainers = Entities<Retainer>(workspace).where({is("projectId", project_id)});
  load_periods(workspace, retainers);
  const auto dates = between("date", from, to);
  TRY(billing.add_hours(dates, retainers));

  for (const Retainer& retainer : retainers) {
    for (const RetainerPeriod& each : retainer.periods) {
      if (each.end < from || each.start > to.value_or(each.start)) continue;
      // Time that was approved after its period was billed may have gone beyond the included hours.
      if (each.invoice_id && each.unbilled_excess_minutes > 0) billing.add_period(retainer.id, each);
      if (each.invoice_id || each.used_minutes == 0) continue;
      workspace.warnings.push_back(concat(each.used_minutes, " minutes are left for retainerId ", retainer.id,
                                          " with periodStart ", to_text(each.start)));
    }
  }
  TRY(billing.add_expenses(dates));
  return billing.finish(dates);
}

Result<Invoice> bill_retainer(Workspace& workspace, Invoice draft, Id retainer_id, Date period_start) {
  auto retainer = TRY(Entities<Retainer>(workspace).load(retainer_id, "retainerId"));
  load_periods(workspace, {&retainer, 1});
  const auto period = std::ranges::lower_bound(retainer.periods, period_start, {}, &RetainerPeriod::end);
  if (period == retainer.periods.end()) {
    return fail(Code::invalid, "periodStart: the last period that can be billed now starts on ",
                to_text(retainer.periods.back().start));
  }
  if (period->start != period_start) {
    return fail(Code::invalid, "periodStart: must be the first day of a period, such as ", to_text(period->start));
  }
  if (period->invoice_id) {
    return fail(Code::conflict, "periodStart: the invoice ", *period->invoice_id,
                " already bills this period; fromProject bills any excess that was approved since");
  }
  if (period->end >= workspace.today()) {
    workspace.warnings.emplace_back("the period is not over; fromProject bills any excess that comes later");
  }
  auto billing = TRY(Billing::begin(workspace, std::move(draft), retainer.project_id));
  billing.add_period(retainer_id, *period);
  return billing.finish(between("date", period->start, period->end));
}

Result<> release_sources(Workspace& workspace, const Invoice& invoice) {
  if (!invoice.has_sources) return {};
  const Conditions billed{is("invoiceId", invoice.id)};
  const Entities<TimeEntry> entries(workspace);
  for (TimeEntry& entry : entries.where(billed)) {
    entry.status = TimeStatus::approved;
    entry.invoice_id.reset();
    TRY(entries.put(entry));
  }
  const Entities<Expense> expenses(workspace);
  for (Expense& expense : expenses.where(billed)) {
    expense.invoice_id.reset();
    TRY(expenses.put(expense));
  }
  const Entities<RetainerCharge> charges(workspace);
  for (const Id id : charges.ids(billed)) TRY(charges.erase(id));
  return {};
}

}  // namespace portico::projects

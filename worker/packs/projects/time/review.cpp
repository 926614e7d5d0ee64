#include "worker/packs/projects/time/review.hpp"

#include <algorithm>
#include <functional>

#include "worker/packs/projects/budgeting/rates.hpp"
#include "worker/packs/projects/time/time_entry.hpp"
#include "worker/tools/record_arguments.hpp"

namespace portico::projects {
namespace {

// One transaction waits in memory.
constexpr std::int64_t most_at_once = 5000;

Result<Reviewed> review(Workspace& workspace, const TimeSelection& chosen, Conditions conditions,
                        const std::function<void(TimeEntry&)>& change) {
  if (chosen.ids.empty() && !chosen.member_id && !chosen.project_id && !chosen.from && !chosen.to) {
    return fail(Code::invalid, "ids: choose the entries by ids, memberId, projectId, from or to");
  }
  TRY(check_order(chosen.from, chosen.to, "to"));
  conditions.push_back(between("date", chosen.from, chosen.to));
  if (chosen.member_id) conditions.push_back(is("memberId", chosen.member_id));
  if (chosen.project_id) conditions.push_back(is("projectId", chosen.project_id));

  const Entities<TimeEntry> entries(workspace);
  Reviewed reviewed;
  for (const Id id : chosen.ids.empty() ? entries.ids(conditions) : chosen.ids) {
    if (reviewed.changed == most_at_once) {
      ++reviewed.remaining;
    } else if (auto entry = entries.get(id); !entry) {
      return no_such_record("ids", TimeEntry::table, id);
    } else if (!entries.matches(id, conditions)) {
      reviewed.skipped_ids.push_back(id);
    } else {
      change(*entry);
      TRY(entries.put(*entry));
      ++reviewed.changed;
      reviewed.minutes += entry->minutes;
    }
  }
  return reviewed;
}

constexpr std::string_view export_header[]{"Id",          "Date",        "Member",    "Project",  "Task",
                                           "Description", "Start",       "Minutes",   "Billable", "Status",
                                           "Hourly rate", "Hourly cost", "Invoice id"};

void write_cells(CsvWriter& out, Workspace& workspace, const TimeEntry& entry) {
  out.number({entry.id, 0}).date(entry.date).text(workspace.name_of_member(entry.member_id));
  out.text(entry.project_name.value_or("")).text(entry.task_title.value_or("")).text(entry.description);
  out.text(entry.started_at ? to_clock(workspace.zone().clock_of(*entry.started_at)) : "");
  out.number({entry.minutes, 0}).text(entry.billable ? "yes" : "no").text(name_of(entry.status));
  out.optional_number(entry.bill_cents, 2).optional_number(entry.cost_cents, 2).optional_number(entry.invoice_id, 0);
}

}  // namespace

Result<Reviewed> ApproveTime::run(Workspace& workspace) const {
  const Rates rates(workspace);
  std::int64_t unrated = 0;
  auto reviewed = review(workspace, *this, {is("status", TimeStatus::open)}, [&](TimeEntry& entry) {
    entry.status = TimeStatus::approved;
    rates.freeze(entry);
    if (entry.billable && !entry.bill_cents) unrated += entry.minutes;
  });
  if (unrated > 0) workspace.warnings.push_back(Rates::missing_for(unrated));
  return reviewed;
}

Result<Reviewed> RejectTime::run(Workspace& workspace) const {
  return review(workspace, *this, {is("status", TimeStatus::open)}, [this](TimeEntry& entry) {
    entry.status = TimeStatus::rejected;
    entry.rejection_reason = reason;
  });
}

Result<Reviewed> ReopenTime::run(Workspace& workspace) const {
  const Conditions approved_or_rejected{at_least("status", TimeStatus::approved), !is("status", TimeStatus::invoiced)};
  return review(workspace, *this, approved_or_rejected, [](TimeEntry& entry) {
    entry.status = TimeStatus::open;
    entry.rejection_reason.reset();
    entry.bill_cents = entry.cost_cents = std::nullopt;
  });
}

Result<Download> ExportTime::run(Workspace& workspace) const {
  Conditions conditions{is_logged()};
  if (project_id) conditions.push_back(is("projectId", project_id));
  return file_of(workspace, std::move(conditions), export_header, &write_cells);
}

}  // namespace portico::projects

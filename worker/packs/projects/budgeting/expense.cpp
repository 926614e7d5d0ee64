#include "worker/packs/projects/budgeting/expense.hpp"

#include "worker/packs/projects/amounts.hpp"
#include "worker/packs/projects/invoices/receipt.hpp"
#include "worker/packs/projects/tasks/project.hpp"

namespace portico::projects {
namespace {

Result<> check_not_billed(const Expense& expense) {
  if (!expense.invoice_id) return {};
  return fail(Code::conflict, "the expense ", expense.id, " is on the invoice ", *expense.invoice_id,
              " and so locked; discard or cancel that first");
}

}  // namespace

Result<> Expense::check(Workspace& workspace, const Expense* before) {
  if (before) TRY(check_not_billed(*before));
  if (!date) date = workspace.today();
  TRY(check_year(date, "date"));
  TRY(check_range(net_cents, "netCents", 1));
  if (receipt_id && (before == nullptr || receipt_id != before->receipt_id)) {
    TRY(Receipt::load(workspace, *receipt_id, "receiptId"));
  }
  return before && before->project_id == project_id ? Result<>() : check_not_archived(workspace, project_id);
}

Result<> Expense::on_delete(Workspace&) const { return check_not_billed(*this); }

}  // namespace portico::projects

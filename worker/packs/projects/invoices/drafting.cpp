#include "worker/packs/projects/invoices/drafting.hpp"

#include <algorithm>
#include <utility>

#include "shared/schema/binary.hpp"
#include "worker/packs/projects/invoices/correction.hpp"
#include "worker/packs/projects/invoices/states.hpp"
#include "worker/packs/projects/records/patch.hpp"

namespace portico::projects {
namespace {

Result<Invoice> save_with(Workspace& workspace, Invoice draft, InvoiceContent content) {
  const bool by_retainer = content.retainer_id || content.period_start;
  if (int{!content.lines.empty()} + int{content.from_project.has_value()} + int{by_retainer} != 1) {
    return fail(Code::invalid, "give exactly one of lines, fromProject, and retainerId with periodStart");
  }
  if (content.from_project) return bill_project(workspace, std::move(draft), *content.from_project);
  if (by_retainer) {
    if (!content.retainer_id) return fail(Code::invalid, "retainerId: is required with periodStart");
    if (!content.period_start) return fail(Code::invalid, "periodStart: is required; list_retainers shows the periods");
    return bill_retainer(workspace, std::move(draft), *content.retainer_id, *content.period_start);
  }
  draft.lines = std::move(content.lines);
  return Entities<Invoice>(workspace).add(std::move(draft));
}

}  // namespace

Result<Invoice> create_invoice(Workspace& workspace, JsonView arguments) {
  TRY(check_known(workspace, arguments));
  auto header = TRY(from_json<Invoice>(other_than(type_of<InvoiceContent>, arguments)));
  auto content = TRY(from_json<InvoiceContent>(other_than(type_of<Invoice>, arguments)));
  auto draft = TRY(save_with(workspace, std::move(header), std::move(content)));
  draft.audit(workspace, "drafted");
  return draft;
}

Result<Invoice> update_invoice(Workspace& workspace, JsonView arguments) {
  if (const auto status = arguments["status"].text(); status == "paid" || status == "partly_paid") {
    return fail(Code::invalid, "status: cannot be set to ", *status, "; a person records the payment in the console");
  }
  if (arguments["lines"].exists()) {
    return fail(Code::invalid,
                "lines: cannot be changed here; discard the draft and create another, or correct an issued invoice");
  }
  const auto status = TRY(from_json<StatusChange>(arguments, {.ignore_unknown = true})).status;
  const Entities<Invoice> invoices(workspace);
  auto invoice = TRY(load_patched<Invoice>(workspace, other_than(type_of<StatusChange>, arguments)));
  if (!status || pack(invoice) != pack(TRY(invoices.load(invoice.id)))) {
    TRY(invoices.save(invoice));
    invoice.audit(workspace, "header changed");
  }
  if (status == ChosenStatus::discarded) {
    TRY(discard(workspace, invoice));
  } else if (status) {
    TRY(mark_sent(workspace, invoice, status == ChosenStatus::sent));
  }
  return invoice;
}

Result<Invoice> SetInvoiceLines::run(Workspace& workspace) const {
  const Entities<Invoice> invoices(workspace);
  auto draft = TRY(invoices.load(id));
  TRY(check_version(expected_version, draft.version));
  const auto old_lines = std::exchange(draft.lines, lines);
  // Hours are shown rounded. A line that keeps them keeps its exact minutes.
  for (InvoiceLine& line : draft.lines) {
    const auto old = std::ranges::find_if(old_lines, [&line](const InvoiceLine& each) {
      return each.minutes && each.quantity == line.quantity && each.unit == line.unit;
    });
    if (old != old_lines.end()) line.minutes = old->minutes;
  }
  // Without VAT the rates show as 0, so a line keeps that of the one with its text, or else of the one in its place.
  for (std::size_t at = 0; at < draft.lines.size() && !draft.charges_vat(); ++at) {
    const auto same = std::ranges::find(old_lines, draft.lines[at].description, &InvoiceLine::description);
    if (same != old_lines.end()) {
      draft.lines[at].vat_rate = same->vat_rate;
    } else if (at < old_lines.size()) {
      draft.lines[at].vat_rate = old_lines[at].vat_rate;
    }
  }
  if (draft.corrects_id) TRY(make_negative(draft.lines));
  TRY(invoices.save(draft));
  draft.audit(workspace, "lines changed");
  return invoices.presented(std::move(draft));
}

}  // namespace portico::projects

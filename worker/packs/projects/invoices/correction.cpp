#include "worker/packs/projects/invoices/correction.hpp"

#include <algorithm>
#include <utility>

#include "shared/schema/binary.hpp"
#include "worker/packs/projects/invoices/sources.hpp"
#include "worker/packs/projects/records/entities.hpp"

namespace portico::projects {
namespace {

bool has_net(const VatShare& share) { return share.net_cents != 0; }

std::vector<InvoiceLine> reversal_of(const Invoice& original) {
  auto lines = original.lines;
  if (original.corrected_cents != 0) {
    lines.clear();
    const auto description = concat(
        original.language == Locale::de ? "Restbetrag der Rechnung " : "Remainder of invoice ", *original.number);
    for (const VatShare& left : original.remainder) {
      if (has_net(left))
        lines.push_back({.description = description, .unit_price_cents = left.net_cents, .vat_rate = left.rate});
    }
  }
  for (InvoiceLine& line : lines) line.reverse();
  return lines;
}

}  // namespace

Result<Invoice> draft_correction(const Invoice& original, std::string reason, std::vector<InvoiceLine> lines) {
  if (original.corrects_id)
    return fail(Code::conflict, "invoiceId: is itself a correction; write a new invoice instead");
  if (!original.number)
    return fail(Code::conflict, "invoiceId: is not issued; a draft is discarded with update_invoice");
  if (!lines.empty()) TRY(make_negative(lines));
  return Invoice{.type = InvoiceType::correction,
                 .project_id = original.project_id,
                 .buyer = original.buyer,
                 .service_period = original.service_period,
                 .currency = original.currency,
                 .tax_mode = original.tax_mode,
                 .language = original.language,
                 .lines = lines.empty() ? reversal_of(original) : std::move(lines),
                 .corrects_id = original.id,
                 .reason = std::move(reason)};
}

Result<> make_negative(std::vector<InvoiceLine>& lines) {
  const auto net = VatShare::at(TRY(price(lines, /*charges_vat=*/false)), 0).net_cents;
  if (net == 0) return fail(Code::invalid, "lines: add up to zero, and so would correct nothing");
  for (InvoiceLine& line : lines) {
    if (net > 0) line.reverse();
  }
  return {};
}

Result<> fit_to_original(Invoice& correction, const Invoice& original) {
  if (original.status == InvoiceStatus::cancelled) {
    return fail(Code::conflict, "the invoice ", *original.number, " is already cancelled");
  }
  if (correction.project_id != original.project_id || correction.currency != original.currency ||
      correction.tax_mode != original.tax_mode || pack(correction.buyer) != pack(original.buyer) ||
      correction.due_date) {
    return fail(Code::conflict,
                "a correction has its original's projectId, buyer, currency and taxMode, and no dueDate");
  }
  TRY(check_order(original.issue_date, correction.issue_date, "issueDate"));
  for (VatShare& share : correction.vat_breakdown) {
    const auto left = VatShare::at(original.remainder, share.rate);
    if (share.net_cents > 0) return fail(Code::invalid, "lines: those at ", share.rate, "% would add to the invoice");
    if (-share.net_cents > left.net_cents) {
      return fail(Code::conflict, "lines: take off ", -share.net_cents, " cents at ", share.rate, "% VAT, but only ",
                  left.net_cents, " are left of ", *original.number);
    }
    share.vat_cents = -share.net_cents == left.net_cents ? -left.vat_cents : std::max(share.vat_cents, -left.vat_cents);
  }
  return {};
}

Result<> apply_correction(Workspace& workspace, const Invoice& correction) {
  const Entities<Invoice> invoices(workspace);
  auto original = TRY(invoices.load(*correction.corrects_id));
  for (VatShare& left : original.remainder) {
    const auto taken = VatShare::at(correction.vat_breakdown, left.rate);
    left.net_cents += taken.net_cents;
    left.vat_cents += taken.vat_cents;
  }
  original.corrected_cents -= correction.gross_cents;
  if (std::ranges::none_of(original.remainder, has_net)) {
    original.status = InvoiceStatus::cancelled;
    TRY(release_sources(workspace, original));
  }
  original.settle();
  if (original.open_cents < 0) {
    workspace.warnings.push_back(concat("a refund of ", -original.open_cents, " cents is owed on ", *original.number));
  }
  return invoices.put(original);
}

}  // namespace portico::projects

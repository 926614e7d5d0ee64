#include "worker/packs/projects/invoices/payment.hpp"

#include "worker/packs/projects/amounts.hpp"
#include "worker/packs/projects/invoices/invoice.hpp"
#include "worker/services/bank.hpp"

namespace portico::projects {
namespace {

// In the proportion of what corrections have left, or of the whole invoice if that is nothing.
std::int64_t vat_in(std::int64_t cents, const Invoice& invoice) {
  std::int64_t vat = 0;
  std::int64_t gross = 0;
  for (const VatShare& share : invoice.status == InvoiceStatus::cancelled ? invoice.vat_breakdown : invoice.remainder) {
    vat += share.vat_cents;
    gross += share.net_cents + share.vat_cents;
  }
  return gross == 0 ? 0 : saturated(divide_rounded(Sum{cents} * vat, gross));
}

// Adds up an invoice's payments. The latest takes the rounding, so that their VAT comes to exactly the invoice's.
Result<> rebalance(Workspace& workspace, Id invoice_id, Id left_out, std::string change) {
  auto invoice = TRY(Entities<Invoice>(workspace).load(invoice_id));
  const Entities<Payment> payments(workspace);
  std::optional<Payment> latest;
  std::int64_t vat = 0;
  invoice.paid_cents = invoice.discount_cents = 0;
  for (const Payment& payment : payments.where({is("invoiceId", invoice_id)})) {
    if (payment.id == left_out) continue;
    if (payment.kind == PaymentKind::discount) {
      invoice.discount_cents += payment.amount_cents;
      continue;
    }
    invoice.paid_cents += payment.amount_cents;
    vat += payment.vat_cents;
    if (!latest) latest = payment;
  }
  if (invoice.paid_cents < 0)
    return fail(Code::conflict, "more would have gone back than was paid on ", *invoice.number);
  if (const auto due = vat_in(invoice.paid_cents, invoice); latest && due != vat) {
    latest->vat_cents += due - vat;
    TRY(payments.put(*latest));
  }
  invoice.settle();
  invoice.audit(workspace, std::move(change));
  return Entities<Invoice>(workspace).put(invoice);
}

}  // namespace

Result<> Payment::after_put(Workspace& workspace, const Payment* before) const {
  return before ? Result<>() : rebalance(workspace, invoice_id, 0, concat(name_of(kind), ' ', id, " recorded"));
}

Result<> Payment::on_delete(Workspace& workspace) const {
  if (bank_transaction_id) Assignments(workspace.store).release(*bank_transaction_id, size_of(amount_cents));
  return rebalance(workspace, invoice_id, id, concat(name_of(kind), ' ', id, " deleted"));
}

}  // namespace portico::projects

#include "worker/packs/projects/invoices/exports.hpp"

#include "worker/packs/projects/files/file.hpp"
#include "worker/packs/projects/invoices/invoice.hpp"
#include "worker/packs/projects/invoices/receipt.hpp"

namespace portico::projects {
namespace {

constexpr std::string_view invoice_header[]{
    "Id",       "Number", "Type",    "Corrects", "Status",   "Issue date", "Service from", "Service to",
    "Due date", "Buyer",  "Country", "VAT id",   "Tax mode", "Currency",   "Net 19%",      "VAT 19%",
    "Net 7%",   "VAT 7%", "Net 0%",  "Net",      "VAT",      "Gross",      "Open"};

void write_invoice(CsvWriter& out, Workspace& workspace, const Invoice& invoice) {
  const auto original = Entities<Invoice>(workspace).get(invoice.corrects_id.value_or(0));
  const auto [from, to] = *invoice.service_period;
  out.number({invoice.id, 0}).text(*invoice.number).text(name_of(invoice.type)).text(original ? *original->number : "");
  out.text(name_of(invoice.status))
      .date(*invoice.issue_date)
      .date(from)
      .date(to.value_or(from))
      .optional_date(invoice.due_date);
  out.text(invoice.buyer.name).text(invoice.buyer.country).text(invoice.buyer.vat_id);
  out.text(name_of(*invoice.tax_mode)).text(invoice.currency);
  for (const auto rate : vat_rates) {
    const auto share = VatShare::at(invoice.vat_breakdown, rate);
    out.number({share.net_cents});
    if (rate != 0) out.number({share.vat_cents});
  }
  out.number({invoice.net_cents})
      .number({invoice.vat_cents})
      .number({invoice.gross_cents})
      .number({invoice.open_cents});
}

constexpr std::string_view payment_header[]{"Id",     "Date",         "Invoice",          "Kind", "Currency",
                                            "Amount", "VAT received", "Bank transaction", "Note"};

void write_payment(CsvWriter& out, Workspace&, const Payment& payment) {
  out.number({payment.id, 0}).date(payment.date).text(payment.invoice_number).text(name_of(payment.kind));
  out.text(payment.currency).number({payment.amount_cents}).number({payment.vat_cents});
  out.optional_number(payment.bank_transaction_id, 0).text(payment.note);
}

constexpr std::string_view receipt_header[]{"Id",  "Date", "Direction", "Vendor",  "Category", "Currency",
                                            "Net", "VAT",  "Gross",     "Paid on", "File id",  "File"};

void write_receipt(CsvWriter& out, Workspace& workspace, const Receipt& receipt) {
  out.number({receipt.id, 0}).date(*receipt.date).text(name_of(receipt.direction)).text(receipt.vendor);
  out.text(receipt.category).text(receipt.currency);
  out.number({receipt.net_cents})
      .number({receipt.vat_cents})
      .number({receipt.gross_cents})
      .optional_date(receipt.paid_at);
  out.number({receipt.file_id, 0})
      .text(Entities<StoredFile>(workspace).get(receipt.file_id).value_or(StoredFile{}).name);
}

}  // namespace

Result<Download> ExportInvoices::run(Workspace& workspace) const {
  return file_of(workspace, {is_issued()}, invoice_header, &write_invoice);
}

Result<Download> ExportPayments::run(Workspace& workspace) const {
  return file_of(workspace, {}, payment_header, &write_payment);
}

Result<Download> ExportReceipts::run(Workspace& workspace) const {
  return file_of(workspace, {is("isDeleted", false)}, receipt_header, &write_receipt);
}

}  // namespace portico::projects

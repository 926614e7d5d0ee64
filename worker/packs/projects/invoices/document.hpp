#pragma once

#include <optional>

#include "worker/packs/projects/areas.hpp"
#include "worker/packs/projects/invoices/invoice.hpp"

// An invoice as its buyer gets it.
namespace portico::projects {

struct InvoiceDocument {
  Id id = 0;
  std::optional<Locale> language;

  static constexpr Field fields[]{
      field<&InvoiceDocument::id>("id", "The invoice. A draft is marked as one.", {.required = true}),
      field<&InvoiceDocument::language>("language", "By default the invoice's own.")};
};

struct PrintInvoice : InvoiceDocument {
  using Base = InvoiceDocument;

  static constexpr About about = invoices_module.reads(
      "download_invoice", Role::manager, "Download an invoice as an HTML page, to print or to save as a PDF on A4.");

  [[nodiscard]] Result<Download> run(Workspace& workspace) const;
};

struct MailInvoice : InvoiceDocument {
  using Base = InvoiceDocument;

  static constexpr About about = invoices_module.reads(
      "download_invoice_mail", Role::manager,
      "Download an unsent email (.eml) to the buyer with the invoice attached, to send from your mail program.");

  [[nodiscard]] Result<Download> run(Workspace& workspace) const;
};

}  // namespace portico::projects

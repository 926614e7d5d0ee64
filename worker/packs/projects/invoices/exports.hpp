#pragma once

#include "worker/packs/projects/areas.hpp"
#include "worker/packs/projects/records/export.hpp"

// For the tax adviser.
namespace portico::projects {

struct ExportInvoices : CsvExport {
  using Base = CsvExport;

  static constexpr About about =
      invoices_module.reads("export_invoices", Role::manager,
                            "Download the issued invoices and corrections as CSV, with each VAT rate's amounts.");

  [[nodiscard]] Result<Download> run(Workspace& workspace) const;
};

struct ExportPayments : CsvExport {
  using Base = CsvExport;

  static constexpr About about = invoices_module.reads("export_payments", Role::manager,
                                                       "Download the payments, discounts, refunds and returns as CSV.");

  [[nodiscard]] Result<Download> run(Workspace& workspace) const;
};

struct ExportReceipts : CsvExport {
  using Base = CsvExport;

  static constexpr About about =
      invoices_module.reads("export_receipts", Role::manager, "Download the receipts' details as CSV.");

  [[nodiscard]] Result<Download> run(Workspace& workspace) const;
};

}  // namespace portico::projects

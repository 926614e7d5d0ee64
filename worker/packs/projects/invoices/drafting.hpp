#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "worker/packs/projects/areas.hpp"
#include "worker/packs/projects/invoices/sources.hpp"

namespace portico::projects {

// What create_invoice takes besides the header: one of three things to bill.
struct InvoiceContent {
  std::vector<InvoiceLine> lines;
  std::optional<ProjectPeriod> from_project;
  std::optional<Id> retainer_id;
  std::optional<Date> period_start;

  static constexpr Field fields[]{
      field<&InvoiceContent::lines>("lines", ""), field<&InvoiceContent::from_project>("fromProject", ""),
      field<&InvoiceContent::retainer_id>("retainerId", ""), field<&InvoiceContent::period_start>("periodStart", "")};
};

enum class ChosenStatus : std::uint8_t { discarded, sent, issued };
constexpr auto choices(ChosenStatus) { return std::array{"discarded"sv, "sent"sv, "issued"sv}; }

// What update_invoice takes besides the header.
struct StatusChange {
  std::optional<ChosenStatus> status;

  static constexpr Field fields[]{field<&StatusChange::status>("status", "")};
};

[[nodiscard]] Result<Invoice> create_invoice(Workspace& workspace, JsonView arguments);
[[nodiscard]] Result<Invoice> update_invoice(Workspace& workspace, JsonView arguments);

struct SetInvoiceLines {
  Id id = 0;
  std::vector<InvoiceLine> lines;
  std::optional<std::int64_t> expected_version;

  static constexpr About about =
      invoices_module.updates("set_invoice_lines", Role::manager,
                              "Replace a draft's lines. The time and expenses that it bills stay reserved for it.");
  static constexpr Field fields[]{
      field<&SetInvoiceLines::id>("id", "The draft.", {.required = true}),
      field<&SetInvoiceLines::lines>("lines", "All of them, in order. Prices are net; vatRate is 19, 7 or 0.",
                                     {.required = true, .min = 1}),
      field<&SetInvoiceLines::expected_version>("expectedVersion",
                                                "Fail if the draft has changed since this version.")};

  [[nodiscard]] Result<Invoice> run(Workspace& workspace) const;
};

}  // namespace portico::projects

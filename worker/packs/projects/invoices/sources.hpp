#pragma once

#include <optional>

#include "worker/packs/projects/invoices/invoice.hpp"

// Time, expenses and retainer periods belong to one invoice at most, from its draft until it is discarded or cancelled.
namespace portico::projects {

struct ProjectPeriod {
  Id project_id = 0;
  std::optional<Date> from;
  std::optional<Date> to;

  static constexpr Field fields[]{field<&ProjectPeriod::project_id>("projectId", "", {.required = true}),
                                  field<&ProjectPeriod::from>("from", ""), field<&ProjectPeriod::to>("to", "")};
};

// Each gives a draft with only a header its lines, saves it, and reserves what it bills.
[[nodiscard]] Result<Invoice> bill_project(Workspace& workspace, Invoice draft, const ProjectPeriod& period);
[[nodiscard]] Result<Invoice> bill_retainer(Workspace& workspace, Invoice draft, Id retainer_id, Date period_start);

[[nodiscard]] Result<> release_sources(Workspace& workspace, const Invoice& invoice);

}  // namespace portico::projects

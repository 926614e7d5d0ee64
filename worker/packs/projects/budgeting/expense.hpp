#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "worker/packs/projects/records/entity.hpp"

namespace portico::projects {

struct Expense : Entity {
  using Base = Entity;
  Id project_id = 0;
  // Today, unless given.
  std::optional<Date> date;
  std::string description;
  std::int64_t net_cents = 0;
  bool billable = true;
  std::optional<Id> receipt_id;
  std::optional<Id> invoice_id;

  static constexpr std::string_view table = "expense";
  static constexpr Field fields[]{
      field<&Expense::project_id>("projectId", "", {.required = true, .filter = true}),
      field<&Expense::date>("date", ""),
      field<&Expense::description>("description", "", {.required = true, .min = 1, .max = 200}),
      field<&Expense::net_cents>("netCents", "", {.required = true}),
      field<&Expense::billable>("billable", "Passed on to the client.", {.filter = true}),
      field<&Expense::receipt_id>("receiptId", ""),
      computed<&Expense::invoice_id>("invoiceId")};
  static constexpr Layout layout{.columns = {"projectId", "date", "netCents", "billable", "invoiceId"},
                                 .dated_by = "date",
                                 .headings = {"description"},
                                 .is_evidence = true};

  [[nodiscard]] Result<> check(Workspace& workspace, const Expense* before);
  [[nodiscard]] Result<> on_delete(Workspace& workspace) const;
};

}  // namespace portico::projects

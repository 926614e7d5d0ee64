#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "shared/locale.hpp"
#include "worker/packs/projects/invoices/lines.hpp"
#include "worker/packs/projects/invoices/payment.hpp"
#include "worker/packs/projects/tasks/project.hpp"

namespace portico::projects {

enum class InvoiceType : std::uint8_t { invoice, correction };
constexpr auto choices(InvoiceType) { return std::array{"invoice"sv, "correction"sv}; }

// From `issued` on it follows from the balance. `overdue` depends on the day, and so is shown but never stored.
enum class InvoiceStatus : std::uint8_t { draft, discarded, issued, sent, partly_paid, overdue, paid, cancelled };
constexpr auto choices(InvoiceStatus) {
  return std::array{"draft"sv,       "discarded"sv, "issued"sv, "sent"sv,
                    "partly_paid"sv, "overdue"sv,   "paid"sv,   "cancelled"sv};
}

enum class TaxMode : std::uint8_t { standard, small_business, reverse_charge };
constexpr auto choices(TaxMode) { return std::array{"standard"sv, "small_business"sv, "reverse_charge"sv}; }

struct Seller : Party {
  using Base = Party;
  std::string tax_number;
  std::string iban;

  static constexpr Field fields[]{computed<&Seller::tax_number>("taxNumber"), computed<&Seller::iban>("iban")};

  [[nodiscard]] static Seller of(const Profile& profile);
};

struct ServicePeriod {
  Date from;
  // Empty for a single day.
  std::optional<Date> to;

  static constexpr Field fields[]{field<&ServicePeriod::from>("from", "", {.required = true}),
                                  field<&ServicePeriod::to>("to", "")};
};

// The given fields are the header. A draft takes what they leave out from its project and the organisation.
struct Invoice : Entity {
  using Base = Entity;
  InvoiceType type = InvoiceType::invoice;
  std::optional<std::string> number;
  InvoiceStatus status = InvoiceStatus::draft;
  std::optional<Id> project_id;
  Seller seller;
  Party buyer;
  std::optional<Date> issue_date;
  std::optional<ServicePeriod> service_period;
  std::optional<Date> due_date;
  std::string currency;
  std::optional<TaxMode> tax_mode;
  std::optional<Locale> language;
  std::string note;
  std::vector<InvoiceLine> lines;
  std::vector<VatShare> vat_breakdown;
  std::int64_t net_cents = 0;
  std::int64_t vat_cents = 0;
  std::int64_t gross_cents = 0;

  std::int64_t corrected_cents = 0;
  std::int64_t paid_cents = 0;
  std::int64_t discount_cents = 0;
  // Negative for a refund that is owed. A correction has none: it counts in its original's.
  std::int64_t open_cents = 0;
  std::optional<Instant> sent_at;
  std::optional<Id> corrects_id;
  std::optional<std::string> reason;
  // What issued corrections have left of each rate.
  std::vector<VatShare> remainder;
  // It bills time, expenses or a retainer, which are reserved for it.
  bool has_sources = false;

  // Not stored.
  std::vector<Payment> payments;
  std::optional<std::vector<Id>> correction_ids;
  std::optional<std::int64_t> pending_minutes;

  static constexpr std::string_view table = "invoice";
  static constexpr Field fields[]{field<&Invoice::type>("type", "", {.access = Access::computed, .filter = true}),
                                  computed<&Invoice::number>("number"),
                                  computed<&Invoice::status>("status"),
                                  field<&Invoice::project_id>("projectId", "", {.filter = true}),
                                  computed<&Invoice::seller>("seller"),
                                  field<&Invoice::buyer>("buyer", "By default the project's client."),
                                  field<&Invoice::issue_date>("issueDate", ""),
                                  field<&Invoice::service_period>("servicePeriod", ""),
                                  field<&Invoice::due_date>("dueDate", ""),
                                  field<&Invoice::currency>("currency", ""),
                                  field<&Invoice::tax_mode>("taxMode", ""),
                                  field<&Invoice::language>("language", ""),
                                  field<&Invoice::note>("note", ""),
                                  computed<&Invoice::lines>("lines"),
                                  computed<&Invoice::vat_breakdown>("vatBreakdown"),
                                  computed<&Invoice::net_cents>("netCents"),
                                  computed<&Invoice::vat_cents>("vatCents"),
                                  computed<&Invoice::gross_cents>("grossCents"),
                                  computed<&Invoice::corrected_cents>("correctedCents"),
                                  computed<&Invoice::paid_cents>("paidCents"),
                                  computed<&Invoice::discount_cents>("discountCents"),
                                  computed<&Invoice::open_cents>("openCents"),
                                  computed<&Invoice::sent_at>("sentAt"),
                                  computed<&Invoice::corrects_id>("correctsId"),
                                  computed<&Invoice::reason>("reason"),
                                  secret<&Invoice::remainder>("remainder"),
                                  secret<&Invoice::has_sources>("hasSources"),
                                  computed<&Invoice::payments>("payments"),
                                  computed<&Invoice::correction_ids>("correctionIds"),
                                  computed<&Invoice::pending_minutes>("pendingApprovalMinutes")};
  static constexpr Layout layout{.columns = {"type", "status", "projectId", "issueDate", "dueDate", "currency",
                                             "netCents", "vatCents", "openCents", "correctsId"},
                                 .dated_by = "issueDate",
                                 .headings = {"number", "buyer"},
                                 .left_out_of_lists = {"seller", "lines", "vatBreakdown", "payments"},
                                 .is_evidence = true};

  // Only a draft passes. Completes the header and works out the amounts.
  [[nodiscard]] Result<> check(Workspace& workspace, const Invoice* before);
  void present(Workspace& workspace, Detail detail);

  [[nodiscard]] Result<> complete_header(Workspace& workspace);
  [[nodiscard]] bool charges_vat() const { return tax_mode == TaxMode::standard; }
  // Derives an issued one's `open_cents` and status.
  void settle();
  // Names it, and what became of it, in the audit trail.
  void audit(const Workspace& workspace, std::string change) const;
};

// All that have a number.
[[nodiscard]] inline Condition is_issued() { return at_least("status", InvoiceStatus::issued); }

}  // namespace portico::projects

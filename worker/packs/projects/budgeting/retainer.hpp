#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "worker/packs/projects/records/entity.hpp"

namespace portico::projects {

enum class RetainerInterval : std::uint8_t { monthly, quarterly };
constexpr auto choices(RetainerInterval) { return std::array{"monthly"sv, "quarterly"sv}; }

struct RetainerTerms {
  // The first day of a period.
  Date start;
  std::int64_t included_minutes = 0;
  std::int64_t fee_cents = 0;
  std::int64_t overage_rate_cents = 0;
  bool rollover = false;

  static constexpr Field fields[]{
      computed<&RetainerTerms::start>("periodStart"), computed<&RetainerTerms::included_minutes>("includedMinutes"),
      computed<&RetainerTerms::fee_cents>("feeCents"), computed<&RetainerTerms::overage_rate_cents>("overageRateCents"),
      computed<&RetainerTerms::rollover>("rollover")};

  friend bool operator==(const RetainerTerms&, const RetainerTerms&) = default;
};

struct RetainerPeriod : RetainerTerms {
  using Base = RetainerTerms;
  Date end;
  // Brought from the period before.
  std::int64_t rollover_minutes = 0;
  // Approved. Only these count for rollover and excess.
  std::int64_t used_minutes = 0;
  std::int64_t pending_minutes = 0;
  std::int64_t remaining_minutes = 0;
  std::int64_t unbilled_excess_minutes = 0;
  // The one with the fee.
  std::optional<Id> invoice_id;
  // Also those with only an excess.
  std::vector<Id> invoice_ids;

  static constexpr Field fields[]{computed<&RetainerPeriod::end>("periodEnd"),
                                  computed<&RetainerPeriod::rollover_minutes>("rolloverMinutes"),
                                  computed<&RetainerPeriod::used_minutes>("usedMinutes"),
                                  computed<&RetainerPeriod::pending_minutes>("pendingApprovalMinutes"),
                                  computed<&RetainerPeriod::remaining_minutes>("remainingMinutes"),
                                  computed<&RetainerPeriod::unbilled_excess_minutes>("unbilledExcessMinutes"),
                                  computed<&RetainerPeriod::invoice_id>("invoiceId"),
                                  secret<&RetainerPeriod::invoice_ids>("invoiceIds")};
};

// A project's retainers follow each other. The given terms are the latest, and `terms` says since when each holds.
struct Retainer : Entity {
  using Base = Entity;
  Id project_id = 0;
  RetainerInterval interval = RetainerInterval::monthly;
  Date start_date;
  std::optional<Date> end_date;
  std::int64_t included_minutes = 0;
  std::int64_t fee_cents = 0;
  std::int64_t overage_rate_cents = 0;
  bool rollover = false;
  std::vector<RetainerTerms> terms;
  // Not stored; see `load_periods`.
  std::vector<RetainerPeriod> periods;

  static constexpr std::string_view table = "retainer";
  static constexpr Field fields[]{
      field<&Retainer::project_id>("projectId", "", {.required = true}),
      field<&Retainer::interval>("interval", ""),
      field<&Retainer::start_date>("startDate", "", {.required = true}),
      field<&Retainer::end_date>("endDate", ""),
      field<&Retainer::included_minutes>("includedMinutes", "", {.required = true}),
      field<&Retainer::fee_cents>("feeCents", "", {.required = true}),
      field<&Retainer::overage_rate_cents>("overageRateCents", "An hour.", {.required = true}),
      field<&Retainer::rollover>("rollover", ""),
      computed<&Retainer::terms>("terms"),
      computed<&Retainer::periods>("periods")};
  static constexpr Layout layout{.columns = {"projectId", "endDate"}};

  // Changes the project's latest retainer, or begins another after its end.
  [[nodiscard]] static Result<Retainer> set(Workspace& workspace, JsonView arguments);
  [[nodiscard]] Result<> check(Workspace& workspace, const Retainer* before);
  void present(Workspace& workspace, Detail detail);

  [[nodiscard]] bool covers(Date day) const { return day >= start_date && day <= end_date.value_or(day); }
  // Leaves the current period, and the latest of those that have something to bill.
  void keep_periods_to_show(Date today);
};

// Gives each its periods from the first to the one after today's, in one pass over the time entries.
void load_periods(Workspace& workspace, std::span<Retainer> retainers);

// What one invoice bills of one period. It goes when the invoice is discarded or cancelled.
struct RetainerCharge : Entity {
  using Base = Entity;
  Id retainer_id = 0;
  Date period_start;
  Id invoice_id = 0;
  bool has_fee = false;
  std::int64_t excess_minutes = 0;

  static constexpr std::string_view table = "retainer_charge";
  static constexpr Field fields[]{
      computed<&RetainerCharge::retainer_id>("retainerId"), computed<&RetainerCharge::period_start>("periodStart"),
      computed<&RetainerCharge::invoice_id>("invoiceId"), computed<&RetainerCharge::has_fee>("hasFee"),
      computed<&RetainerCharge::excess_minutes>("excessMinutes")};
  static constexpr Layout layout{.columns = {"retainerId", "periodStart", "invoiceId", "hasFee", "excessMinutes"},
                                 .is_evidence = true};
};

}  // namespace portico::projects

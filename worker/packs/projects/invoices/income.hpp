#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "worker/packs/projects/areas.hpp"

namespace portico::projects {

enum class IncomeBasis : std::uint8_t { issue_date, payment_date };
constexpr auto choices(IncomeBasis) { return std::array{"issue_date"sv, "payment_date"sv}; }

struct Income {
  // Empty for a total.
  std::optional<std::string> month;
  // Invoices less corrections, or payments less refunds and returns.
  std::int64_t net_cents = 0;
  std::int64_t vat_cents = 0;
  std::int64_t gross_cents = 0;
  std::int64_t discount_cents = 0;
  // Today, on the invoices that were issued then.
  std::int64_t open_cents = 0;
  std::int64_t overdue_cents = 0;
  std::int64_t incoming_net_cents = 0;
  std::int64_t incoming_vat_cents = 0;
  std::int64_t outgoing_net_cents = 0;
  std::int64_t outgoing_vat_cents = 0;

  static constexpr Field fields[]{computed<&Income::month>("month"),
                                  computed<&Income::net_cents>("netCents"),
                                  computed<&Income::vat_cents>("vatCents"),
                                  computed<&Income::gross_cents>("grossCents"),
                                  computed<&Income::discount_cents>("discountCents"),
                                  computed<&Income::open_cents>("openCents"),
                                  computed<&Income::overdue_cents>("overdueCents"),
                                  computed<&Income::incoming_net_cents>("incomingReceiptsNetCents"),
                                  computed<&Income::incoming_vat_cents>("incomingReceiptsVatCents"),
                                  computed<&Income::outgoing_net_cents>("outgoingReceiptsNetCents"),
                                  computed<&Income::outgoing_vat_cents>("outgoingReceiptsVatCents")};
};

// All that is open today, whenever it was issued, by the days since it fell due.
struct Ageing {
  std::int64_t not_due = 0;
  std::int64_t up_to_30 = 0;
  std::int64_t up_to_60 = 0;
  std::int64_t up_to_90 = 0;
  std::int64_t older = 0;
  std::int64_t refunds_owed = 0;

  static constexpr Field fields[]{
      computed<&Ageing::not_due>("notDueCents"),      computed<&Ageing::up_to_30>("days1To30Cents"),
      computed<&Ageing::up_to_60>("days31To60Cents"), computed<&Ageing::up_to_90>("days61To90Cents"),
      computed<&Ageing::older>("over90DaysCents"),    computed<&Ageing::refunds_owed>("refundsOwedCents")};
};

struct CurrencyIncome {
  std::string currency;
  Income total;
  // Those in which anything happened.
  std::vector<Income> months;
  Ageing ageing;

  static constexpr Field fields[]{
      computed<&CurrencyIncome::currency>("currency"), computed<&CurrencyIncome::total>("total"),
      computed<&CurrencyIncome::months>("months"), computed<&CurrencyIncome::ageing>("ageing")};
};

struct IncomeOverview {
  Date from;
  Date to;
  IncomeBasis basis = IncomeBasis::issue_date;
  // The organisation's own comes first.
  std::vector<CurrencyIncome> currencies;

  static constexpr Field fields[]{computed<&IncomeOverview::from>("from"), computed<&IncomeOverview::to>("to"),
                                  computed<&IncomeOverview::basis>("basis"),
                                  computed<&IncomeOverview::currencies>("currencies")};
};

struct GetIncomeOverview {
  std::optional<Date> from;
  std::optional<Date> to;
  IncomeBasis basis = IncomeBasis::issue_date;

  static constexpr About about = invoices_module.reads(
      "get_income_overview", Role::manager,
      "Get revenue, VAT and receipts by month, and how much is unpaid or overdue. By default for this year.");
  static constexpr Field fields[]{field<&GetIncomeOverview::from>("from", ""), field<&GetIncomeOverview::to>("to", ""),
                                  field<&GetIncomeOverview::basis>("basis", "")};

  [[nodiscard]] Result<IncomeOverview> run(Workspace& workspace) const;
};

}  // namespace portico::projects

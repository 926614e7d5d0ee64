#pragma once

#include "worker/packs/banking/ledger/query.hpp"

namespace portico::banking {

struct GivenInvoice {
  std::string number;
  Money gross;
  Date date;
  std::string customer;
  std::string iban;
  std::optional<std::string> currency;
  std::optional<Money> discount_percent;
  std::optional<std::int64_t> discount_days;

  static constexpr Field fields[]{
      field<&GivenInvoice::number>("number", "As printed.", {.required = true, .min = 1, .max = 60}),
      field<&GivenInvoice::gross>("gross", "The total to pay, positive.", {.required = true}),
      field<&GivenInvoice::date>("date", "The invoice date. Payments count from 3 days before.", {.required = true}),
      field<&GivenInvoice::customer>("customer", "The other side's name. Give it if known.", {.max = 200}),
      field<&GivenInvoice::iban>("iban", "The other side's IBAN. Give it if known.", {.max = 60}),
      field<&GivenInvoice::currency>("currency", "By default the accounts' only currency, or else EUR.",
                                     {.min = 1, .max = 20}),
      field<&GivenInvoice::discount_percent>("discountPercent", "For early payment.", {.min = 0, .max = 50}),
      field<&GivenInvoice::discount_days>("discountDays", "How long the discount holds.", {.min = 0, .max = 365})};
};

struct MatchRequest {
  std::vector<GivenInvoice> invoices;
  std::optional<Reference> account;
  std::optional<Instant> end;
  Flow direction = Flow::in;
  std::int64_t offset = 0;
  std::int64_t leftover_offset = 0;

  static constexpr Field fields[]{
      field<&MatchRequest::invoices>("invoices", "With more than 200, keep each customer's invoices in one call.",
                                     {.required = true, .min = 1, .max = 200}),
      field<&MatchRequest::account>("accountId", "Only this account: its id or IBAN."),
      field<&MatchRequest::end>("endDate", "Ignore what was booked after this day."),
      field<&MatchRequest::direction>("direction", "in for invoices that you sent, out for suppliers' bills."),
      field<&MatchRequest::offset>("offset", "How many invoices to skip in the answer.", {.min = 0, .max = 200}),
      field<&MatchRequest::leftover_offset>("leftoverOffset", "How many leftover payments to skip.",
                                            {.min = 0, .max = 1'000'000})};

  [[nodiscard]] Result<RawJson> run(Call& call) const;
};

}  // namespace portico::banking

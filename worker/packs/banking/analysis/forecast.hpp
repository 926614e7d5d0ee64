#pragma once

#include "worker/packs/banking/ledger/query.hpp"

namespace portico::banking {

struct Receivable {
  Money amount;
  Date due_date;
  std::optional<std::string> currency;
  std::string number;

  static constexpr Field fields[]{
      field<&Receivable::amount>("amount", "What is still owed.", {.required = true, .min = 0}),
      field<&Receivable::due_date>("dueDate", "It is expected 7 days later.", {.required = true}),
      field<&Receivable::currency>("currency", "Needed if the accounts have several.", {.min = 1, .max = 20}),
      field<&Receivable::number>("number", "The invoice number, for your own reference.", {.max = 60})};
};

struct PlannedItem {
  Money amount;
  Date date;
  std::optional<std::string> currency;
  std::string label;

  static constexpr Field fields[]{
      field<&PlannedItem::amount>("amount", "Negative for money going out.", {.required = true}),
      field<&PlannedItem::date>("date", "When it will be booked.", {.required = true}),
      field<&PlannedItem::currency>("currency", "Needed if the accounts have several.", {.min = 1, .max = 20}),
      field<&PlannedItem::label>("label", "What it is, for your own reference.", {.max = 200})};
};

struct ForecastRequest {
  std::optional<Reference> account;
  std::optional<Date> start;
  std::vector<Receivable> open_invoices;
  std::vector<PlannedItem> items;
  bool irregular_income = true;
  std::optional<Money> opening_balance;
  std::int64_t offset = 0;

  static constexpr Field fields[]{
      field<&ForecastRequest::account>("accountId", "Only this account: its id or IBAN."),
      field<&ForecastRequest::start>("startDate", "The first day of week 1. By default today."),
      field<&ForecastRequest::open_invoices>("openInvoices", "Invoices that customers have yet to pay."),
      field<&ForecastRequest::items>("items", "Payments that history does not show, such as taxes and open bills."),
      field<&ForecastRequest::irregular_income>(
          "irregularIncome", "Expect the past average of irregular income. Set false if openInvoices stand for it."),
      field<&ForecastRequest::opening_balance>(
          "openingBalance", "The money at hand on startDate, in place of the stored balances. For one currency only."),
      field<&ForecastRequest::offset>("offset", "How many currencies to skip.", {.min = 0, .max = 1000})};

  [[nodiscard]] Result<RawJson> run(Call& call) const;
};

}  // namespace portico::banking

#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "worker/packs/projects/areas.hpp"
#include "worker/packs/projects/invoices/invoice.hpp"
#include "worker/services/bank.hpp"

// Only a person says that an invoice is paid, in the console.
namespace portico::projects {

struct RecordPayment {
  Id invoice_id = 0;
  PaymentKind kind = PaymentKind::payment;
  std::optional<std::int64_t> amount_cents;
  std::optional<Date> date;
  std::optional<Id> bank_transaction_id;
  std::string note;

  static constexpr About about = invoices_module.creates(
      "record_payment", Role::manager, "Record a payment, a granted discount, a refund or a returned payment.");
  static constexpr Field fields[]{
      field<&RecordPayment::invoice_id>("invoiceId", "An issued invoice.", {.required = true}),
      field<&RecordPayment::kind>("kind",
                                  "A refund is money that you pay back; a return is one that the bank took back."),
      field<&RecordPayment::amount_cents>(
          "amountCents", "Without a sign. By default all that is open, owed or paid, within the bank transaction.",
          {.min = 1}),
      field<&RecordPayment::date>("date", "By default the bank transaction's booking date, or today."),
      field<&RecordPayment::bank_transaction_id>("bankTransactionId", "Takes the right transactions:read."),
      field<&RecordPayment::note>("note", "For your own books.", {.max = 300})};

  [[nodiscard]] Result<Invoice> run(Workspace& workspace) const;
};

struct PaymentSuggestion : ClaimMatch {
  using Base = ClaimMatch;
  Id invoice_id = 0;
  std::string number;
  std::string buyer;
  std::int64_t open_cents = 0;

  static constexpr Field fields[]{
      computed<&PaymentSuggestion::invoice_id>("invoiceId"), computed<&PaymentSuggestion::number>("number"),
      computed<&PaymentSuggestion::buyer>("buyer"), computed<&PaymentSuggestion::open_cents>("openCents")};
};

struct SuggestPayments {
  std::optional<Reference> account;
  std::optional<Date> to;

  static constexpr About about = invoices_module.reads("suggest_payments", Role::manager,
                                                       "Find the bank transactions that pay open invoices, to confirm "
                                                       "with record_payment. Takes the right transactions:read.");
  static constexpr Field fields[]{
      field<&SuggestPayments::account>("accountId", "Only this bank account: its id or IBAN."),
      field<&SuggestPayments::to>("to", "Only invoices issued on or before this day.")};

  [[nodiscard]] Result<WholeList<PaymentSuggestion>> run(Workspace& workspace) const;
};

}  // namespace portico::projects

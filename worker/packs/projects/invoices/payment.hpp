#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>

#include "worker/packs/projects/records/entity.hpp"

namespace portico::projects {

// A refund is money that the seller pays back; a return is a payment that the bank has taken back.
enum class PaymentKind : std::uint8_t { payment, discount, refund, returned };
constexpr auto choices(PaymentKind) { return std::array{"payment"sv, "discount"sv, "refund"sv, "return"sv}; }

struct Payment : Entity {
  using Base = Entity;
  Id invoice_id = 0;
  std::string invoice_number;
  PaymentKind kind = PaymentKind::payment;
  Date date;
  // Negative for refunds and returns.
  std::int64_t amount_cents = 0;
  // The part of the amount that is VAT.
  std::int64_t vat_cents = 0;
  std::string currency;
  std::optional<Id> bank_transaction_id;
  std::string note;

  static constexpr std::string_view table = "payment";
  static constexpr Field fields[]{field<&Payment::invoice_id>("invoiceId", "", {.filter = true}),
                                  computed<&Payment::invoice_number>("invoiceNumber"),
                                  field<&Payment::kind>("kind", "", {.filter = true}),
                                  computed<&Payment::date>("date"),
                                  computed<&Payment::amount_cents>("amountCents"),
                                  computed<&Payment::vat_cents>("vatCents"),
                                  computed<&Payment::currency>("currency"),
                                  computed<&Payment::bank_transaction_id>("bankTransactionId"),
                                  computed<&Payment::note>("note")};
  static constexpr Layout layout{.columns = {"invoiceId", "kind", "date", "amountCents", "vatCents", "currency"},
                                 .dated_by = "date",
                                 .headings = {"invoiceNumber"},
                                 .texts = {"note"},
                                 .is_evidence = true};

  // Both keep the invoice's balance in step.
  [[nodiscard]] Result<> after_put(Workspace& workspace, const Payment* before) const;
  [[nodiscard]] Result<> on_delete(Workspace& workspace) const;
};

}  // namespace portico::projects

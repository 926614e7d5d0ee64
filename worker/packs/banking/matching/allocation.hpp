#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "worker/packs/banking/matching/receipts.hpp"

namespace portico::banking {

enum class PaymentStatus : std::uint8_t {
  paid,
  paid_with_discount,
  collective,
  overpaid,
  partial,
  probable,
  unclear,
  open
};
constexpr auto choices(PaymentStatus) {
  return std::array{"paid"sv,    "paid_with_discount"sv, "collective"sv, "overpaid"sv,
                    "partial"sv, "probable"sv,           "unclear"sv,    "open"sv};
}

// What ties a payment to an invoice.
enum class Evidence : std::uint8_t { reference, mistyped_reference, iban, name, amount };
constexpr auto choices(Evidence) {
  return std::array{"reference"sv, "mistyped_reference"sv, "iban"sv, "name"sv, "amount"sv};
}

// Why an invoice is only probable or unclear.
enum class Doubt : std::uint8_t {
  none,
  other_number,
  other_payer,
  equal_amounts,
  no_reference,
  unknown_split,
  maybe_returned
};
constexpr auto choices(Doubt) {
  return std::array{""sv,
                    "other_number"sv,
                    "other_payer"sv,
                    "equal_amounts"sv,
                    "no_reference"sv,
                    "unknown_split"sv,
                    "maybe_returned"sv};
}

struct Share {
  const Receipt* receipt;
  std::int64_t amount;
  Evidence evidence;
};

struct Verdict {
  std::vector<Share> shares;
  std::int64_t allocated = 0;
  bool is_collective = false;
  Doubt doubt = Doubt::none;
  // Payments that may belong to it, and were not allocated to it.
  std::vector<const Receipt*> candidates;
};

// Which money has gone to which bill. All allocation passes through `give`, which cannot exceed a payment.
class Allocation {
 public:
  explicit Allocation(std::span<const Bill> bills) : verdicts_(bills.size()) {}

  void give(Receipt& receipt, const Bill& bill, std::int64_t amount, Evidence evidence, Doubt doubt = Doubt::none);
  void mark_collective(const Bill& bill) { verdicts_[bill.position].is_collective = true; }
  void cast_doubt(const Bill& bill, Doubt doubt) { verdicts_[bill.position].doubt = doubt; }
  void suggest(const Receipt& receipt, const Bill& bill, Doubt doubt);

  [[nodiscard]] const Verdict& operator[](const Bill& bill) const { return verdicts_[bill.position]; }
  [[nodiscard]] bool is_untouched(const Bill& bill) const { return (*this)[bill].shares.empty(); }
  [[nodiscard]] bool took_discount(const Bill& bill) const;
  // Negative if overpaid; 0 within the tolerance.
  [[nodiscard]] std::int64_t outstanding(const Bill& bill) const;
  [[nodiscard]] PaymentStatus status(const Bill& bill) const;

 private:
  std::vector<Verdict> verdicts_;
};

// One bill of those that a payment settles, and the amount that is due on it.
struct Portion {
  const Bill* bill;
  std::int64_t amount;
};

[[nodiscard]] bool can_pay(const Receipt& receipt, const Bill& bill);
// What is left of the payment is the gross, or the gross less a discount that still holds.
[[nodiscard]] bool settles(const Receipt& receipt, const Bill& bill);
// All of these bills, or else the only choice of them, that add up to what is left of the payment. May be empty.
[[nodiscard]] std::vector<Portion> split(const Receipt& receipt, std::span<const Bill* const> bills);

}  // namespace portico::banking

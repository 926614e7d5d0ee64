#pragma once

#include "worker/packs/banking/matching/link.hpp"

namespace portico::banking {

// Weighs what speaks for and against giving a payment to a bill, as the allocation stands.
class Assessor {
 public:
  Assessor(const Receipts& receipts, const Allocation& allocation) : receipts_(receipts), allocation_(allocation) {}

  [[nodiscard]] Link link(const Receipt& receipt, const Bill& bill) const {
    return Link::between(receipt, bill, receipts_, allocation_);
  }
  [[nodiscard]] Evidence evidence(const Receipt& receipt, const Bill& bill) const;
  // Why it is only a guess that the payment is for the first of these.
  [[nodiscard]] Doubt doubt(const Receipt& receipt, const Bills& bills) const;

  // The payment may be for a like invoice outside the list, or another payment has the better claim to this bill.
  [[nodiscard]] bool needs_exact_reference(const Receipt& receipt, const Bill& bill) const;
  // The text is nearer to another bill of the payer than to any of these, or as near to one whose payment is in doubt.
  [[nodiscard]] bool points_elsewhere(const Receipt& receipt, const Bills& bills) const;
  // It would close the bill that it names without being what is owed, and there is reason to think of a slip.
  [[nodiscard]] bool is_odd_amount(const Receipt& receipt, const Bill& bill) const;

 private:
  const Receipts& receipts_;
  const Allocation& allocation_;
};

}  // namespace portico::banking

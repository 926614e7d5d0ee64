#pragma once

#include <cstdint>
#include <vector>

#include "worker/packs/banking/matching/allocation.hpp"

namespace portico::banking {

using Bills = std::vector<const Bill*>;

// The bills whose number it has and whose customer it may be from. A short number may be a date or a customer number;
// it takes the customer as proof, or else the amount.
[[nodiscard]] Bills cited(const Receipt& receipt, bool needs_proof = false);
[[nodiscard]] Bills cited_by_anyone(const Receipt& receipt);
// Those of the bills whose amount it has.
[[nodiscard]] Bills settled_by(const Receipt& receipt, Bills bills);

// What a payment's text says about one bill.
struct Link {
  enum Kind : std::uint8_t {
    named,
    // Nearly its number, and no other invoice can be meant.
    mistyped,
    // Nearly its number, but it may well be another invoice's.
    doubtful,
    // No invoice number at all.
    silent,
    // Another invoice's number.
    elsewhere,
  };
  Kind kind;
  int edits = 0;

  [[nodiscard]] static Link between(const Receipt& receipt, const Bill& bill, const Receipts& receipts,
                                    const Allocation& allocation);
};

// The list evidently has the settled invoices of this customer too, so an unlisted number is hardly theirs. That takes
// more evidence for an amount that they pay again and again.
[[nodiscard]] bool list_covers_payer(const Receipt& receipt);

// The customer pays invoices that are not in the list, and not just by a rare slip.
[[nodiscard]] bool may_pay_unlisted(const Receipt& receipt);

// The customer may have paid this amount for something that is not in the list. So only an exact reference
// shows that the payment is for this bill.
[[nodiscard]] bool has_unlisted_twin(const Receipt& receipt, const Bill& bill, const Receipts& receipts);

// How far before an invoice an equal payment is looked for.
inline constexpr std::chrono::days twin_days{62};

}  // namespace portico::banking

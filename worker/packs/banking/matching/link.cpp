#include "worker/packs/banking/matching/link.hpp"

#include <algorithm>

#include "worker/packs/banking/analysis/sum.hpp"

namespace portico::banking {
namespace {

bool cannot_be_meant(const Mention& mention, const Receipt& receipt, const Receipts& receipts,
                     const Allocation& allocation) {
  if (!mention.bill) {
    return receipts.is_paid_by_another(mention.number, *receipt.payer) || list_covers_payer(receipt) ||
           receipts.references().is_issued_after(mention.number, receipt.date);
  }
  const Bill& named = *mention.bill;
  if (!can_pay(receipt, named) || receipt.payer->agreement(named) == Agreement::differs) return true;
  // With the same amount, it may have been paid twice.
  return allocation.outstanding(named) <= 0 && !settles(receipt, named);
}

Bills mentioned(const Receipt& receipt, auto counts) {
  Bills bills;
  for (const Mention& mention : receipt.mentions) {
    const Bill* bill = mention.bill;
    if (bill && can_pay(receipt, *bill) && counts(mention) && !std::ranges::contains(bills, bill))
      bills.push_back(bill);
  }
  return bills;
}

}  // namespace

Bills cited(const Receipt& receipt, bool needs_proof) {
  return mentioned(receipt, [&](const Mention& mention) {
    const bool stands_alone = mention.distinctive || (!needs_proof && mention.length > 2);
    return receipt.payer->agreement(*mention.bill) >= (stands_alone ? Agreement::unknown : Agreement::name);
  });
}

Bills cited_by_anyone(const Receipt& receipt) {
  return mentioned(receipt, [](const Mention& mention) { return mention.distinctive; });
}

Bills settled_by(const Receipt& receipt, Bills bills) {
  std::erase_if(bills, [&](const Bill* bill) { return !settles(receipt, *bill); });
  return bills;
}

Link Link::between(const Receipt& receipt, const Bill& bill, const Receipts& receipts, const Allocation& allocation) {
  if (receipt.names(bill)) return {named};
  bool is_slip = false;
  for (const Mention& mention : receipt.mentions) {
    if (!is_slip_of(mention.number, bill.number)) continue;
    if (cannot_be_meant(mention, receipt, receipts, allocation)) return {mistyped, 1};
    is_slip = true;
  }
  const auto found = receipts.resemblance(receipt, bill);
  if (found.edits) return {mistyped, *found.edits};
  if (is_slip || found.has_rival) return {doubtful, 1};
  const auto counts = [&](const Mention& mention) {
    return mention.distinctive || receipt.payer->agreement(*mention.bill) >= Agreement::name;
  };
  return {std::ranges::any_of(receipt.mentions, counts) ? elsewhere : silent};
}

bool list_covers_payer(const Receipt& receipt) {
  const Payer& payer = *receipt.payer;
  const auto is_as_much = [&](const Receipt* other) { return other->amount == receipt.amount; };
  const int needed = std::ranges::count_if(payer.receipts, is_as_much) == 1 ? 3 : 8;
  return payer.listed_payments >= needed * (payer.unlisted_payments + 1);
}

bool may_pay_unlisted(const Receipt& receipt) {
  return receipt.payer->unlisted_payments > 0 && !list_covers_payer(receipt);
}

bool has_unlisted_twin(const Receipt& receipt, const Bill& bill, const Receipts& receipts) {
  const auto equal = receipts.between(receipt.amount, receipt.amount);
  // Whoever has unlisted invoices may have one at a price that is paid often.
  const auto is_as_much = [&](const Bill* other) { return other->gross == bill.gross; };
  if (may_pay_unlisted(receipt) && equal.size() > 2) return true;
  // Nor is the total of several bills any proof of which they are.
  if (receipt.left > bill.gross + bill.tolerance && may_pay_unlisted(receipt) &&
      std::ranges::count_if(receipt.payer->bills, is_as_much) > 1)
    return true;
  return std::ranges::any_of(equal, [&](const Receipt* other) {
    if (other == &receipt || other->payer != receipt.payer) return false;
    const bool is_unclaimed = other->left > 0 && size_of((other->date - bill.date).count()) <= twin_days.count();
    return other->is_for_unlisted || (is_unclaimed && other->date < bill.earliest_payment());
  });
}

}  // namespace portico::banking

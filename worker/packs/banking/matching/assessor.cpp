#include "worker/packs/banking/matching/assessor.hpp"

#include <algorithm>
#include <limits>
#include <ranges>

namespace portico::banking {

Evidence Assessor::evidence(const Receipt& receipt, const Bill& bill) const {
  const auto kind = link(receipt, bill).kind;
  if (kind <= Link::mistyped) return kind == Link::named ? Evidence::reference : Evidence::mistyped_reference;
  const auto agreement = receipt.payer->agreement(bill);
  if (agreement == Agreement::iban) return Evidence::iban;
  return agreement == Agreement::name ? Evidence::name : Evidence::amount;
}

Doubt Assessor::doubt(const Receipt& receipt, const Bills& bills) const {
  const Bill& bill = *bills.front();
  if (receipt.payer->agreement(bill) == Agreement::differs) return Doubt::other_payer;
  if (bills.size() > 1 || has_unlisted_twin(receipt, bill, receipts_)) return Doubt::equal_amounts;
  return link(receipt, bill).kind == Link::silent ? Doubt::no_reference : Doubt::other_number;
}

bool Assessor::needs_exact_reference(const Receipt& receipt, const Bill& bill) const {
  const auto is_part_payment = [&](const Receipt* other) {
    return other->names(bill) && can_pay(*other, bill) && other->left < bill.gross;
  };
  return has_unlisted_twin(receipt, bill, receipts_) || std::ranges::any_of(receipt.payer->receipts, is_part_payment);
}

bool Assessor::points_elsewhere(const Receipt& receipt, const Bills& bills) const {
  constexpr int unrelated = std::numeric_limits<int>::max();
  const auto distance = [&](const Bill* bill) {
    const Link found = link(receipt, *bill);
    return found.kind <= Link::mistyped ? found.edits : unrelated;
  };
  const int least = std::ranges::min(bills | std::views::transform(distance));
  return std::ranges::any_of(receipt.payer->bills, [&](const Bill* other) {
    if (!can_pay(receipt, *other) || receipt.left > other->gross + other->tolerance) return false;
    const bool may_be_unpaid = allocation_[*other].doubt == Doubt::maybe_returned && settles(receipt, *other);
    return may_be_unpaid ? distance(other) <= least : distance(other) < least;
  });
}

bool Assessor::is_odd_amount(const Receipt& receipt, const Bill& bill) const {
  const auto owed = allocation_.outstanding(bill);
  const auto discount = bill.gross - bill.discounted_on(receipt.date).value_or(bill.gross);
  const auto excess = receipt.left - owed;
  const bool is_discounted = excess < -bill.tolerance && excess > bill.tolerance - discount;
  if (owed <= 0 || (excess <= bill.tolerance && !is_discounted)) return false;
  if (!allocation_.is_untouched(bill) || excess > owed) return true;
  const auto could_be_meant = [&](const Bill* other) {
    if (!is_slip_of(bill.number, other->number) || allocation_.outstanding(*other) <= 0) return false;
    const auto completes_it = [&](const Receipt* part) {
      return part->names(*other) && part->amount == other->gross - receipt.left;
    };
    return excess > owed / 2 || settles(receipt, *other) || std::ranges::any_of(receipt.payer->receipts, completes_it);
  };
  return std::ranges::any_of(receipt.payer->bills, could_be_meant) ||
         (excess > owed / 10 && receipt.payer->unlisted_payments > 0);
}

}  // namespace portico::banking

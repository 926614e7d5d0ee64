#include "worker/packs/banking/matching/allocation.hpp"

#include <algorithm>

#include "worker/packs/banking/analysis/sum.hpp"

namespace portico::banking {
namespace {

constexpr std::size_t most_candidates = 5;
// Each bill is left out, paid in full or discounted, so the search grows as 3^n; so does the chance of an accident.
constexpr std::size_t most_bills_to_choose_from = 8;

// Finds the choices of bills that add up to a payment.
class SplitSearch {
 public:
  SplitSearch(const Receipt& receipt, std::span<const Bill* const> bills) : receipt_(receipt), bills_(bills) {
    search(0, receipt.left);
  }

  [[nodiscard]] std::vector<Portion> take() {
    if (is_ambiguous_ && best_.size() < bills_.size()) best_.clear();
    return std::move(best_);
  }

 private:
  void search(std::size_t next, std::int64_t rest) {
    const auto tolerance = bills_.front()->tolerance;
    if (rest < -tolerance) return;
    if (next == bills_.size()) {
      if (rest > tolerance || chosen_.empty()) return;
      is_ambiguous_ |= !best_.empty() && !std::ranges::equal(best_, chosen_, {}, &Portion::bill, &Portion::bill);
      if (chosen_.size() > best_.size()) best_ = chosen_;
      return;
    }
    const Bill* bill = bills_[next];
    for (const auto due : {std::optional(bill->gross), bill->discounted_on(receipt_.date)}) {
      if (!due) continue;
      chosen_.push_back({bill, *due});
      search(next + 1, rest - *due);
      chosen_.pop_back();
    }
    search(next + 1, rest);
  }

  const Receipt& receipt_;
  std::span<const Bill* const> bills_;
  std::vector<Portion> chosen_;
  std::vector<Portion> best_;
  bool is_ambiguous_ = false;
};

}  // namespace

void Allocation::give(Receipt& receipt, const Bill& bill, std::int64_t amount, Evidence evidence, Doubt doubt) {
  amount = std::min(amount, receipt.left);
  Verdict& verdict = verdicts_[bill.position];
  std::int64_t allocated = 0;
  if (amount <= 0 || __builtin_add_overflow(verdict.allocated, amount, &allocated)) return;
  if (verdict.shares.empty()) verdict.doubt = Doubt::none;
  if (receipt.may_be_returned) doubt = Doubt::maybe_returned;
  if (doubt != Doubt::none) verdict.doubt = doubt;
  receipt.left -= amount;
  verdict.allocated = allocated;
  verdict.shares.push_back({&receipt, amount, evidence});
}

void Allocation::suggest(const Receipt& receipt, const Bill& bill, Doubt doubt) {
  Verdict& verdict = verdicts_[bill.position];
  if (verdict.shares.empty()) verdict.doubt = doubt;
  if (verdict.candidates.size() < most_candidates && !std::ranges::contains(verdict.candidates, &receipt))
    verdict.candidates.push_back(&receipt);
}

bool Allocation::took_discount(const Bill& bill) const {
  const Verdict& verdict = (*this)[bill];
  const auto in_time = [&](const Share& share) { return share.receipt->date <= bill.discount_until; };
  return bill.discounted && !verdict.shares.empty() && verdict.allocated < bill.gross - bill.tolerance &&
         verdict.allocated >= *bill.discounted - bill.tolerance && std::ranges::all_of(verdict.shares, in_time);
}

std::int64_t Allocation::outstanding(const Bill& bill) const {
  if (is_untouched(bill)) return bill.gross;
  const auto rest = bill.gross - (*this)[bill].allocated;
  return took_discount(bill) || size_of(rest) <= bill.tolerance ? 0 : rest;
}

PaymentStatus Allocation::status(const Bill& bill) const {
  const Verdict& verdict = (*this)[bill];
  if (verdict.shares.empty()) return verdict.candidates.empty() ? PaymentStatus::open : PaymentStatus::unclear;
  if (verdict.doubt != Doubt::none) return PaymentStatus::probable;
  if (const auto rest = outstanding(bill); rest != 0)
    return rest > 0 ? PaymentStatus::partial : PaymentStatus::overpaid;
  if (verdict.is_collective) return PaymentStatus::collective;
  return took_discount(bill) ? PaymentStatus::paid_with_discount : PaymentStatus::paid;
}

bool can_pay(const Receipt& receipt, const Bill& bill) {
  return receipt.left > 0 && receipt.currency == bill.currency && receipt.date >= bill.earliest_payment();
}

bool settles(const Receipt& receipt, const Bill& bill) {
  const auto is_near = [&](std::int64_t due) { return size_of(receipt.left - due) <= bill.tolerance; };
  return (is_near(bill.gross) || is_near(bill.discounted_on(receipt.date).value_or(bill.gross))) &&
         can_pay(receipt, bill);
}

std::vector<Portion> split(const Receipt& receipt, std::span<const Bill* const> bills) {
  if (bills.empty()) return {};
  if (bills.size() <= most_bills_to_choose_from) return SplitSearch(receipt, bills).take();
  for (const bool discounted : {false, true}) {
    std::vector<Portion> all;
    Sum rest = receipt.left;
    for (const Bill* bill : bills) {
      all.push_back({bill, discounted ? bill->discounted_on(receipt.date).value_or(bill->gross) : bill->gross});
      rest -= all.back().amount;
    }
    if (size_of(rest) <= bills.front()->tolerance) return all;
  }
  return {};
}

}  // namespace portico::banking

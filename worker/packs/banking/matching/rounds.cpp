#include "worker/packs/banking/matching/rounds.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "worker/packs/banking/analysis/sum.hpp"
#include "worker/packs/banking/matching/assessor.hpp"

namespace portico::banking {
namespace {

// Comparing a text with every bill of a customer with more takes a reason.
constexpr std::size_t many_bills = 20;

class Rounds {
 public:
  Rounds(std::span<const Bill> bills, Receipts& receipts) : bills_(bills), receipts_(receipts), allocation_(bills) {
    choose_candidates();
  }

  Allocation run(Flow flow) {
    each(&Rounds::by_reference);
    by_instalments();
    each(&Rounds::by_mistyped_reference);
    // Anyone may pay a customer's bill, but paying someone else does not pay a supplier.
    if (flow == Flow::in) each(&Rounds::by_third_party);
    each(&Rounds::by_iban);
    // What those have settled leaves fewer bills and payments to be confused with.
    each(&Rounds::by_mistyped_reference);
    waiting_.clear();
    each(&Rounds::by_iban);
    each(&Rounds::by_doubtful_reference);
    each(&Rounds::by_reference_at_other_amount);
    each(&Rounds::as_part_payment);
    // A first instalment without a number is recognised only once the later ones are.
    each(&Rounds::as_part_payment);
    each(&Rounds::by_guess);
    return std::move(allocation_);
  }

 private:
  // Most payments share no payer, number or amount with any bill, and no round has a use for them.
  void choose_candidates() {
    std::vector<std::int64_t> dues;
    for (const Bill& bill : bills_) dues.append_range(std::array{bill.gross, bill.discounted.value_or(bill.gross)});
    std::ranges::sort(dues);
    const auto tolerance = std::ranges::max_element(bills_, {}, &Bill::tolerance)->tolerance;
    for (Receipt& receipt : receipts_.all()) {
      if (receipt.date < bills_.front().earliest_payment()) continue;
      const auto due = std::ranges::lower_bound(dues, receipt.left - tolerance);
      if (!receipt.payer->bills.empty() || std::ranges::any_of(receipt.mentions, &Mention::bill) ||
          (due != dues.end() && *due - tolerance <= receipt.left))
        candidates_.push_back(&receipt);
    }
  }

  void each(void (Rounds::*round)(Receipt&)) {
    for (Receipt* receipt : candidates_) {
      if (receipt->left > 0) (this->*round)(*receipt);
    }
  }

  // The number and the amount agree, and the payer does not speak against it.
  void by_reference(Receipt& receipt) { settle(receipt, split(receipt, untouched(receipt, cited(receipt)))); }

  // Several payments name one bill and add up to it.
  void by_instalments() {
    std::map<const Bill*, std::vector<Receipt*>> instalments;
    for (Receipt& receipt : receipts_.all()) {
      const auto bills = cited(receipt);
      if (bills.size() == 1 && allocation_.is_untouched(*bills[0])) instalments[bills[0]].push_back(&receipt);
    }
    for (const auto& [bill, parts] : instalments) {
      Sum rest = bill->gross;
      for (const Receipt* part : parts) rest -= part->left;
      if (size_of(rest) > bill->tolerance) continue;
      for (Receipt* part : parts) allocation_.give(*part, *bill, part->left, Evidence::reference);
    }
  }

  // The customer and the amount agree, and the number nearly does.
  void by_mistyped_reference(Receipt& receipt) {
    const auto own = untouched(receipt, receipt.payer->bills);
    if (own.size() > many_bills && cited(receipt).empty() && settled_by(receipt, own).empty()) return;
    for (int edits = 0; edits <= 2; ++edits) {
      const auto portions = split(receipt, linked(receipt, own, [edits](Link link) {
                                    return link.kind <= Link::mistyped && link.edits <= edits;
                                  }));
      if (portions.empty()) continue;
      const auto is_unsafe = [&](const Portion& portion) {
        const Bill& bill = *portion.bill;
        return assess_.link(receipt, bill).edits > 0 &&
               (assess_.needs_exact_reference(receipt, bill) ||
                (portions.size() == 1 && assess_.points_elsewhere(receipt, {&bill})));
      };
      if (std::ranges::none_of(portions, is_unsafe)) settle(receipt, portions);
      return;
    }
  }

  // Someone else pays under the number. It may be their own invoice, mistyped, if they have some or others pay that
  // price too.
  void by_third_party(Receipt& receipt) {
    if (receipt.payer->unlisted_payments > 0) return;
    const auto portions = split(receipt, untouched(receipt, cited_by_anyone(receipt)));
    if (portions.empty()) return;
    const Bill& first = *portions.front().bill;
    const auto is_anothers_bill = [&](const Bill& bill) {
      return settles(receipt, bill) && (bill.iban != first.iban || bill.customer.words != first.customer.words);
    };
    const auto is_anothers_payment = [&](const Receipt* other) {
      return !other->names(first) && other->payer->agreement(first) < Agreement::name;
    };
    if (std::ranges::none_of(bills_, is_anothers_bill) &&
        std::ranges::none_of(receipts_.between(receipt.amount, receipt.amount), is_anothers_payment))
      settle(receipt, portions);
  }

  // IBAN and amount agree. Bills of one amount are settled once there are as many payments as bills.
  void by_iban(Receipt& receipt) {
    const auto own = linked(receipt, untouched(receipt, settled_by(receipt, receipt.payer->bills)),
                            [](Link link) { return link.kind == Link::mistyped || link.kind == Link::silent; });
    const auto is_unsafe = [&](const Bill* bill) {
      return receipt.payer->agreement(*bill) != Agreement::iban || assess_.needs_exact_reference(receipt, *bill);
    };
    if (own.empty() || std::ranges::any_of(own, is_unsafe) || assess_.points_elsewhere(receipt, own)) return;
    auto& waiting = waiting_[{receipt.payer->iban, receipt.left}];
    waiting.emplace_back(&receipt, own);
    // A payment that may be for some other bill does not count towards these.
    std::vector<Receipt*> payments;
    for (const auto& [payment, bills] : waiting) {
      if (payment->left > 0 && std::ranges::includes(own, bills) && std::ranges::contains(bills, own[payments.size()]))
        payments.push_back(payment);
      if (payments.size() < own.size()) continue;
      for (std::size_t i = 0; i < own.size(); ++i) settle(*payments[i], {{own[i], payments[i]->left}});
      return waiting.clear();
    }
  }

  // The amount is another bill's than the one named. That is a slip only if it cannot be a part payment.
  void by_doubtful_reference(Receipt& receipt) {
    const auto has_room = [&](const Bill* bill) { return receipt.left < allocation_.outstanding(*bill); };
    if (receipt.mentions.empty() || std::ranges::any_of(cited(receipt), has_room)) return;
    auto bills = linked(receipt, all_settled_by(receipt), [](Link link) { return link.kind <= Link::doubtful; });
    std::erase_if(bills, [&](const Bill* bill) { return receipt.payer->agreement(*bill) == Agreement::differs; });
    if (bills.size() == 1) guess(receipt, bills, Doubt::other_number);
  }

  // The number is right, and the amount is too little, too much, or for more than the list holds.
  void by_reference_at_other_amount(Receipt& receipt) {
    auto bills = cited(receipt, /*needs_proof=*/true);
    const bool is_alone = bills.size() == 1 && !receipt.names_unlisted();
    if (is_alone) {
      const auto doubt = assess_.is_odd_amount(receipt, *bills[0]) ? Doubt::other_number : Doubt::none;
      return allocation_.give(receipt, *bills[0], receipt.left, Evidence::reference, doubt);
    }
    std::erase_if(bills, [&](const Bill* bill) { return allocation_.outstanding(*bill) <= 0; });
    Sum due = 0;
    for (const Bill* bill : bills) due += allocation_.outstanding(*bill);
    if (bills.empty()) return;
    const Sum excess = receipt.left - due;
    const auto tolerance = bills.front()->tolerance;
    // Money that is left over may mean that one of the numbers is wrong.
    const auto doubt = excess > tolerance || receipt.names_unlisted() ? Doubt::unknown_split : Doubt::none;
    for (const Bill* bill : bills) {
      if (excess >= -tolerance) {
        allocation_.give(receipt, *bill, allocation_.outstanding(*bill), Evidence::reference, doubt);
        allocation_.mark_collective(*bill);
      } else {
        allocation_.suggest(receipt, *bill, Doubt::unknown_split);
      }
    }
  }

  // Less than the gross: under a mistyped number, from a third party, or exactly what was still owed.
  void as_part_payment(Receipt& receipt) {
    Bills bills = receipt.payer->bills.empty() ? cited_by_anyone(receipt) : receipt.payer->bills;
    std::erase_if(bills, [&](const Bill* bill) {
      const auto owed = allocation_.outstanding(*bill);
      if (!can_pay(receipt, *bill) || owed <= 0 || receipt.left > owed + bill->tolerance || settles(receipt, *bill))
        return true;
      const Link link = assess_.link(receipt, *bill);
      if (link.kind <= Link::mistyped) return link.edits > 1 || receipt.mentions.size() > 1;
      return link.kind == Link::elsewhere || receipt.payer->agreement(*bill) < Agreement::name ||
             receipt.left < owed - bill->tolerance;
    });
    const auto is_more = [&](const Bill* bill) {
      return allocation_.outstanding(*bill) > receipt.left + bill->tolerance;
    };
    const bool is_exact = !std::ranges::all_of(bills, is_more);
    if (is_exact) std::erase_if(bills, is_more);
    if (bills.size() != 1 || !untouched(receipt, settled_by(receipt, receipt.payer->bills)).empty()) return;
    const Bill& bill = *bills[0];
    const auto evidence = assess_.evidence(receipt, bill);
    const bool is_proof =
        evidence <= Evidence::mistyped_reference ||
        (evidence == Evidence::iban && !may_pay_unlisted(receipt) && !assess_.points_elsewhere(receipt, bills));
    // Whoever pays a rest has worked it out to the cent.
    const bool is_near_miss = is_exact && receipt.left != allocation_.outstanding(bill);
    allocation_.give(receipt, bill, receipt.left, evidence, is_proof ? Doubt::none : Doubt::no_reference);
    // Any amount may fall within the discount by chance.
    if ((is_near_miss && is_proof) || (!is_exact && allocation_.took_discount(bill)))
      allocation_.cast_doubt(bill, receipt.names(bill) ? Doubt::other_payer : Doubt::other_number);
  }

  // All that a person should look at.
  void by_guess(Receipt& receipt) {
    const bool is_only_one = receipts_.between(receipt.amount, receipt.amount).size() == 1;
    Bills own;
    Bills others;
    for (const Bill* bill : all_settled_by(receipt)) {
      const auto agreement = receipt.payer->agreement(*bill);
      const Link link = assess_.link(receipt, *bill);
      if (agreement >= Agreement::name && link.kind != Link::elsewhere) own.push_back(bill);
      if ((link.kind <= Link::mistyped && link.edits <= (agreement == Agreement::unknown ? 1 : 0)) ||
          (agreement == Agreement::unknown && link.kind == Link::silent && is_only_one))
        others.push_back(bill);
    }
    if (const auto& bills = own.empty() ? others : own; !bills.empty())
      return guess(receipt, bills, assess_.doubt(receipt, bills));

    // Several bills in one sum, without their numbers; or one, rounded up.
    auto open = untouched(receipt, receipt.payer->bills);
    if (const auto portions = split(receipt, open); portions.size() > 1 && !receipt.names_unlisted())
      return settle(receipt, portions, Doubt::no_reference);
    std::erase_if(open, [&](const Bill* bill) {
      return receipt.left < bill->gross || receipt.left > bill->gross + bill->gross / 10 ||
             assess_.link(receipt, *bill).kind != Link::mistyped;
    });
    if (!open.empty()) {
      const int edits = assess_.link(receipt, *open[0]).edits;
      const auto near = linked(receipt, receipt.payer->bills, [](Link link) { return link.kind <= Link::mistyped; });
      const auto has_room = [&](const Bill* bill) { return allocation_.outstanding(*bill) >= receipt.left; };
      const bool is_sure = open.size() == 1 && edits <= (list_covers_payer(receipt) ? 1 : 0) &&
                           std::ranges::none_of(near, has_room) && !assess_.points_elsewhere(receipt, open);
      return guess(receipt, open, is_sure ? Doubt::none : Doubt::other_number);
    }
    for (const Bill* bill : cited_by_anyone(receipt)) {
      if (receipt.payer->agreement(*bill) == Agreement::differs && allocation_.outstanding(*bill) > 0)
        allocation_.suggest(receipt, *bill, Doubt::other_payer);
    }
  }

  // The oldest bill gets the payment, and the others are told of it.
  void guess(Receipt& receipt, const Bills& bills, Doubt doubt) {
    for (const Bill* bill : std::span(bills).subspan(1)) allocation_.suggest(receipt, *bill, doubt);
    settle(receipt, {{bills.front(), receipt.left}}, doubt);
  }

  void settle(Receipt& receipt, const std::vector<Portion>& portions, Doubt doubt = Doubt::none) {
    for (const Portion& portion : portions) {
      // The last one takes the odd cent.
      const auto amount = &portion == &portions.back() ? receipt.left : portion.amount;
      allocation_.give(receipt, *portion.bill, amount, assess_.evidence(receipt, *portion.bill), doubt);
      if (portions.size() > 1) allocation_.mark_collective(*portion.bill);
    }
  }

  [[nodiscard]] Bills untouched(const Receipt& receipt, Bills bills) const {
    std::erase_if(bills,
                  [&](const Bill* bill) { return !can_pay(receipt, *bill) || !allocation_.is_untouched(*bill); });
    return bills;
  }
  [[nodiscard]] Bills all_settled_by(const Receipt& receipt) const {
    Bills bills;
    for (const Bill& bill : bills_) {
      if (receipt.left <= bill.gross + bill.tolerance && settles(receipt, bill) && allocation_.is_untouched(bill))
        bills.push_back(&bill);
    }
    return bills;
  }
  [[nodiscard]] Bills linked(const Receipt& receipt, Bills bills, auto counts) const {
    std::erase_if(bills, [&](const Bill* bill) { return !counts(assess_.link(receipt, *bill)); });
    return bills;
  }

  std::span<const Bill> bills_;
  Receipts& receipts_;
  // By date.
  std::vector<Receipt*> candidates_;
  Allocation allocation_;
  Assessor assess_{receipts_, allocation_};
  // By IBAN and amount: payments that fit more than one bill.
  std::map<std::pair<std::string_view, std::int64_t>, std::vector<std::pair<Receipt*, Bills>>> waiting_;
};

}  // namespace

Allocation allocate(std::span<const Bill> bills, Receipts& receipts, Flow flow) {
  return Rounds(bills, receipts).run(flow);
}

}  // namespace portico::banking

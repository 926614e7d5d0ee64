#include "worker/packs/banking/matching/receipts.hpp"

#include <algorithm>
#include <array>
#include <functional>

#include "worker/packs/banking/analysis/sum.hpp"

namespace portico::banking {
namespace {

// Each takes about 200 bytes, beside a full cache.
constexpr std::size_t most_payments = 150'000;
// Banks add their fee to a returned direct debit.
constexpr Money most_return_fee{25, 0};
// How long after a payment an equal one in the other direction is taken for its refund, without a word that says so.
constexpr std::chrono::days silent_refund_days{62};

constexpr std::string_view return_words[]{"rueckl", "ruckl", "rueckb",  "rueckg", "rueckue", "rueckz",   "rueckr",
                                          "retour", "storn", "erstatt", "return", "refund",  "reversal", "chargeback"};

bool speaks_of_return(FoldedView text) {
  static constexpr auto is_initial = [] {
    std::array<bool, 256> table{};
    for (const auto word : return_words) table[static_cast<unsigned char>(word[0])] = true;
    return table;
  }();
  for (std::size_t at = 0; at < text.letters.size(); ++at) {
    if (!is_initial[static_cast<unsigned char>(text.letters[at])] || !text.is_boundary(at)) continue;
    const auto rest = text.letters.substr(at);
    if (std::ranges::any_of(return_words, [rest](std::string_view word) { return rest.starts_with(word); }))
      return true;
  }
  return false;
}

std::size_t hash_of(std::string_view reference) {
  return reference.empty() ? 0 : std::hash<std::string_view>()(reference);
}

// Rules out most of the payments whose payer has paid no such amount, without a search.
class PaidAmounts {
 public:
  explicit PaidAmounts(std::span<const Receipt> receipts) : bits_(64 * receipts.size() + 1) {
    for (const Receipt& receipt : receipts) {
      for (const auto bit : bits_of(receipt)) bits_[bit] = true;
    }
  }

  [[nodiscard]] bool may_have(const Receipt& payment) const {
    return std::ranges::any_of(bits_of(payment), [this](std::size_t bit) { return bits_[bit]; });
  }

 private:
  // Payers are the same by either.
  [[nodiscard]] std::array<std::size_t, 2> bits_of(const Receipt& payment) const {
    const auto bit = [&](std::string_view text) {
      return (hash_of(text) + static_cast<std::size_t>(payment.amount)) % bits_.size();
    };
    return {bit(payment.payer->iban), bit(payment.payer->name)};
  }

  std::vector<bool> bits_;
};

bool has_number(const Receipt& receipt) { return std::ranges::any_of(receipt.mentions, &Mention::distinctive); }

bool share_number(const Receipt& a, const Receipt& b) {
  return std::ranges::any_of(a.mentions, [&](const Mention& mention) {
    return std::ranges::contains(b.mentions, mention.number, &Mention::number);
  });
}

// The payer sent the same amount under the same number once more, soon after the debit.
bool is_paid_again(const Receipt& receipt, const Receipt& debit) {
  if (debit.date - receipt.date > silent_refund_days) return false;
  const auto& all = receipt.payer->receipts;
  for (auto next = std::ranges::lower_bound(all, debit.date, {}, &Receipt::date); next != all.end(); ++next) {
    const Receipt& later = **next;
    if (later.date - debit.date > silent_refund_days) break;
    if (&later != &receipt && later.amount == receipt.amount && share_number(later, receipt)) return true;
  }
  return false;
}

// A higher score takes a shared number or end-to-end reference.
constexpr int by_reference = 4;

// How well a debit fits as the return of a receipt; 0 for not at all.
int return_score(const Receipt& debit, bool says_returned, const Receipt& receipt) {
  if (receipt.left == 0 || receipt.date > debit.date || receipt.currency != debit.currency) return 0;
  const bool same_payer = debit.payer->is_same(*receipt.payer);
  const bool same_amount = debit.amount == receipt.amount;
  const bool same_number = share_number(debit, receipt);
  const bool same_reference = debit.end_to_end != 0 && debit.end_to_end == receipt.end_to_end;
  if (!same_number && !same_reference) {
    if (has_number(debit) && has_number(receipt)) return 0;
    const bool is_recent = debit.date - receipt.date <= silent_refund_days;
    const bool fits = says_returned ? same_payer || (same_amount && is_recent && debit.payer->is_anonymous())
                                    : same_payer && same_amount && is_recent;
    if (!fits) return 0;
  } else if (!same_payer && !says_returned) {
    return 0;
  }
  return 1 + (same_reference ? 2 * by_reference : 0) + (same_number ? by_reference : 0) + (same_payer ? 2 : 0) +
         (same_amount ? 1 : 0);
}

}  // namespace

bool Receipt::names(const Bill& bill) const { return std::ranges::contains(mentions, &bill, &Mention::bill); }
bool Receipt::names_unlisted() const { return std::ranges::contains(mentions, nullptr, &Mention::bill); }

template <class Visit>
void Receipts::for_each_payment(int sign, Visit visit) {
  const Ledger& ledger = query_.ledger();
  struct Party {
    Payer* payer = nullptr;
    bool says_returned = false;
  };
  std::vector<Party> parties(static_cast<std::size_t>(ledger.manifest().parties));
  const auto party_of = [&](const Keys& row) {
    Party& party = parties[row.party];
    if (party.payer) return party;
    const auto page = ledger.parties(row.party / page_parties);
    const auto view = PartyView::decode((*page)[row.party % page_parties]);
    return party = {&payers_.find(view.name, view.iban), speaks_of_return(FoldedText(view.type).view())};
  };

  const auto read = [&](Place place, const Keys& row, FoldedView text, DetailsView details) {
    const Party party = party_of(row);
    auto rest = row.amount * sign;
    const auto offer = [&](Receipt receipt, FoldedView wording) {
      rest -= receipt.amount;
      receipt.place = place;
      receipt.transaction = row.id();
      receipt.date = date_of(row.booking_day);
      receipt.currency = currency_of(query_.account_of(row));
      receipt.left = receipt.amount;
      visit(std::move(receipt), wording, details.reversal || party.says_returned);
    };
    bool is_split = false;
    for (std::uint32_t number = 1; !details.encoded_parts.empty() && rest > 0; ++number) {
      const Part part = details.take_part();
      if (part.amount.value_or(0) * sign <= 0) continue;
      auto wording = std::make_unique<FoldedText>();
      for (const auto& field : {part.purpose, part.end_to_end_reference}) wording->add_field(field);
      const auto view = wording->view();
      offer({.part = number,
             .amount = std::min(*part.amount * sign, rest),
             .payer = part.name.empty() && part.iban.empty() ? party.payer : &payers_.find(part.name, part.iban),
             .end_to_end = hash_of(part.end_to_end_reference),
             .part_text = std::move(wording)},
            view);
      is_split = true;
    }
    if (rest == 0) return;
    // The text of a batch has that of its parts, which have spoken for themselves.
    offer({.amount = rest,
           .payer = party.payer,
           .end_to_end = hash_of(details.end_to_end_reference),
           .part_text = is_split ? std::make_unique<FoldedText>() : nullptr},
          is_split ? FoldedView{} : text);
  };

  query_.for_each_segment(
      [&](std::uint32_t segment, const std::vector<Keys>& rows, auto test) {
        const auto text = ledger.text(segment);
        const auto details = ledger.details(segment);
        for (std::uint32_t index = 0; index < rows.size(); ++index) {
          const Keys& row = rows[index];
          if (row.amount * sign > 0 && test(row) && !counterparts_.is_transfer(row))
            read({segment, index}, row, (*text)[index], DetailsView::decode((*details)[index]));
        }
        return true;
      },
      /*oldest_first=*/true);
}

Result<std::unique_ptr<Receipts>> Receipts::load(Call& call, const TransactionQuery& query, Flow flow,
                                                 std::span<const Bill> bills) {
  std::size_t count = 0;
  query.for_each([&](Place, const Keys& row) {
    count += (flow == Flow::in ? row.amount > 0 : row.amount < 0) ? 1 : 0;
    return count <= most_payments;
  });
  if (count > most_payments) {
    return fail(Code::too_large, "the oldest invoice, of ", to_text(bills.front().date), ", leaves more than ",
                most_payments, " payments to compare; choose one account, or a shorter period");
  }
  return std::make_unique<Receipts>(call, query, flow, bills, count);
}

Receipts::Receipts(Call& call, const TransactionQuery& query, Flow flow, std::span<const Bill> bills,
                   std::size_t expected)
    : query_(query), counterparts_(query, visible_accounts(call)), references_(bills), payers_(bills) {
  const int sign = flow == Flow::in ? 1 : -1;
  receipts_.reserve(expected);
  for_each_payment(sign, [this](Receipt receipt, FoldedView wording, bool) {
    receipt.mentions = references_.find(wording);
    receipts_.push_back(std::move(receipt));
  });
  const auto order = [](const Receipt& each) { return std::tuple(each.date, each.place, each.part); };
  if (!std::ranges::is_sorted(receipts_, {}, order)) std::ranges::sort(receipts_, {}, order);
  for (Receipt& receipt : receipts_) {
    receipt.payer->receipts.push_back(&receipt);
    by_amount_.push_back(&receipt);
    for (const Mention& mention : receipt.mentions) {
      // A customer number in that form may come thousands of times.
      if (!mention.bill && !receipt.payer->is_anonymous() && payers_of_unlisted_.count(mention.number) < 2)
        payers_of_unlisted_.emplace(mention.number, receipt.payer);
    }
  }
  for (Receipt& receipt : receipts_) count_for_payer(receipt);
  std::ranges::stable_sort(by_amount_, {}, &Receipt::amount);
  // Returns that do not say which payment they are for choose among those that the others leave.
  std::vector<std::pair<Receipt, bool>> vague;
  const PaidAmounts paid(receipts_);
  for_each_payment(-sign, [&](Receipt debit, FoldedView wording, bool is_marked) {
    const bool says_returned = is_marked || speaks_of_return(wording);
    // Most debits cannot be a return whatever numbers they have, and looking for those takes long.
    const auto is_same_payer = [&](const Receipt* receipt) { return debit.payer->is_same(*receipt->payer); };
    if (!says_returned && !debit.payer->names_listed &&
        (!paid.may_have(debit) || std::ranges::none_of(between(debit.amount, debit.amount), is_same_payer)))
      return;
    debit.mentions = references_.find(wording);
    if (!take_back(debit, says_returned, /*may_guess=*/false)) vague.emplace_back(std::move(debit), says_returned);
  });
  for (const auto& [debit, says_returned] : vague) take_back(debit, says_returned, /*may_guess=*/true);
}

void Receipts::count_for_payer(Receipt& receipt) const {
  Payer& payer = *receipt.payer;
  const auto is_own = [&](const Mention& mention) { return std::ranges::binary_search(payer.bills, mention.bill); };
  if (std::ranges::any_of(receipt.mentions, is_own)) ++payer.listed_payments;
  payer.names_listed |= std::ranges::any_of(receipt.mentions, &Mention::bill);
  const auto is_unknown = [&](const Mention& mention) {
    const auto is_meant = [&](const Bill* bill) {
      return is_slip_of(mention.number, bill->number) &&
             (bill->gross == receipt.amount || bill->discounted_on(receipt.date) == receipt.amount ||
              is_paid_by_another(mention.number, payer));
    };
    return !mention.bill && std::ranges::none_of(payer.bills, is_meant);
  };
  receipt.is_for_unlisted = std::ranges::any_of(receipt.mentions, is_unknown);
  if (receipt.is_for_unlisted) ++payer.unlisted_payments;
}

bool Receipts::take_back(const Receipt& debit, bool says_returned, bool may_guess) {
  const auto fee =
      says_returned ? most_return_fee.at_most_decimals() / Money{1, debit.currency.decimals()}.at_most_decimals() : 0;
  std::vector<Receipt*> best;
  std::vector<Receipt*> possible;
  int best_score = 1;
  const auto consider = [&](Receipt* receipt) {
    const int score = return_score(debit, says_returned, *receipt);
    if (score > 0) possible.push_back(receipt);
    if (score > best_score) best.clear();
    if (score >= best_score) best.push_back(receipt);
    best_score = std::max(best_score, score);
  };
  std::ranges::for_each(between(debit.amount - fee, debit.amount), consider);
  // A part of a payment comes back only under the invoice's number.
  if (best_score <= by_reference && std::ranges::any_of(debit.mentions, &Mention::bill)) {
    for (Receipt* receipt : debit.payer->receipts) {
      if (receipt->amount > debit.amount && share_number(debit, *receipt)) consider(receipt);
    }
  }
  if (best.empty()) {
    // It says that money went back, but under a number of its own, less a fee, or in the bank's name.
    for (Receipt* receipt :
         says_returned ? between(debit.amount - fee, debit.amount + fee) : std::span<Receipt* const>()) {
      const bool is_recent = receipt->date <= debit.date && debit.date - receipt->date <= silent_refund_days;
      const bool fits =
          debit.payer->is_same(*receipt->payer) || (debit.payer->receipts.empty() && debit.amount == receipt->amount);
      receipt->may_be_returned |= is_recent && fits && receipt->currency == debit.currency;
    }
    return true;
  }
  const auto wording = purpose_of(debit);
  const auto is_quoted = [&](const Receipt* receipt) {
    const auto purpose = purpose_of(*receipt);
    return !purpose.empty() && wording.contains(purpose);
  };
  const auto keep_if_any = [](std::vector<Receipt*>& receipts, auto holds) {
    if (std::ranges::none_of(receipts, holds)) return false;
    std::erase_if(receipts, std::not_fn(holds));
    return true;
  };
  // The amount alone does not single a payment out: another one and a fee may come to as much.
  if (keep_if_any(best, is_quoted) || best_score > by_reference) {
    possible = best;
  } else if (!may_guess) {
    return false;
  } else if (keep_if_any(possible, [&](const Receipt* receipt) { return is_paid_again(*receipt, debit); })) {
    best = possible;
  }

  // They all lie in one vector, by date.
  Receipt& latest = *std::ranges::max(best);
  latest.left -= std::min(latest.left, debit.amount);
  latest.returned_by = debit.transaction;
  for (Receipt* other : possible) {
    other->may_be_returned |=
        other != &latest && !share_number(*other, latest) && debit.date - other->date <= silent_refund_days;
  }
  return true;
}

std::span<Receipt* const> Receipts::between(std::int64_t least, std::int64_t most) const {
  return {std::ranges::lower_bound(by_amount_, least, {}, &Receipt::amount),
          std::ranges::upper_bound(by_amount_, most, {}, &Receipt::amount)};
}

bool Receipts::is_paid_by_another(std::string_view number, const Payer& payer) const {
  const auto [first, last] = payers_of_unlisted_.equal_range(number);
  return std::any_of(first, last, [&](const auto& entry) { return !entry.second->is_same(payer); });
}

std::string Receipts::purpose_of(const Receipt& receipt) const {
  if (!receipt.part_text) return FoldedText(query_.ledger().at(receipt.place).details.purpose).letters();
  const auto& letters = receipt.part_text->letters();
  return letters.substr(0, letters.find(FoldedText::field_end));
}

Resemblance Receipts::resemblance(const Receipt& receipt, const Bill& bill) const {
  if (receipt.part_text) return banking::resemblance(receipt.part_text->view(), receipt.mentions, bill);
  const auto text = query_.ledger().text(receipt.place.segment);
  return banking::resemblance((*text)[receipt.place.row], receipt.mentions, bill);
}

}  // namespace portico::banking

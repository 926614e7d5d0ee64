#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "worker/packs/banking/analysis/counterparts.hpp"
#include "worker/packs/banking/matching/payers.hpp"
#include "worker/packs/banking/matching/references.hpp"

namespace portico::banking {

// One payment: a transaction, or a part of a batch. The parts of a batch never add up to more than it.
struct Receipt {
  Place place{};
  Id transaction = 0;
  // From 1; 0 for a whole transaction, or for what its parts leave over.
  std::uint32_t part = 0;
  Date date;
  Currency currency;
  // Positive. `left` is what has been neither returned nor allocated.
  std::int64_t amount = 0;
  std::int64_t left = 0;
  Payer* payer = nullptr;
  std::vector<Mention> mentions;
  // A hash of the end-to-end reference; 0 without one.
  std::size_t end_to_end = 0;
  std::unique_ptr<const FoldedText> part_text;
  // The transaction that took it back, wholly or partly.
  std::optional<Id> returned_by;
  // It names a number that is neither listed nor evidently a slip for one of the payer's bills.
  bool is_for_unlisted = false;
  // A return fits both this and another payment.
  bool may_be_returned = false;

  [[nodiscard]] bool names(const Bill& bill) const;
  [[nodiscard]] bool names_unlisted() const;
};

// The payments of a period in one direction, less those that came back.
class Receipts {
 public:
  // Fails if the period has more payments than fit into memory.
  [[nodiscard]] static Result<std::unique_ptr<Receipts>> load(Call& call, const TransactionQuery& query, Flow flow,
                                                              std::span<const Bill> bills);

  Receipts(Call& call, const TransactionQuery& query, Flow flow, std::span<const Bill> bills, std::size_t expected);

  // By date.
  [[nodiscard]] std::span<Receipt> all() { return receipts_; }
  // By amount, and then by date.
  [[nodiscard]] std::span<Receipt* const> between(std::int64_t least, std::int64_t most) const;
  [[nodiscard]] const ReferenceIndex& references() const { return references_; }
  [[nodiscard]] Resemblance resemblance(const Receipt& receipt, const Bill& bill) const;
  // The number is not in the list, and someone else has paid under it.
  [[nodiscard]] bool is_paid_by_another(std::string_view number, const Payer& payer) const;

 private:
  // Calls `visit(receipt, wording, is_marked_as_return)` for each payment whose amount has this sign.
  template <class Visit>
  void for_each_payment(int sign, Visit visit);
  // Folded.
  [[nodiscard]] std::string purpose_of(const Receipt& receipt) const;
  void count_for_payer(Receipt& receipt) const;
  // False if it would have to guess, and may not.
  bool take_back(const Receipt& debit, bool says_returned, bool may_guess);

  const TransactionQuery& query_;
  Counterparts counterparts_;
  ReferenceIndex references_;
  Payers payers_;
  std::vector<Receipt> receipts_;
  std::vector<Receipt*> by_amount_;
  std::unordered_multimap<std::string_view, const Payer*> payers_of_unlisted_;
};

}  // namespace portico::banking

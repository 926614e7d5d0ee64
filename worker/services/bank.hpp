#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "shared/store/record.hpp"
#include "worker/tools/call.hpp"

// What a pack that writes invoices needs from the one that holds bank data. Amounts are minor units.
namespace portico {

struct BankTransaction {
  Id id = 0;
  Date date;
  // Negative for money going out.
  std::int64_t amount = 0;
  std::string currency;
};

// What a customer still owes on an invoice.
struct Claim {
  std::string number;
  Date date;
  std::string customer;
  std::string currency;
  Money open;
};

struct PaymentProposal {
  Id transaction_id = 0;
  Date date;
  std::int64_t amount = 0;
  std::string counterpart;
  std::string purpose;
  std::optional<std::string> evidence;

  static constexpr Field fields[]{computed<&PaymentProposal::transaction_id>("bankTransactionId"),
                                  computed<&PaymentProposal::date>("date"),
                                  computed<&PaymentProposal::amount>("amountCents"),
                                  computed<&PaymentProposal::counterpart>("counterpart"),
                                  computed<&PaymentProposal::purpose>("purpose"),
                                  computed<&PaymentProposal::evidence>("evidence")};
};

// In the words of match_invoices.
struct ClaimMatch {
  std::string match;
  std::optional<std::string> doubt;
  std::vector<PaymentProposal> payments;
  // They may belong to it; a person has to choose.
  std::vector<PaymentProposal> candidates;

  static constexpr Field fields[]{computed<&ClaimMatch::match>("match"), computed<&ClaimMatch::doubt>("doubt"),
                                  computed<&ClaimMatch::payments>("payments"),
                                  computed<&ClaimMatch::candidates>("candidates")};
};

// Both refuse a caller without the right to read transactions, and keep to the caller's accounts.
struct BankData {
  Result<BankTransaction> (*find)(Call& call, Id transaction_id);
  // One for each claim, in their order. Money that is already assigned is not proposed again.
  Result<std::vector<ClaimMatch>> (*match)(Call& call, std::span<const Claim> claims,
                                           const std::optional<Reference>& account);

  [[nodiscard]] static Result<const BankData*> of(const Context& context);
};

// How much of each bank transaction has been recorded as a payment, in any organisation. Sizes have no sign.
class Assignments {
 public:
  explicit Assignments(Store& store) : store_(store) {}

  [[nodiscard]] std::int64_t of(Id transaction_id) const;
  [[nodiscard]] std::int64_t left_of(const BankTransaction& transaction) const;
  [[nodiscard]] std::map<Id, std::int64_t> all() const;

  // Fails beyond the transaction's amount.
  [[nodiscard]] Result<> add(const BankTransaction& transaction, std::int64_t size) const;
  void release(Id transaction_id, std::int64_t size) const;

 private:
  void set(Id transaction_id, std::int64_t size) const;

  Store& store_;
};

}  // namespace portico

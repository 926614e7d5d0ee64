#include "worker/packs/banking/bank_data.hpp"

#include <algorithm>

#include "worker/access/rights.hpp"
#include "worker/packs/banking/analysis/sum.hpp"
#include "worker/packs/banking/matching/link.hpp"
#include "worker/packs/banking/matching/rounds.hpp"

namespace portico::banking {
namespace {

Result<TransactionQuery> open_query(Call& call, const TransactionFilter& filter) {
  TRY(check_holds(call.caller, {"transactions:read"}));
  return TransactionQuery::open(call, filter);
}

Result<BankTransaction> find(Call& call, Id id) {
  const auto query = TRY(open_query(call, {}));
  if (const auto place = query.ledger().find(id)) {
    const Keys row = query.ledger().at(*place).keys;
    if (std::ranges::contains(query.accounts(), Id{row.account}, &Account::id)) {
      return BankTransaction{id, date_of(row.booking_day), row.amount, query.account_of(row).currency};
    }
  }
  return fail(Code::not_found, "bankTransactionId: there is no transaction ", id);
}

// Only a batch's total is on record. Its parts that name no open invoice are taken to be the recorded ones.
void leave_out_assigned(Store& store, Receipts& receipts) {
  auto assigned = Assignments(store).all();
  for (const bool names_open : {false, true}) {
    for (Receipt& receipt : receipts.all()) {
      const auto found = assigned.find(receipt.transaction);
      if (found == assigned.end() || std::ranges::any_of(receipt.mentions, &Mention::bill) != names_open) continue;
      const auto taken = std::min(found->second, receipt.left);
      receipt.left -= taken;
      found->second -= taken;
    }
  }
}

PaymentProposal proposal_of(const Ledger& ledger, const Receipt& receipt, std::int64_t amount) {
  auto transaction = ledger.at(receipt.place);
  Part part{.name = std::string(transaction.party.name), .purpose = std::string(transaction.details.purpose)};
  for (std::uint32_t number = 0; number < receipt.part; ++number) part = transaction.details.take_part();
  return {receipt.transaction, receipt.date, amount, std::move(part.name), std::move(part.purpose)};
}

ClaimMatch match_of(const Ledger& ledger, const Allocation& allocation, const Bill& bill) {
  const Verdict& verdict = allocation[bill];
  ClaimMatch match{std::string(name_of(allocation.status(bill)))};
  if (verdict.doubt != Doubt::none) match.doubt = name_of(verdict.doubt);
  for (const Share& share : verdict.shares) {
    match.payments.push_back(proposal_of(ledger, *share.receipt, share.amount));
    match.payments.back().evidence = name_of(share.evidence);
  }
  for (const Receipt* receipt : verdict.candidates) {
    if (receipt->left > 0) match.candidates.push_back(proposal_of(ledger, *receipt, receipt->left));
  }
  return match;
}

Result<std::vector<ClaimMatch>> match(Call& call, std::span<const Claim> claims,
                                      const std::optional<Reference>& account) {
  std::vector<GivenInvoice> invoices;
  for (const Claim& claim : claims) {
    invoices.push_back({.number = claim.number,
                        .gross = claim.open,
                        .date = claim.date,
                        .customer = claim.customer,
                        .currency = claim.currency});
  }
  const auto bills = TRY(prepare_bills(invoices, Currency{}));
  TransactionFilter filter{{.account = account}};
  if (!bills.empty()) filter.start = bills.front().date - twin_days;
  const auto query = TRY(open_query(call, filter));
  std::vector<ClaimMatch> matches(bills.size());
  if (bills.empty()) return matches;

  const auto receipts = TRY(Receipts::load(call, query, Flow::in, bills));
  leave_out_assigned(call.store, *receipts);
  const auto allocation = allocate(bills, *receipts, Flow::in);
  for (const Bill& bill : bills) matches[bill.position] = match_of(query.ledger(), allocation, bill);
  return matches;
}

}  // namespace

const BankData bank_data{&find, &match};

}  // namespace portico::banking

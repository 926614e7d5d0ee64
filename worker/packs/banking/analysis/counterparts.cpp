#include "worker/packs/banking/analysis/counterparts.hpp"

#include <algorithm>

#include "shared/iban.hpp"
#include "worker/packs/banking/analysis/page.hpp"

namespace portico::banking {
namespace {

// Older formats give an account number and a bank code in place of IBAN and BIC.
bool is_account(const PartyView& party, const Account& account) {
  if (party.iban.empty()) return false;
  if (party.iban == account.iban) return true;
  if (party.bic.empty() || party.bic != account.bank_code) return false;
  return without_zeros(party.iban) == without_zeros(account.number);
}

}  // namespace

Counterparts::Counterparts(const TransactionQuery& query, std::vector<Account> own)
    : ledger_(query.ledger()), own_(std::move(own)), parties_(static_cast<std::size_t>(ledger_.manifest().parties)) {}

bool Counterparts::is_transfer(const Keys& row) {
  // Some banks name the account itself as the other side of a fee.
  return std::ranges::any_of(party_of(row).own_accounts,
                             [&](const Account* other) { return other->id != row.account; });
}

bool Counterparts::is_transfer_within_currency(const Keys& row) {
  return std::ranges::any_of(party_of(row).own_accounts, [&](const Account* other) {
    const auto own = std::ranges::find(own_, row.account, &Account::id);
    return other->id != row.account && own != own_.end() && other->currency == own->currency;
  });
}

const Counterparts::Party& Counterparts::party_of(const Keys& row) {
  auto& known = parties_[row.party];
  if (known) return *known;
  const auto page = ledger_.parties(row.party / page_parties);
  const auto view = PartyView::decode((*page)[row.party % page_parties]);
  const auto name = number_of('n', FoldedText(view.name).letters());
  Party party{.identity = view.iban.empty() ? name : number_of('i', view.iban),
              .label = name != 0 ? name : number_of('t', view.type)};
  for (const Account& account : own_) {
    if (is_account(view, account)) party.own_accounts.push_back(&account);
  }
  return known.emplace(std::move(party));
}

std::uint32_t Counterparts::number_of(char kind, std::string_view text) {
  if (text.empty()) return 0;
  return numbers_.try_emplace(concat(kind, text), static_cast<std::uint32_t>(numbers_.size() + 1)).first->second;
}

void write_counterpart(JsonWriter& out, const PartyView& party) {
  out.optional_member("name", shortened(party.name)).optional_member("iban", shortened(party.iban));
}

}  // namespace portico::banking

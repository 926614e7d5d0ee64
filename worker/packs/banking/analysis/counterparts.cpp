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

template <class Use>
auto Counterparts::with_party(const Keys& row, Use use) const {
  const auto page = ledger_.parties(row.party / page_parties);
  return use(PartyView::decode((*page)[row.party % page_parties]));
}

std::uint32_t Counterparts::identity(const Keys& row) {
  auto& known = parties_[row.party].identity;
  if (known) return *known;
  return known.emplace(with_party(row, [this](const PartyView& party) {
    return party.iban.empty() ? number_of('n', FoldedText(party.name).letters()) : number_of('i', party.iban);
  }));
}

std::uint32_t Counterparts::label(const Keys& row) {
  auto& known = parties_[row.party].label;
  if (known) return *known;
  return known.emplace(with_party(row, [this](const PartyView& party) {
    const auto name = number_of('n', FoldedText(party.name).letters());
    return name != 0 ? name : number_of('t', party.type);
  }));
}

const std::vector<const Account*>& Counterparts::own_accounts(const Keys& row) {
  auto& known = parties_[row.party].own_accounts;
  if (known) return *known;
  return known.emplace(with_party(row, [this](const PartyView& party) {
    std::vector<const Account*> accounts;
    for (const Account& account : own_) {
      if (is_account(party, account)) accounts.push_back(&account);
    }
    return accounts;
  }));
}

bool Counterparts::is_transfer(const Keys& row) {
  // Some banks name the account itself as the other side of a fee.
  return std::ranges::any_of(own_accounts(row), [&](const Account* other) { return other->id != row.account; });
}

bool Counterparts::is_transfer_within_currency(const Keys& row) {
  return std::ranges::any_of(own_accounts(row), [&](const Account* other) {
    const auto own = std::ranges::find(own_, row.account, &Account::id);
    return other->id != row.account && own != own_.end() && other->currency == own->currency;
  });
}

std::uint32_t Counterparts::number_of(char kind, std::string_view text) {
  if (text.empty()) return 0;
  return numbers_.try_emplace(concat(kind, text), static_cast<std::uint32_t>(numbers_.size() + 1)).first->second;
}

void write_counterpart(JsonWriter& out, const PartyView& party) {
  out.optional_member("name", shortened(party.name)).optional_member("iban", shortened(party.iban));
}

}  // namespace portico::banking

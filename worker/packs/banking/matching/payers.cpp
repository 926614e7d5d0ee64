#include "worker/packs/banking/matching/payers.hpp"

#include <algorithm>
#include <ranges>

#include "shared/sort.hpp"
#include "shared/text/ascii.hpp"

namespace portico::banking {
namespace {

auto bills_under(const std::multimap<std::string_view, const Bill*>& index, std::string_view key) {
  const auto [first, last] = index.equal_range(key);
  return std::ranges::subrange(first, last) | std::views::values;
}

}  // namespace

Agreement Payer::agreement(const Bill& bill) const {
  if (!iban.empty() && iban == bill.iban) return Agreement::iban;
  if (std::ranges::binary_search(bills, &bill)) return Agreement::name;
  const bool comparable = (!iban.empty() && !bill.iban.empty()) || (!name.empty() && !bill.customer.words.empty());
  return comparable ? Agreement::differs : Agreement::unknown;
}

bool Payer::is_same(const Payer& other) const {
  return (!iban.empty() && iban == other.iban) || (!name.empty() && name == other.name);
}

Payers::Payers(std::span<const Bill> bills) {
  for (const Bill& bill : bills) {
    if (!bill.iban.empty()) by_iban_.emplace(bill.iban, &bill);
    for (const auto& word : bill.customer.words) by_word_.emplace(word, &bill);
  }
}

Payer& Payers::find(std::string_view name, std::string_view iban) {
  // One payer's name is spelt in several ways, and a payment service's IBAN serves many payers.
  const auto compared = PartyName::of(name);
  const bool is_known = by_iban_.contains(iban);
  const auto [entry, is_new] = payers_.try_emplace(concat(iban, '\n', is_known ? "" : join(compared.words, " ")));
  Payer& payer = entry->second;
  if (!is_new) return payer;

  payer.iban = iban;
  payer.name = compared.letters;
  for (const Bill* bill : bills_under(by_iban_, iban)) payer.bills.push_back(bill);
  // A known IBAN says which of two customers with like names this is.
  for (const auto& word : compared.words) {
    for (const Bill* bill : bills_under(by_word_, word)) {
      if ((!is_known || bill->iban.empty()) && compared.agrees_with(bill->customer)) payer.bills.push_back(bill);
    }
  }
  sort_by(payer.bills);
  payer.bills.erase(std::ranges::unique(payer.bills).begin(), payer.bills.end());
  return payer;
}

}  // namespace portico::banking

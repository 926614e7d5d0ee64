#include "worker/packs/banking/rules/categoriser.hpp"

#include <algorithm>
#include <cstdlib>

#include "shared/store/table.hpp"
#include "shared/text/fold.hpp"

namespace portico::banking {
namespace {

std::size_t count_text_conditions(const CategoryRule& rule) {
  const std::array asks{!rule.names.empty(), !rule.purposes.empty(), !rule.types.empty(), rule.iban.has_value()};
  return static_cast<std::size_t>(std::ranges::count(asks, true));
}

}  // namespace

void Categoriser::Phrases::add(std::span<const std::string> phrases, std::uint32_t rule) {
  for (const auto& phrase : phrases) rules_[FoldedText(phrase).letters()].push_back(rule);
}

void Categoriser::Phrases::find(std::string_view text, std::vector<std::uint32_t>& rules) const {
  if (rules_.empty()) return;
  FoldedText folded;
  folded.add_field(text);
  const FoldedView view = folded.view();
  const auto known = std::ssize(rules);
  for (std::size_t start = 0; start < view.letters.size(); ++start) {
    if (!view.is_boundary(start)) continue;
    // Takes in word after word, for as long as some phrase begins that way.
    for (auto end = start + 1; end <= view.letters.size(); ++end) {
      if (!view.is_boundary(end)) continue;
      const auto words = view.letters.substr(start, end - start);
      const auto phrase = rules_.lower_bound(words);
      if (phrase == rules_.end() || !phrase->first.starts_with(words)) break;
      if (phrase->first != words) continue;
      for (const auto rule : phrase->second) {
        if (std::find(rules.begin() + known, rules.end(), rule) == rules.end()) rules.push_back(rule);
      }
    }
  }
}

Categoriser::Categoriser(Store& store) : store_(store), rules_(ordered_rules(store)) {
  for (std::uint32_t position = 0; position < rules_.size(); ++position) {
    const CategoryRule& rule = rules_[position];
    names_.add(rule.names, position);
    purposes_.add(rule.purposes, position);
    types_.add(rule.types, position);
    if (rule.iban) by_iban_.emplace(*rule.iban, position);
    if (count_text_conditions(rule) == 0) by_figures_.push_back(position);
  }
}

bool Categoriser::fits_figures(const CategoryRule& rule, const Keys& keys) {
  if (rule.account_id.value_or(keys.account) != keys.account) return false;
  if (rule.direction && (*rule.direction == Flow::in ? keys.amount <= 0 : keys.amount >= 0)) return false;
  if (!rule.min_amount && !rule.max_amount) return true;
  const auto [decimals, is_new] = decimals_.try_emplace(keys.account);
  if (is_new) decimals->second = Table<Account>(store_).get(keys.account).value_or(Account{}).decimals();
  const Money size{std::abs(keys.amount), decimals->second};
  return size >= rule.min_amount.value_or(size) && size <= rule.max_amount.value_or(size);
}

const CategoryRule* Categoriser::first_fitting(const Keys& keys, const PartyView& party, std::string_view purpose) {
  // A rule is listed once for each of its text conditions that is met.
  auto met = by_figures_;
  names_.find(party.name, met);
  purposes_.find(purpose, met);
  types_.find(party.type, met);
  for (auto [each, end] = by_iban_.equal_range(party.iban); each != end; ++each) met.push_back(each->second);
  std::ranges::sort(met);
  for (auto first = met.begin(); first != met.end();) {
    const auto last = std::upper_bound(first, met.end(), *first);
    const CategoryRule& rule = rules_[*first];
    if (std::cmp_greater_equal(last - first, count_text_conditions(rule)) && fits_figures(rule, keys)) return &rule;
    first = last;
  }
  return nullptr;
}

void Categoriser::apply(Keys& keys, const PartyView& party, std::string_view purpose) {
  if (keys.chooser == Chooser::person) return;
  const CategoryRule* rule = first_fitting(keys, party, purpose);
  if (!rule && keys.chooser == Chooser::source) return;
  keys.category = rule ? static_cast<std::uint16_t>(rule->category_id) : 0;
  keys.chooser = Chooser::rules;
}

void Categoriser::apply(Transaction& transaction) {
  Keys keys = transaction.keys();
  apply(keys, PartyView::of(transaction.counterpart, transaction.details.type), transaction.details.purpose);
  transaction.category_id = keys.category;
  transaction.chooser = keys.chooser;
}

}  // namespace portico::banking

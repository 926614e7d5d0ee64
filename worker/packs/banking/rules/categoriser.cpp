#include "worker/packs/banking/rules/categoriser.hpp"

#include <cstdlib>

#include "shared/store/table.hpp"
#include "shared/text/fold.hpp"

namespace portico::banking {
namespace {

// A rule's conditions on text, as bits.
constexpr std::uint8_t by_name = 1, by_purpose = 2, by_type = 4, by_iban = 8;

std::uint8_t text_conditions(const CategoryRule& rule) {
  return static_cast<std::uint8_t>((rule.names.empty() ? 0 : by_name) | (rule.purposes.empty() ? 0 : by_purpose) |
                                   (rule.types.empty() ? 0 : by_type) | (rule.iban ? by_iban : 0));
}

void meet(char& unmet, std::uint8_t condition) { unmet = static_cast<char>(unmet & ~condition); }

std::size_t opening_of(std::string_view letters) {
  const auto bits = [&](std::size_t at) {
    return at < letters.size() ? static_cast<unsigned char>(letters[at]) % 64U : 0U;
  };
  return 64 * bits(0) + bits(1);
}

}  // namespace

void Categoriser::Phrases::add(std::span<const std::string> phrases, std::uint32_t rule) {
  for (const auto& phrase : phrases) {
    const FoldedText folded(phrase);
    rules_[folded.letters()].push_back(rule);
    openings_.set(opening_of(folded.letters()));
  }
}

void Categoriser::Phrases::tick_off(std::string_view text, std::uint8_t condition, std::string& unmet) const {
  for (const auto rule : rules_met_by(text)) meet(unmet[rule], condition);
}

void Categoriser::Phrases::tick_off_recurring(std::string_view text, std::uint8_t condition, std::string& unmet) {
  constexpr std::size_t most_remembered = 4096;
  if (remembered_.size() == most_remembered) remembered_.clear();
  const auto [known, is_new] = remembered_.try_emplace(std::string(text));
  if (is_new) known->second = rules_met_by(text);
  for (const auto rule : known->second) meet(unmet[rule], condition);
}

std::vector<std::uint32_t> Categoriser::Phrases::rules_met_by(std::string_view text) const {
  std::vector<std::uint32_t> met;
  if (rules_.empty() || text.empty()) return met;
  FoldedText folded;
  folded.add_field(text);
  const FoldedView view = folded.view();
  for (std::size_t start = 0; start < view.letters.size(); ++start) {
    if (!view.is_boundary(start)) continue;
    if (!openings_[opening_of(view.letters.substr(start))] && !openings_[opening_of(view.letters.substr(start, 1))])
      continue;
    // Takes in word after word, for as long as some phrase begins that way.
    for (auto end = start + 1; end <= view.letters.size(); ++end) {
      if (!view.is_boundary(end)) continue;
      const auto words = view.letters.substr(start, end - start);
      const auto phrase = rules_.lower_bound(words);
      if (phrase == rules_.end() || !phrase->first.starts_with(words)) break;
      if (phrase->first == words) met.append_range(phrase->second);
    }
  }
  return met;
}

Categoriser::Categoriser(Store& store) : store_(store), rules_(ordered_rules(store)) {
  for (std::uint32_t position = 0; position < rules_.size(); ++position) {
    const CategoryRule& rule = rules_[position];
    names_.add(rule.names, position);
    purposes_.add(rule.purposes, position);
    types_.add(rule.types, position);
    if (rule.iban) ibans_.emplace(*rule.iban, position);
    conditions_ += static_cast<char>(text_conditions(rule));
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
  unmet_ = conditions_;
  names_.tick_off_recurring(party.name, by_name, unmet_);
  names_.tick_off_recurring(party.ultimate_name, by_name, unmet_);
  purposes_.tick_off(purpose, by_purpose, unmet_);
  types_.tick_off_recurring(party.type, by_type, unmet_);
  for (auto [each, end] = ibans_.equal_range(party.iban); each != end; ++each) meet(unmet_[each->second], by_iban);
  for (auto at = unmet_.find('\0'); at != std::string::npos; at = unmet_.find('\0', at + 1)) {
    if (fits_figures(rules_[at], keys)) return &rules_[at];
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

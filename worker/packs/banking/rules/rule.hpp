#pragma once

#include <optional>
#include <string>
#include <vector>

#include "worker/packs/banking/ledger/query.hpp"

namespace portico::banking {

// Gives a category to the transactions that meet all of its conditions. A list is met by any of its phrases.
struct CategoryRule : Record {
  using Base = Record;
  static constexpr std::size_t most = 1000;
  static constexpr std::int64_t most_phrases = 20;
  static constexpr std::size_t longest_phrase = 100;

  Id category_id = 0;
  std::int64_t priority = 100;
  std::vector<std::string> names;
  std::vector<std::string> purposes;
  std::vector<std::string> types;
  std::optional<std::string> iban;
  std::optional<Flow> direction;
  std::optional<Money> min_amount;
  std::optional<Money> max_amount;
  std::optional<Id> account_id;

  static constexpr std::string_view table = "category_rule";
  static constexpr Field fields[]{
      field<&CategoryRule::category_id>("categoryId", "The category to give.", {.required = true}),
      field<&CategoryRule::priority>(
          "priority", "Of the rules that fit, the lowest wins, and then the oldest. The built-in rules have 1000.",
          {.min = 1, .max = 1'000'000}),
      field<&CategoryRule::names>(
          "counterpartNames",
          "The counterpart's name has one of these phrases as whole words, whatever the case and punctuation.",
          {.max = most_phrases}),
      field<&CategoryRule::purposes>("purposeWords", "The purpose has one of these phrases.", {.max = most_phrases}),
      field<&CategoryRule::types>("typeWords", "The bank's booking text has one of these phrases.",
                                  {.max = most_phrases}),
      field<&CategoryRule::iban>("counterpartIban", "The other side's IBAN.", {.min = 1, .max = 60}),
      field<&CategoryRule::direction>("direction", "Only money coming in, or only money going out."),
      field<&CategoryRule::min_amount>("minAmount", "At least this size, without sign.", {.min = 0}),
      field<&CategoryRule::max_amount>("maxAmount", "At most this size, without sign.", {.min = 0}),
      field<&CategoryRule::account_id>("accountId", "Only on this account.")};

  [[nodiscard]] Result<> check(Call& call);
};

// In the order in which they are tried.
[[nodiscard]] std::vector<CategoryRule> ordered_rules(Store& store);

// For German business accounts. They need the default categories.
[[nodiscard]] Result<> add_default_rules(Store& store);

}  // namespace portico::banking

#include "worker/packs/banking/rules/rule.hpp"

#include <algorithm>

#include "shared/sort.hpp"
#include "shared/text/fold.hpp"
#include "shared/text/utf8.hpp"
#include "worker/packs/banking/category.hpp"
#include "worker/packs/banking/formats/values.hpp"
#include "worker/tools/record_tools.hpp"

namespace portico::banking {
namespace {

Result<> check_phrases(std::string_view argument, std::span<const std::string> phrases) {
  for (const auto& phrase : phrases) {
    if (FoldedText(phrase).letters().empty() || count_code_points(phrase) > CategoryRule::longest_phrase) {
      return fail(Code::invalid, argument, ": ", quote(phrase), " must have a letter or a digit, and at most ",
                  CategoryRule::longest_phrase, " characters");
    }
  }
  return {};
}

}  // namespace

Result<> CategoryRule::check(Call& call) {
  TRY(load_record<Category>(call, category_id, "categoryId"));
  if (account_id) TRY(load_record<Account>(call, *account_id, "accountId"));
  TRY(check_phrases("counterpartNames", names));
  TRY(check_phrases("purposeWords", purposes));
  TRY(check_phrases("typeWords", types));
  iban = iban.transform(clean_identifier);
  if (iban == "") return fail(Code::invalid, "counterpartIban: must not be empty");
  if (min_amount && max_amount && *min_amount > *max_amount) {
    return fail(Code::invalid, "minAmount: must not be more than maxAmount");
  }
  if (names.empty() && purposes.empty() && types.empty() && !iban && !direction && !min_amount && !max_amount &&
      !account_id) {
    return fail(Code::invalid, "a rule needs a condition, such as counterpartNames, purposeWords or counterpartIban");
  }
  if (id == 0 && Table<CategoryRule>(call.store).list().size() >= most) {
    return fail(Code::too_large, "a tenant can have at most ", most, " rules; one rule can list several phrases");
  }
  return {};
}

std::vector<CategoryRule> ordered_rules(Store& store) {
  auto rules = Table<CategoryRule>(store).list();
  sort_by(rules, [](const CategoryRule& rule) { return std::pair(rule.priority, rule.id); });
  return rules;
}

}  // namespace portico::banking

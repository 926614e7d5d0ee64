#include "worker/packs/banking/category.hpp"

#include "shared/store/table.hpp"
#include "shared/text/ascii.hpp"
#include "shared/text/utf8.hpp"

namespace portico::banking {
namespace {

// Each line is a category and its subcategories.
constexpr std::string_view default_tree[]{
    "Income|Sales|Refunds received|Interest and dividends|Grants|Other income",
    "Goods and services|Materials and goods|Subcontractors|Shipping",
    "Staff|Wages and salaries|Social insurance|Training",
    "Premises|Rent|Utilities|Repairs and cleaning",
    "Office|Software and subscriptions|Phone and internet|Office supplies|Equipment",
    "Selling|Advertising|Meals and hospitality|Refunds paid",
    "Travel and vehicles|Travel|Fuel and charging|Leasing",
    "Administration|Insurance|Tax and legal advice|Memberships and dues",
    "Taxes|VAT|Payroll tax|Trade tax|Income and corporate tax",
    "Finance|Bank fees|Interest paid|Loans|Cash|Transfers between accounts",
    "Owners|Owner contributions|Owner withdrawals",
};

}  // namespace

Result<Category> find_category(Store& store, const Reference& reference, std::string_view argument) {
  const Table<Category> table(store);
  const auto id = parse_integer(reference.text);
  auto category = id ? table.cached(*id) : nullptr;
  if (!category) category = table.find("name", reference.text);
  if (!category) {
    return fail(Code::not_found, argument, ": there is no category ", quote(reference.text),
                "; get_categories lists them");
  }
  return *category;
}

Result<> add_default_categories(Store& store) {
  for (const auto line : default_tree) {
    std::optional<Id> parent;
    for (const auto name : split(line, '|')) {
      const Id id = TRY(Table<Category>(store).add({.name = std::string(name), .parent_id = parent})).id;
      parent = parent.value_or(id);
    }
  }
  return {};
}

}  // namespace portico::banking

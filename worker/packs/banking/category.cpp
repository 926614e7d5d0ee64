#include "worker/packs/banking/category.hpp"

#include <limits>

#include "shared/store/table.hpp"
#include "shared/text/ascii.hpp"
#include "shared/text/utf8.hpp"
#include "worker/packs/banking/formats/values.hpp"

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

Result<> Category::check(const Context& context) {
  name = clean_text(name);
  if (name.empty()) return fail(Code::invalid, "name: must not be empty");
  if (parse_integer(name)) return fail(Code::invalid, "name: a bare number would be taken for an id; add a word");
  if (!parent_id) return {};
  const Table<Category> categories(context.store);
  const auto parent = categories.cached(*parent_id);
  if (!parent) return fail(Code::not_found, "parentId: there is no category ", *parent_id);
  if (parent->parent_id || parent->id == id) {
    return fail(Code::invalid, "parentId: categories have two levels; choose another top-level one");
  }
  if (!categories.where("parentId", id).empty()) {
    return fail(Code::invalid, "parentId: categories have two levels; first move the subcategories of ", quote(name));
  }
  return {};
}

Result<Category> add_category(const Context& context, Category category) {
  TRY(category.check(context));
  const Table<Category> categories(context.store);
  if (categories.list().size() >= Category::most) {
    return fail(Code::too_large, "a tenant can have at most ", Category::most, " categories; delete one first");
  }
  TRY(categories.save(category));
  // A transaction's keys hold 16 bits of it, and an id is never used again.
  if (category.id > std::numeric_limits<std::uint16_t>::max()) {
    categories.erase(category.id);
    return fail(Code::too_large, "all category ids have been used; rename a category that you no longer need");
  }
  return category;
}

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

std::optional<std::string> category_name(Store& store, Id id) {
  const auto category = id == 0 ? nullptr : Table<Category>(store).cached(id);
  return category ? std::optional(category->name) : std::nullopt;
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

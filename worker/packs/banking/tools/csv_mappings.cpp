#include "worker/packs/banking/formats/csv/columns.hpp"
#include "worker/packs/banking/tools/tools.hpp"
#include "worker/tools/record_tools.hpp"

namespace portico::banking {

Result<> CsvMapping::check(Call& call) const {
  if (amount.empty() == debit.empty() || debit.empty() != credit.empty())
    return fail(Code::invalid, "amount: name either this column, or both debit and credit");
  if (!default_currency.empty() && !Currency::parse(default_currency))
    return fail(Code::invalid, "defaultCurrency: must be a code such as EUR");

  const auto stored = Table<CsvMapping>(call.store).list();
  if (id == 0 && stored.size() >= most)
    return fail(Code::too_large, "a tenant can have at most ", most, " CSV mappings; delete one first");
  for (const CsvMapping& other : stored) {
    if (other.id != id && csv::column_keys(other) == csv::column_keys(*this))
      return fail(Code::conflict, "mapping ", other.id, " names the same columns; change it, or name a further column");
  }
  return {};
}

namespace {

constexpr Tool actions[]{
    list_tool<CsvMapping>("list_csv_mappings", "transactions:read", "List the stored ways to read CSV bank files."),
    create_tool<CsvMapping>(
        "create_csv_mapping", "transactions:write",
        "Say how to read a bank's CSV files, by the names in their header row. It then applies to "
        "every file that has all these columns. Other columns are still found by their usual names."),
    update_tool<CsvMapping>("update_csv_mapping", "transactions:write", "Change a CSV mapping, for later imports."),
    delete_tool<CsvMapping>("delete_csv_mapping", "transactions:write", "Delete a CSV mapping. Transactions stay."),
};

}  // namespace

std::span<const Tool> csv_mapping_actions() { return actions; }

}  // namespace portico::banking

#include "worker/packs/banking/pack.hpp"

#include "shared/store/table.hpp"
#include "worker/packs/banking/account.hpp"
#include "worker/packs/banking/bank_data.hpp"
#include "worker/packs/banking/category.hpp"
#include "worker/packs/banking/demo.hpp"
#include "worker/packs/banking/kontoflux/sync.hpp"
#include "worker/packs/banking/rules/rule.hpp"
#include "worker/packs/banking/tools/tools.hpp"

namespace portico::banking {
namespace {

std::vector<Grantable> grantable_accounts(Store& store) {
  std::vector<Grantable> accounts;
  for (auto& account : Table<Account>(store).list()) accounts.push_back({account.id, std::move(account.name)});
  return accounts;
}

Result<> set_up(Context& context) {
  TRY(add_default_categories(context.store));
  return add_default_rules(context.store);
}

}  // namespace

const Pack& banking_pack() {
  static const Pack banking{.name = "banking",
                            .toolsets = {{Door::integration, reading_tools()},
                                         {Door::integration, analysis_tools()},
                                         {Door::console, import_actions()},
                                         {Door::console, csv_mapping_actions()},
                                         {Door::console, category_actions()},
                                         {Door::console, export_actions()},
                                         {Door::console, kontoflux_actions()}},
                            .jobs = {&kontoflux::sync_job},
                            .bank_accounts = &grantable_accounts,
                            .bank_data = &bank_data,
                            .set_up = &set_up,
                            .add_demo_data = &add_demo_ledger};
  return banking;
}

}  // namespace portico::banking

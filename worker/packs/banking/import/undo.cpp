#include "worker/packs/banking/import/undo.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "shared/store/table.hpp"
#include "worker/packs/banking/account.hpp"
#include "worker/packs/banking/import/holdings.hpp"
#include "worker/packs/banking/import/periods.hpp"
#include "worker/packs/banking/ledger/edit.hpp"
#include "worker/packs/banking/rules/categoriser.hpp"
#include "worker/services/bank.hpp"

namespace portico::banking {
namespace {

// What the remaining imports have told.
struct Remainder {
  Holdings holdings;
  // With the balance that counts.
  std::map<Id, ImportedAccount> accounts;

  void add(Store& store, const ImportRecord& record) {
    holdings.add_import(store, record.id);
    for (const ImportedAccount& told : record.accounts) {
      ImportedAccount& best = accounts.try_emplace(told.id, told).first->second;
      if (told.balance_date > best.balance_date || (told.balance_date == best.balance_date && told.taken)) best = told;
    }
  }
};

Remainder load_remainder(Store& store) {
  Remainder remainder;
  for (Query page{.limit = 500};;) {
    const auto records = Table<ImportRecord>(store).list(page);
    for (const ImportRecord& record : records) remainder.add(store, record);
    if (records.size() < page.limit) return remainder;
    page.from = key_part(records.back().id + 1);
  }
}

// Imported again, the transaction would have a new id, and could be recorded a second time.
Result<> check_none_assigned(Store& store, const Holdings& undone, const Holdings& others) {
  for (const auto& [id, size] : Assignments(store).all()) {
    const auto serial = static_cast<std::uint32_t>(id - first_transaction_id);
    if (undone[serial] == 0 || others[serial] != 0) continue;
    return fail(Code::conflict, "importId: its transaction ", id,
                " is recorded as a payment on an invoice; delete that payment first");
  }
  return {};
}

UndoSummary release_transactions(Store& store, const Holdings& undone, const Holdings& others) {
  UndoSummary summary;
  LedgerEdit edit(store);
  Categoriser categoriser(store);
  for (std::size_t segment = 0; segment < edit.before().segments().size(); ++segment) {
    const auto keys = edit.before().keys(segment);
    bool changes = false;
    for (const Keys& row : keys->rows) {
      if (undone[row.serial] == 0) continue;
      ++(others[row.serial] == 0 ? summary.removed : summary.kept);
      changes |= (undone[row.serial] | others[row.serial]) != others[row.serial];
    }
    if (!changes) continue;
    edit.rewrite(segment, [&](std::uint32_t row, Transaction& stored) {
      const auto serial = keys->rows[row].serial;
      if (undone[serial] == 0) return true;
      if (keep_versions(stored, others[serial])) categoriser.apply(stored);
      return others[serial] != 0;
    });
  }
  edit.publish();
  return summary;
}

}  // namespace

UndoSummary undo_transactions(Store& store, Id import_id, std::span<const Id> transactions) {
  Holdings held;
  held.add_import(store, import_id);
  Holdings undone;
  for (const Id id : transactions) {
    const auto serial = static_cast<std::uint32_t>(id - first_transaction_id);
    undone.add(serial, held[serial]);
    held.remove(serial);
  }
  held.save(store, import_id);
  return release_transactions(store, undone, load_remainder(store).holdings);
}

Result<UndoSummary> undo_import(Store& store, const ImportRecord& record) {
  Holdings undone;
  undone.add_import(store, record.id);
  Holdings::erase(store, record.id);
  erase_periods(store, record.id);
  Table<ImportRecord>(store).erase(record.id);
  auto remainder = load_remainder(store);
  TRY(check_none_assigned(store, undone, remainder.holdings));
  auto summary = release_transactions(store, undone, remainder.holdings);

  const Table<Account> accounts(store);
  const auto rules = Table<CategoryRule>(store).list();
  for (const ImportedAccount& told : record.accounts) {
    auto account = accounts.get(told.id);
    if (!account) store.stop_at_damage(concat(Account::table, '/', told.id));
    // An account that a rule names stays, so that the rule still works after the next import.
    if (!remainder.accounts.contains(told.id) && !std::ranges::contains(rules, told.id, &CategoryRule::account_id)) {
      accounts.erase(told.id);
      summary.removed_accounts.push_back(told.id);
    } else if (const auto& best = remainder.accounts[told.id];
               std::tie(account->balance, account->balance_date) != std::tie(best.balance, best.balance_date)) {
      account->balance = best.balance;
      account->balance_date = best.balance_date;
      TRY(accounts.save(*account));
    }
  }
  return summary;
}

}  // namespace portico::banking

#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "shared/store/store.hpp"
#include "worker/packs/banking/account.hpp"
#include "worker/packs/banking/import/record.hpp"

namespace portico::banking {

// The tenant's accounts during one import. It finds the account that a statement means, whichever way the format
// names it, and adds it if it is new.
class ImportAccounts {
 public:
  // `fallback` names the account of statements that name none.
  ImportAccounts(Store& store, std::string_view fallback);

  [[nodiscard]] Result<Id> resolve(StatementAccount named, Currency currency);
  [[nodiscard]] const Account& operator[](Id id) const { return accounts_.at(id).account; }
  [[nodiscard]] bool is_new(Id id) const { return accounts_.at(id).is_new; }

  void note_balances(Id id, std::optional<Balance> opening, Balance closing);
  // What a live source says now replaces any other balance of that day.
  void note_live_balance(Id id, Balance balance);
  // An entry of the file, and whether it is new.
  void note_entry(Id id, Date booking_date, bool is_new);

  // Saves what the file has told about them, and notes it in the record. An older statement never replaces a newer
  // balance.
  [[nodiscard]] Result<> save(ImportRecord& record);

 private:
  struct Touched {
    Account account;
    bool named = false;
    bool is_new = false;
    bool changed = false;
    bool has_new_entries = false;
    bool repeats_closing_day = false;
    std::optional<Balance> closing;
    // One of the file's statements for the closing day starts from the stored balance.
    bool continues = false;
    bool live = false;
  };

  [[nodiscard]] Result<Touched*> find(StatementAccount& named, Currency currency);
  [[nodiscard]] Id bank_id_for(const Account& account);

  Store& store_;
  std::string fallback_;
  std::map<Id, Touched> accounts_;
};

}  // namespace portico::banking

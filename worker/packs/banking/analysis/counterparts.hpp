#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "worker/packs/banking/ledger/query.hpp"

namespace portico::banking {

// Says which transactions have the same other side, and which only move money between the given accounts.
class Counterparts {
 public:
  // `own` must hold only accounts that the caller may see, or a transfer would give away the others.
  Counterparts(const TransactionQuery& query, std::vector<Account> own);

  // The same for one IBAN, or for one name without an IBAN; 0 where there is neither.
  [[nodiscard]] std::uint32_t identity(const Keys& row);
  // The same for one name, or for one booking text without a name; 0 where there is neither.
  [[nodiscard]] std::uint32_t label(const Keys& row);
  [[nodiscard]] bool is_transfer(const Keys& row);
  // Money that goes into another currency is gone from this one.
  [[nodiscard]] bool is_transfer_within_currency(const Keys& row);

 private:
  // Each member is worked out when it is first asked for.
  struct Party {
    std::optional<std::uint32_t> identity;
    std::optional<std::uint32_t> label;
    // One IBAN has an account for each currency.
    std::optional<std::vector<const Account*>> own_accounts;
  };

  // Calls `use` with the row's party.
  template <class Use>
  auto with_party(const Keys& row, Use use) const;
  [[nodiscard]] const std::vector<const Account*>& own_accounts(const Keys& row);
  [[nodiscard]] std::uint32_t number_of(char kind, std::string_view text);

  const Ledger& ledger_;
  std::vector<Account> own_;
  std::vector<Party> parties_;
  std::unordered_map<std::string, std::uint32_t> numbers_;
};

// Writes the members `name` and `iban`, where known.
void write_counterpart(JsonWriter& out, const PartyView& party);

}  // namespace portico::banking

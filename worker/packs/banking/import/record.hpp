#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "shared/store/record.hpp"
#include "worker/packs/banking/formats/statement.hpp"

namespace portico::banking {

enum class ImportSource : std::uint8_t { file, kontoflux, demo };
constexpr auto choices(ImportSource) { return std::array{"file"sv, "kontoflux"sv, "demo"sv}; }

// An account that an import told about, and the newest balance that it gave.
struct ImportedAccount {
  Id id = 0;
  std::optional<Money> balance;
  std::optional<Date> balance_date;
  // That balance became the account's.
  bool taken = false;

  static constexpr Field fields[]{computed<&ImportedAccount::id>("id"), computed<&ImportedAccount::balance>("balance"),
                                  computed<&ImportedAccount::balance_date>("balanceDate"),
                                  secret<&ImportedAccount::taken>("taken")};
};

// One file, or all that a live source has delivered: the unit of undo. It holds no text of any payment.
struct ImportRecord : Record {
  using Base = Record;
  ImportSource source = ImportSource::file;
  std::int64_t added = 0;
  std::int64_t duplicates = 0;
  std::int64_t skipped = 0;
  // Of the transactions that it added.
  std::optional<Id> first_transaction;
  std::optional<Id> last_transaction;
  // Of all its entries.
  std::optional<Date> first_booking;
  std::optional<Date> last_booking;
  std::vector<ImportedAccount> accounts;

  static constexpr std::string_view table = "import";
  static constexpr bool newest_first = true;
  static constexpr Field fields[]{computed<&ImportRecord::source>("source"),
                                  computed<&ImportRecord::added>("added"),
                                  computed<&ImportRecord::duplicates>("duplicates"),
                                  computed<&ImportRecord::skipped>("skipped"),
                                  computed<&ImportRecord::first_transaction>("firstTransactionId"),
                                  computed<&ImportRecord::last_transaction>("lastTransactionId"),
                                  computed<&ImportRecord::first_booking>("firstBookingDate"),
                                  computed<&ImportRecord::last_booking>("lastBookingDate"),
                                  computed<&ImportRecord::accounts>("accounts")};
};

}  // namespace portico::banking

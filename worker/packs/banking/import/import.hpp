#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "shared/schema/field.hpp"
#include "shared/store/store.hpp"
#include "worker/packs/banking/formats/statement.hpp"

namespace portico::banking {

struct CurrencySum {
  std::string currency;
  Money sum;

  static constexpr Field fields[]{computed<&CurrencySum::currency>("currency"), computed<&CurrencySum::sum>("sum")};
};

struct ImportSummary {
  std::optional<std::int64_t> import_id;
  std::int64_t added = 0;
  std::int64_t duplicates = 0;
  // Not booked yet.
  std::int64_t skipped = 0;
  // The minor units of all that was added: a checksum. Where currencies differ, `sums` has the money.
  std::int64_t sum_cents = 0;
  std::vector<CurrencySum> sums;
  std::vector<std::string> warnings;

  static constexpr Field fields[]{
      computed<&ImportSummary::import_id>("importId"),    computed<&ImportSummary::added>("added"),
      computed<&ImportSummary::duplicates>("duplicates"), computed<&ImportSummary::skipped>("skipped"),
      computed<&ImportSummary::sum_cents>("sumCents"),    computed<&ImportSummary::sums>("sums"),
      computed<&ImportSummary::warnings>("warnings")};
};

// As it would be after the import.
struct PreviewedAccount {
  // A new account has none yet.
  std::optional<std::int64_t> id;
  std::string name;
  std::string iban;
  std::string currency;
  std::optional<Money> balance;
  std::optional<Date> balance_date;

  static constexpr Field fields[]{
      computed<&PreviewedAccount::id>("id"),           computed<&PreviewedAccount::name>("name"),
      computed<&PreviewedAccount::iban>("iban"),       computed<&PreviewedAccount::currency>("currency"),
      computed<&PreviewedAccount::balance>("balance"), computed<&PreviewedAccount::balance_date>("balanceDate")};
};

struct PreviewedRow {
  bool duplicate = false;
  std::string account;
  Date booking_date;
  Money amount;
  std::string currency;
  std::string counterpart;
  std::string purpose;
  std::optional<std::string> category;

  static constexpr Field fields[]{
      computed<&PreviewedRow::duplicate>("duplicate"),      computed<&PreviewedRow::account>("account"),
      computed<&PreviewedRow::booking_date>("bookingDate"), computed<&PreviewedRow::amount>("amount"),
      computed<&PreviewedRow::currency>("currency"),        computed<&PreviewedRow::counterpart>("counterpart"),
      computed<&PreviewedRow::purpose>("purpose"),          computed<&PreviewedRow::category>("category")};
};

struct ImportPreview : ImportSummary {
  using Base = ImportSummary;
  static constexpr std::size_t most_rows = 20;

  std::vector<PreviewedAccount> accounts;
  std::vector<PreviewedRow> rows;

  static constexpr Field fields[]{computed<&ImportPreview::accounts>("accounts"),
                                  computed<&ImportPreview::rows>("rows")};
};

using StatementSource = std::function<Result<>(StatementSink&)>;

// Reads all of the source, and then adds what is new, within the store's transaction. The source has one format.
[[nodiscard]] Result<ImportSummary> import_statements(Store& store, const StatementSource& source,
                                                      std::string_view fallback_account);

// Says what the import would do, and rolls the store's transaction back.
[[nodiscard]] Result<ImportPreview> preview_statements(Store& store, const StatementSource& source,
                                                       std::string_view fallback_account);

}  // namespace portico::banking

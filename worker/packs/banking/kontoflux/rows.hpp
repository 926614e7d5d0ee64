#pragma once

#include <optional>
#include <string>

#include "shared/json/json.hpp"
#include "shared/store/record.hpp"
#include "worker/packs/banking/formats/statement.hpp"

// Reads the rows of Kontoflux's lists. An error names the member that is wrong, and never its value.
namespace portico::banking::kontoflux {

struct AccountRow {
  StatementAccount named;
  Currency currency;
  std::optional<Balance> balance;
};

[[nodiscard]] Result<Id> read_id(JsonView row, std::string_view member = "id");
// Empty if it is missing.
[[nodiscard]] std::string read_text(JsonView value);

[[nodiscard]] Result<AccountRow> read_account(JsonView row, Date today);
[[nodiscard]] Result<Entry> read_entry(JsonView row, Currency account_currency);

}  // namespace portico::banking::kontoflux

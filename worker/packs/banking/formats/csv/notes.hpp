#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include "shared/text/csv_reader.hpp"
#include "worker/packs/banking/formats/statement.hpp"

// The rows above and below a table: labels with their values.
namespace portico::banking::csv {

enum class Summary : std::uint8_t { none, opening_balance, closing_balance, total };

// What a label such as `Kontostand vom 31.12.2025:` announces.
[[nodiscard]] Summary summary_named(std::string_view label);

// Still as written, since the whole file decides how to read it.
struct NotedBalance {
  std::string amount;
  std::string date;
  std::optional<Currency> currency;
  std::size_t line = 0;
};

struct Notes {
  StatementAccount account;
  // As in `Umsätze Girokonto`.
  std::string title;
  // When the file was made.
  std::string date;
  std::optional<NotedBalance> opening;
  std::optional<NotedBalance> closing;

  // False if the row says nothing that is known.
  bool add(const CsvRow& row);
  [[nodiscard]] bool names_account() const { return !account.iban.empty() || !account.number.empty(); }
};

}  // namespace portico::banking::csv

#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "shared/text/csv_reader.hpp"
#include "worker/packs/banking/formats/csv/mapping.hpp"

namespace portico::banking::csv {

// What a column holds. Where a name fits several, the first that is still free takes it.
enum class Role : std::uint8_t {
  booking_date,
  value_date,
  amount,
  debit,
  credit,
  direction,
  fee,
  currency,
  balance,
  status,
  account,
  account_name,
  account_bic,
  account_bank,
  account_bank_code,
  name,
  name_continued,
  payer,
  payee,
  iban,
  bic,
  purpose,
  type,
  // Either the type or all of the text, as the other columns decide.
  booking_text,
  creditor_id,
  mandate_reference,
  end_to_end_reference,
  customer_reference,
  original_amount,
  original_currency,
  count,
};

// What a header row says about the rows below it.
class Columns {
 public:
  // Empty unless the row names a date and an amount.
  [[nodiscard]] static std::optional<Columns> recognise(const CsvRow& header, std::span<const CsvMapping> mappings);

  [[nodiscard]] bool has(Role role) const { return index(role).has_value(); }
  [[nodiscard]] std::optional<std::size_t> index(Role role) const { return indexes_[std::to_underlying(role)]; }
  [[nodiscard]] bool is_taken(std::size_t column) const;
  // Empty if there is no such column.
  [[nodiscard]] std::string_view cell(const CsvRow& row, Role role) const { return has(role) ? row[*index(role)] : ""; }
  [[nodiscard]] std::string_view title(Role role) const { return cell(header, role); }

  CsvRow header;
  // `VWZ1`, `VWZ2` and so on, in the order of their numbers.
  std::vector<std::size_t> purpose_lines;
  // As in `Betrag (EUR)`.
  std::optional<Currency> unit;
  // An empty one if none applies.
  CsvMapping mapping;

 private:
  using Keys = std::vector<std::string>;

  std::optional<std::size_t>& slot(Role role) { return indexes_[std::to_underlying(role)]; }
  void apply_mapping(const Keys& keys, std::span<const CsvMapping> mappings);
  [[nodiscard]] bool wins_tie(Role role, std::size_t column) const;
  void apply_usual_names(const Keys& keys);
  void settle_unit(const Keys& keys);
  void find_purpose_lines(const Keys& keys);

  std::array<std::optional<std::size_t>, std::to_underlying(Role::count)> indexes_;
};

// The columns that a mapping names, sorted, as they are compared.
[[nodiscard]] std::vector<std::string> column_keys(const CsvMapping& mapping);

}  // namespace portico::banking::csv

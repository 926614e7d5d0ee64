#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "worker/packs/banking/formats/csv/columns.hpp"

namespace portico::banking::csv {

enum class RowKind : std::uint8_t {
  header,
  entry,
  // Not booked, or never will be.
  pending,
  // Anything that is no payment: a title, a label with its value, a balance, a total.
  note,
};

enum class Status : std::uint8_t { booked, pending, failed, unknown };

// What a cell of the status column says. An empty one means booked.
[[nodiscard]] Status status_named(std::string_view cell);

// Walks a file's rows and says what each is. A row that may be a payment is an entry or an error, never a note.
class Rows {
 public:
  Rows(TextReader& text, char separator, std::span<const CsvMapping> mappings);

  // Empty at the end of the file.
  [[nodiscard]] Result<std::optional<RowKind>> next();

  [[nodiscard]] const CsvRow& row() const { return row_; }
  // Of the latest header.
  [[nodiscard]] const Columns& columns() const { return *columns_; }
  [[nodiscard]] std::string_view operator[](Role role) const { return columns_->cell(row_, role); }

 private:
  [[nodiscard]] Result<RowKind> classify();
  [[nodiscard]] bool is_summary(bool is_complete) const;
  [[nodiscard]] Result<> check_width();

  CsvReader reader_;
  char separator_;
  std::span<const CsvMapping> mappings_;
  CsvRow row_;
  std::optional<Columns> columns_;
  // Of the table's first entry.
  std::optional<std::size_t> width_;
};

}  // namespace portico::banking::csv

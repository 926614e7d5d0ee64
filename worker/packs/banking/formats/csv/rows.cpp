#include "worker/packs/banking/formats/csv/rows.hpp"

#include <algorithm>

#include "shared/text/ascii.hpp"
#include "worker/packs/banking/formats/csv/notes.hpp"
#include "worker/packs/banking/formats/csv/spelling.hpp"
#include "worker/packs/banking/formats/csv/words.hpp"

namespace portico::banking::csv {
namespace {

using enum Role;

bool says_unbooked(std::string_view cell) {
  const Status named = status_named(cell);
  return named == Status::pending || named == Status::failed;
}

std::size_t filled_width(const CsvRow& row) {
  std::size_t width = row.cells.size();
  while (width > 0 && row[width - 1].empty()) --width;
  return width;
}

}  // namespace

Status status_named(std::string_view cell) {
  constexpr std::pair<Status, std::string_view> words[]{
      {Status::booked,
       "gebucht umsatzgebucht verbucht abgeschlossen ausgefuehrt abgerechnet erfolgreich booked book completed "
       "complete "
       "posted cleared settled executed reconciled success successful succeeded"},
      {Status::pending,
       "vorgemerkt umsatzvorgemerkt offen ausstehend nichtgebucht inbearbeitung geplant terminiert pending pdng "
       "processing scheduled"},
      {Status::failed,
       "storniert fehlgeschlagen rueckgaengiggemacht abgelehnt abgebrochen denied declined rejected failed cancelled "
       "canceled reverted voided"},
  };
  if (is_void(cell)) return Status::booked;
  const std::string key = key_of(cell);
  for (const auto& [meaning, list] : words)
    if (is_among(key, list)) return meaning;
  return Status::unknown;
}

Rows::Rows(TextReader& text, char separator, std::span<const CsvMapping> mappings)
    : reader_(text, separator), separator_(separator), mappings_(mappings) {
  text.rewind();
}

Result<std::optional<RowKind>> Rows::next() {
  if (!TRY(reader_.next(row_))) return std::nullopt;
  return TRY(classify());
}

Result<RowKind> Rows::classify() {
  const Rows& cells = *this;
  const bool has_date = columns_ && has_digit(cells[booking_date]);
  const bool has_amount =
      columns_ && std::ranges::any_of(std::array{cells[amount], cells[debit], cells[credit]}, has_digit);
  if (!has_date && !has_amount) {
    if (auto columns = Columns::recognise(row_, mappings_)) {
      columns_ = std::move(columns);
      width_.reset();
      return RowKind::header;
    }
  }
  if (!columns_ || is_summary(has_date && has_amount)) return RowKind::note;
  if (says_unbooked(cells[status]) || (!has_date && says_unbooked(cells[booking_date]))) return RowKind::pending;
  // A bank leaves the booking date out until it has booked.
  if (has_amount && cells[booking_date].empty() && has_digit(cells[value_date])) return RowKind::pending;

  const auto is_date = [](std::string_view cell) { return WrittenDate::parse(cell, std::nullopt).has_value(); };
  if (!has_amount && !is_date(cells[booking_date])) return RowKind::note;
  // The next table's preamble, whose values fall into this one's columns.
  if (!(has_date && has_amount) && filled_width(row_) * 2 < columns_->header.cells.size() && !has_digit(row_[0]) &&
      Notes().add(row_))
    return RowKind::note;
  TRY(check_width());
  return RowKind::entry;
}

// A payment's purpose may read `Saldo` too, but a balance has no counterpart and no value date.
bool Rows::is_summary(bool is_complete) const {
  const auto is_filled = [this](Role role) { return !(*this)[role].empty(); };
  const auto is_label = [&](const std::string& cell) {
    const Summary summary = summary_named(cell);
    return summary != Summary::none && (!is_complete || summary != Summary::total);
  };
  if (is_complete && std::ranges::any_of(std::array{value_date, name, payer, payee, iban}, is_filled)) return false;
  return std::ranges::any_of(row_.cells, is_label);
}

// A separator in a text that is not quoted moves all later cells, and another number may land in the amount's column.
Result<> Rows::check_width() {
  const std::size_t named = columns_->header.cells.size();
  const std::size_t width = row_.cells.size();
  if (!width_) width_ = width;
  if (!row_.ended && width < filled_width(columns_->header) && width < *width_)
    return fail_at(row_.line, "the file ends in the middle of this row; download it again");
  if (width <= named) return {};

  const auto column = columns_->index(amount);
  const bool splits_amount =
      separator_ == ',' && column && !row_[*column].contains('.') && is_digits(row_[*column + 1]);
  if (filled_width(row_) <= named && width == *width_ && !splits_amount) return {};
  return fail_at(row_.line, "the row has ", width, " cells, and the header in line ", columns_->header.line, " has ",
                 named, "; put quotation marks around a cell that contains the separator");
}

}  // namespace portico::banking::csv

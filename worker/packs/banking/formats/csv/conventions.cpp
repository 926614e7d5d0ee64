#include "worker/packs/banking/formats/csv/conventions.hpp"

#include <algorithm>
#include <utility>

#include "shared/text/ascii.hpp"
#include "shared/text/utf8.hpp"
#include "worker/packs/banking/formats/csv/notes.hpp"
#include "worker/packs/banking/formats/csv/words.hpp"

namespace portico::banking::csv {
namespace {

template <class... Parts>
std::unexpected<Error> refuse(Cell cell, const Parts&... finding) {
  return fail_at(cell.line, quote(cell.text), " under ", quote(cell.column), ' ', finding...);
}

}  // namespace

Result<Conventions> Conventions::survey(Rows rows) {
  Conventions found;
  while (const auto kind = TRY(rows.next())) {
    if (kind == RowKind::entry) found.learn_entry(rows);
    if (Notes notes; kind == RowKind::note && notes.add(rows.row()))
      for (const auto& balance : {notes.opening, notes.closing})
        if (balance) found.learn_amount(balance->amount);
  }
  // Banks call such a column anything, or nothing.
  const auto likeliest = std::ranges::max_element(found.sign_words_);
  if (likeliest != found.sign_words_.end() && *likeliest > 0 && *likeliest * 2 >= found.amounts_)
    found.sign_column_ = likeliest - found.sign_words_.begin();
  return found;
}

void Conventions::learn_entry(const Rows& rows) {
  for (const Role role : {Role::booking_date, Role::value_date})
    learn_date(Cell::of(rows, role), rows.columns().mapping);
  for (const Role role : {Role::credit, Role::balance}) learn_amount(rows[role]);
  if (const auto debit = learn_amount(rows[Role::debit]);
      debit && debit->digits.find_first_not_of("0.,") != std::string::npos)
    unsigned_debits_ += debit->negative ? -1 : 1;

  const auto amount = learn_amount(rows[Role::amount]);
  if (!amount || !is_void(rows[Role::debit]) || !is_void(rows[Role::credit])) return;
  ++amounts_;
  if (amount->negative) ++negative_amounts_;
  learn_sign_words(rows);
}

void Conventions::learn_sign_words(const Rows& rows) {
  const Columns& columns = rows.columns();
  const auto& cells = rows.row().cells;
  sign_words_.resize(std::max(sign_words_.size(), cells.size()));
  for (std::size_t column = 0; column < cells.size(); ++column) {
    // Beside signed amounts, a column with a name of its own means something else.
    const bool is_free =
        !columns.is_taken(column) || column == columns.index(Role::type) || column == columns.index(Role::direction);
    if (!is_free || (negative_amounts_ > 0 && !columns.header[column].empty())) {
      sign_words_[column] = 0;
    } else if (!is_void(cells[column]) && sign_of_word(cells[column]) != 0) {
      ++sign_words_[column];
    }
  }
}

std::optional<WrittenAmount> Conventions::learn_amount(std::string_view text) {
  auto written = WrittenAmount::parse(text);
  if (const auto mark = written.and_then(&WrittenAmount::decimal_mark)) marks_[std::to_underlying(*mark)] = true;
  return written;
}

void Conventions::learn_date(Cell cell, const CsvMapping& mapping) {
  const auto written = WrittenDate::parse(cell.text, mapping.date_order);
  for (std::size_t order = 0; written && order < ruled_out_.size(); ++order)
    if (!written->readings[order] && !ruled_out_[order]) ruled_out_[order] = cell.line;
}

Result<Date> Conventions::date(Cell cell, const CsvMapping& mapping) const {
  const auto written = WrittenDate::parse(cell.text, mapping.date_order);
  if (!written && cell.text.size() == 5 && is_digits(cell.text))
    return refuse(cell, "looks like a spreadsheet's day number; format the column as dates and save it again");
  if (!written) return refuse(cell, "is not a date such as 31.01.2026 or 2026-01-31");
  const auto& readings = written->readings;
  if (readings[0] && readings[0] == readings[1] && readings[0] == readings[2]) return *readings[0];

  std::optional<Date> date;
  for (std::size_t order = 0; order < readings.size(); ++order) {
    if (ruled_out_[order] || !readings[order]) continue;
    if (date && date != readings[order])
      return refuse(cell, "may be ", to_text(*date), " or ", to_text(*readings[order]),
                    ", and no date in the file decides it; store the dateOrder with create_csv_mapping");
    date = readings[order];
  }
  if (date) return *date;
  return fail_at(std::max(*ruled_out_[0], *ruled_out_[1]), "the date has day and month in another order than in line ",
                 std::min(*ruled_out_[0], *ruled_out_[1]), "; write all dates the same way");
}

Result<Amount> Conventions::amount(Cell cell, Currency currency, const CsvMapping& mapping) const {
  const auto written = WrittenAmount::parse(cell.text);
  if (!written) return refuse(cell, "is not an amount such as -1.234,56 or -1234.56");
  if (written->is_ambiguous() && !mapping.decimal_mark && marks_[0] == marks_[1])
    return refuse(cell, "may have a thousands or a decimal mark, and the file's other amounts do not decide it; ",
                  "store the decimalMark with create_csv_mapping");
  currency = written->currency.value_or(currency);
  const DecimalMark usual = mapping.decimal_mark.value_or(marks_[0] ? DecimalMark::comma : DecimalMark::point);
  const auto minor = written->minor_units(usual, currency);
  if (!minor) return refuse(cell, "is not an exact amount in ", currency.code(), "; check its marks and decimals");
  return Amount{*minor, currency};
}

Result<Amount> Conventions::debit_and_credit(const Rows& rows, Currency currency) const {
  Amount total{.currency = currency};
  for (const Role role : {Role::debit, Role::credit}) {
    const Cell cell = Cell::of(rows, role);
    if (is_void(cell.text)) continue;
    const Amount part = TRY(amount(cell, total.currency, rows.columns().mapping));
    if (total.minor != 0 && part.currency != total.currency) return refuse(cell, "is not in the debit's currency");
    // A debit with the other sign than most is a reversal.
    if (role == Role::debit && part.minor != 0 && unsigned_debits_ == 0)
      return refuse(cell, "is unclear, as half of the debits have a minus; write them all the same way");
    total = {total.minor + (role == Role::debit && unsigned_debits_ > 0 ? -part.minor : part.minor), part.currency};
  }
  return total;
}

Result<Amount> Conventions::signed_amount(const Rows& rows, Currency currency) const {
  const Columns& columns = rows.columns();
  if (!is_void(rows[Role::debit]) || !is_void(rows[Role::credit])) return debit_and_credit(rows, currency);
  if (!columns.has(Role::amount)) return fail_at(rows.row().line, "the row has a date, but neither debit nor credit");

  Amount total = TRY(amount(Cell::of(rows, Role::amount), currency, columns.mapping));
  const auto sign_column = columns.has(Role::direction) ? columns.index(Role::direction) : sign_column_;
  if (sign_column && total.minor != 0) {
    const Cell cell{rows.row()[*sign_column], columns.header[*sign_column], rows.row().line};
    const int sign = sign_of_word(cell.text);
    if (sign == 0 && (negative_amounts_ == 0 || sign_column_))
      return refuse(cell, "does not say debit (S, D) or credit (H, C)");
    if (sign > 0 && total.minor < 0) return refuse(cell, "says credit, but the amount has a minus");
    if (sign < 0) total.minor = -std::abs(total.minor);
  } else if (columns.mapping.outgoing_is_positive) {
    total.minor = -total.minor;
  }
  if (!is_void(rows[Role::fee]))
    total.minor -= TRY(amount(Cell::of(rows, Role::fee), total.currency, columns.mapping)).minor;
  return total;
}

}  // namespace portico::banking::csv

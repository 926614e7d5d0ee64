#include "worker/packs/banking/formats/csv/csv.hpp"

#include <algorithm>
#include <ranges>

#include "shared/text/ascii.hpp"
#include "shared/text/utf8.hpp"
#include "worker/packs/banking/formats/csv/table.hpp"

namespace portico::banking::csv {
namespace {

constexpr std::string_view separators = ";\t,|";
constexpr int most_rows_above_header = 100;

// The first row that `fits`, with the separator that made it one. An error only means that the separator is wrong.
template <class Predicate>
std::optional<char> find_separator(TextReader& text, Predicate fits) {
  for (const char separator : separators) {
    text.rewind();
    CsvReader reader(text, separator);
    CsvRow row;
    for (int above = 0; above <= most_rows_above_header && reader.next(row).value_or(false); ++above)
      if (fits(row)) return separator;
  }
  text.rewind();
  return std::nullopt;
}

}  // namespace

Result<bool> read(TextReader& text, StatementSink& sink, const std::vector<CsvMapping>& mappings) {
  const auto separator = find_separator(text, [&](const CsvRow& row) { return Columns::recognise(row, mappings); });
  if (!separator) return false;
  const Conventions conventions = TRY(Conventions::survey(Rows(text, *separator, mappings)));
  TRY(read_tables(Rows(text, *separator, mappings), conventions, sink));
  if (conventions.lacks_signs()) sink.warn("no amount in the file has a minus or a debit mark; check the directions");
  return true;
}

Result<> refuse_unknown_table(TextReader& text) {
  // The header is the widest row without a date or an amount, above a row that has both.
  const auto is_date = [](const std::string& cell) { return WrittenDate::parse(cell, std::nullopt).has_value(); };
  const auto is_amount = [&](const std::string& cell) { return !is_date(cell) && WrittenAmount::parse(cell); };
  const auto filled = [](const CsvRow& row) { return row.cells.size() - std::ranges::count(row.cells, std::string()); };
  CsvRow header;
  bool has_payments = false;
  find_separator(text, [&](const CsvRow& row) {
    const bool has_date = std::ranges::any_of(row.cells, is_date);
    const bool has_amount = std::ranges::any_of(row.cells, is_amount);
    if (!has_date && !has_amount && filled(row) > std::max(filled(header), 1UZ)) header = row;
    has_payments |= has_date && has_amount;
    return has_date && has_amount && filled(header) > 0 && row.cells.size() == header.cells.size();
  });
  if (filled(header) < (has_payments ? 2 : 3)) {
    if (!has_payments) return {};
    return fail(Code::invalid, "the file looks like CSV, but has no header row; add one that names its columns, ",
                "such as Date, Amount, Name and Purpose");
  }
  constexpr std::size_t most_listed = 40;
  return fail_at(header.line, "these CSV columns name no date and amount that are known: ",
                 join(header.cells | std::views::take(most_listed) | std::views::transform(quote), ", "),
                 ". Say once which is which with create_csv_mapping, then import the file again");
}

}  // namespace portico::banking::csv

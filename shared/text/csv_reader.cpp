#include "shared/text/csv_reader.hpp"

#include <algorithm>

#include "shared/text/ascii.hpp"

namespace portico {

Result<bool> CsvReader::next(CsvRow& row) {
  while (const auto line = TRY(lines_.next())) {
    row.cells.clear();
    row.line = line->number;
    row.ended = line->ended;
    rest_ = line->text;
    // Files that were joined have a byte order mark in the middle.
    if (constexpr std::string_view mark = "\uFEFF"; rest_.starts_with(mark)) rest_.remove_prefix(mark.size());
    for (;; rest_.remove_prefix(1)) {
      if (row.cells.size() == most_cells) return fail_at(row.line, "the row has more than ", most_cells, " cells");
      while (rest_.starts_with(' ')) rest_.remove_prefix(1);
      if (rest_.starts_with('"')) {
        row.cells.emplace_back(trim(TRY(take_quoted(row))));
      } else {
        row.cells.emplace_back(trim(take_until_separator()));
      }
      if (rest_.empty()) break;
    }
    if (!std::ranges::all_of(row.cells, &std::string::empty)) return true;
  }
  return false;
}

std::string_view CsvReader::take_until_separator() {
  const std::string_view text = rest_.substr(0, rest_.find(separator_));
  rest_.remove_prefix(text.size());
  return text;
}

Result<std::string> CsvReader::take_quoted(CsvRow& row) {
  const auto unclosed = [&] { return fail_at(row.line, "a quotation mark opens a cell, and none closes it"); };
  std::string cell;
  rest_.remove_prefix(1);
  for (;;) {
    const std::size_t quote = rest_.find('"');
    cell += rest_.substr(0, quote);
    if (quote == std::string_view::npos) {
      const auto line = TRY(lines_.next());
      if (!line || cell.size() + line->text.size() >= LineReader::most_line_bytes) return unclosed();
      cell += '\n';
      rest_ = line->text;
      row.ended = line->ended;
      continue;
    }
    rest_.remove_prefix(quote + 1);
    if (!rest_.starts_with('"')) break;
    cell += '"';
    rest_.remove_prefix(1);
  }
  const std::string_view stray = take_until_separator();
  if (trim(stray).empty()) return cell;
  if (cell.contains('\n')) return unclosed();
  if (stray.ends_with('"')) return concat(cell, '"', stray.substr(0, stray.size() - 1));
  return concat('"', cell, '"', stray);
}

}  // namespace portico

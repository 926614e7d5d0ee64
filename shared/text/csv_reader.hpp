#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "shared/text/lines.hpp"

namespace portico {

struct CsvRow {
  // Trimmed. The lines of a cell are separated by `\n`.
  std::vector<std::string> cells;
  // Where it starts.
  std::size_t line = 0;
  // False for a last row that has no line end.
  bool ended = true;

  // Empty beyond the last cell.
  [[nodiscard]] std::string_view operator[](std::size_t index) const {
    return index < cells.size() ? std::string_view(cells[index]) : std::string_view();
  }
};

// Reads RFC 4180 with any separator. Exports often leave quotes in a text unescaped; those stay text, but may never
// join two lines, as that would swallow rows.
class CsvReader {
 public:
  static constexpr std::size_t most_cells = 500;

  CsvReader(TextReader& text, char separator) : lines_(text), separator_(separator) {}

  // Fills `row` with the next one that has any content. False at the end of the file.
  [[nodiscard]] Result<bool> next(CsvRow& row);

 private:
  [[nodiscard]] Result<std::string> take_quoted(CsvRow& row);
  [[nodiscard]] std::string_view take_until_separator();

  LineReader lines_;
  char separator_;
  // Of the current line.
  std::string_view rest_;
};

}  // namespace portico

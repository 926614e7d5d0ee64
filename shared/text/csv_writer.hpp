#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "shared/locale.hpp"

namespace portico {

// Writes CSV in which numbers and dates are values, and text is only ever text. A spreadsheet reads a file by the
// separator and decimal mark of its own language, so no file suits both.
class CsvWriter {
 public:
  explicit CsvWriter(Locale locale) : locale_(locale) {}

  // Begins the file, with the byte order mark by which Excel knows UTF-8.
  void header(std::span<const std::string_view> names);
  CsvWriter& text(std::string_view text);
  CsvWriter& number(Money number);
  CsvWriter& date(Date date) { return cell(to_text(date)); }
  CsvWriter& optional_number(std::optional<std::int64_t> minor, std::uint8_t decimals) {
    return minor ? number({*minor, decimals}) : cell("");
  }
  CsvWriter& optional_date(std::optional<Date> day) { return day ? date(*day) : cell(""); }
  void end_row();

  [[nodiscard]] std::size_t size() const { return out_.size(); }
  [[nodiscard]] std::string take() { return std::move(out_); }

 private:
  CsvWriter& cell(std::string_view content);

  Locale locale_;
  std::string out_;
  bool in_row_ = false;
};

}  // namespace portico

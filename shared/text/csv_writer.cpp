#include "shared/text/csv_writer.hpp"

#include <algorithm>

#include "shared/text/ascii.hpp"

namespace portico {
namespace {

bool starts_formula(std::string_view text) {
  if (text.starts_with('\t') || text.starts_with('\r')) return true;
  text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n\""), text.size()));
  // Some locales take the full-width forms too.
  constexpr std::string_view signs[]{"=", "+", "-", "@", "＝", "＋", "－", "＠"};
  return std::ranges::any_of(signs, [text](std::string_view sign) { return text.starts_with(sign); });
}

// Read as a number, it would lose its leading zeros or its last digits.
bool is_fragile_number(std::string_view text) {
  constexpr std::size_t most_digits_shown = 11;
  return is_digits(text) && (text.starts_with('0') || text.size() > most_digits_shown);
}

}  // namespace

void CsvWriter::header(std::span<const std::string_view> names) {
  out_ += "\uFEFF";
  for (const auto name : names) cell(name);
  end_row();
}

CsvWriter& CsvWriter::cell(std::string_view content) {
  if (std::exchange(in_row_, true)) out_ += locale_ == Locale::de ? ';' : ',';
  out_ += content;
  return *this;
}

CsvWriter& CsvWriter::text(std::string_view text) {
  if (text.empty()) return cell("");
  cell(starts_formula(text) || is_fragile_number(text) ? "\"'" : "\"");
  // A spreadsheet of the other language splits at the other separator, and sees no quotes around the pieces.
  const char other_separator = locale_ == Locale::de ? ',' : ';';
  // A piece that could call nothing is left alone, and with it a price such as `100,- EUR`.
  const auto calls_end = text.find_last_of("=(|!") + 1;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    out_ += c;
    if (c == '"') out_ += c;
    const bool may_end_cell = c == other_separator || c == '\t' || c == '\r' || c == '\n';
    if (may_end_cell && at < calls_end && starts_formula(text.substr(at + 1))) out_ += '\'';
  }
  out_ += '"';
  return *this;
}

CsvWriter& CsvWriter::number(Money number) {
  auto digits = to_text(number);
  if (locale_ == Locale::de) std::ranges::replace(digits, '.', ',');
  return cell(digits);
}

void CsvWriter::end_row() {
  out_ += "\r\n";
  in_row_ = false;
}

}  // namespace portico

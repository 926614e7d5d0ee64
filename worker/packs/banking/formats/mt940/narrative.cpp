#include "worker/packs/banking/formats/mt940/narrative.hpp"

#include <string_view>

#include "shared/text/ascii.hpp"
#include "shared/text/utf8.hpp"
#include "worker/packs/banking/formats/mt940/fields.hpp"
#include "worker/packs/banking/formats/mt940/keywords.hpp"
#include "worker/packs/banking/formats/values.hpp"

namespace portico::banking::mt940 {
namespace {

constexpr auto npos = std::string_view::npos;

// The number in the two digits that start the text, or -1.
int leading_code(std::string_view text) {
  return text.size() >= 2 && is_digit(text[0]) && is_digit(text[1]) ? ((text[0] - '0') * 10) + (text[1] - '0') : -1;
}

bool is_purpose_code(int code) { return (code >= 20 && code <= 29) || (code >= 60 && code <= 65); }

bool is_subfield_code(int code) {
  return code == 0 || code == 10 || is_purpose_code(code) || (code >= 30 && code <= 38) || code == 70 || code == 71;
}

// Where the next subfield starts. A separator before any other number is the payer's text.
std::size_t find_subfield(std::string_view text, char separator) {
  std::size_t at = text.find(separator);
  while (at != npos && !is_subfield_code(leading_code(text.substr(at + 1)))) at = text.find(separator, at + 1);
  return at;
}

// `166?00GUTSCHRIFT?20…`: a business code, then numbered subfields. Outside Germany the separator varies.
bool read_subfields(std::string_view text, Entry& entry) {
  const std::size_t start = text.find_first_not_of("0123456789 ");
  if (start == npos || !std::string_view("?~<>^").contains(text[start])) return false;
  const char separator = text[start];
  text.remove_prefix(start);
  if (find_subfield(text, separator) != 0) return false;

  std::string purpose;
  std::string name;
  while (!text.empty()) {
    const int code = leading_code(text.substr(1));
    text.remove_prefix(3);
    const std::string_view value = text.substr(0, find_subfield(text, separator));
    text.remove_prefix(value.size());
    if (trim(value).empty() && !is_purpose_code(code)) continue;

    if (code == 0) entry.details.type = clean_text(value);
    if (is_purpose_code(code)) purpose += value;
    if (code == 30 && is_letter(trim(value).front())) entry.counterpart.bic = clean_identifier(value);
    if (code == 31 || code == 38) entry.counterpart.iban = clean_identifier(value);
    if (code == 32 || code == 33) name += value;
  }
  entry.counterpart.name = clean_text(name);
  read_sepa_keywords(purpose, entry);
  return true;
}

// In free text a full line was wrapped, perhaps inside a word, while a shorter one was ended on purpose.
std::string as_prose(std::string_view lines) {
  constexpr std::size_t tag_width = std::string_view(":86:").size();
  std::string prose;
  for (const std::string_view line : split(lines, '\n')) {
    const std::size_t width = count_code_points(line);
    const bool is_full = width == line_width || (prose.empty() && width + tag_width == line_width);
    prose += line;
    if (!is_full) prose += ' ';
  }
  return clean_text(prose);
}

void read_narrative(std::string_view lines, Entry& entry) {
  std::string joined(lines);
  std::erase(joined, '\n');
  entry.details.original = find_original_amount(joined, entry);
  if (read_subfields(joined, entry) || read_slash_keywords(trim(joined), entry)) return;
  if (joined.contains("SVWZ+") || joined.contains("EREF+"))
    read_sepa_keywords(joined, entry);
  else
    read_free_text(as_prose(lines), entry);
}

// Each line starts with a number: 01 to 14 hold the purpose, 15 and 16 the name, 17 the booking text.
void read_non_swift(std::string_view lines, Entry& entry) {
  std::string name;
  for (const std::string_view line : split(lines, '\n')) {
    const int code = leading_code(line);
    if (code >= 1 && code <= 14) add_words(entry.details.purpose, line.substr(2));
    if (code == 15 || code == 16) name += line.substr(2);
    if (code == 17) entry.details.type = clean_text(line.substr(2));
  }
  entry.counterpart.name = clean_text(name);
}

void read_supplement(std::string_view text, Entry& entry) {
  if (!entry.details.original) entry.details.original = find_original_amount(text, entry);
  if (looks_like_iban(text)) {
    if (entry.counterpart.iban.empty()) entry.counterpart.iban = clean_identifier(text);
  } else if (entry.details.purpose.empty() && !text.starts_with('/')) {
    entry.details.purpose = clean_reference(text);
  }
}

}  // namespace

void describe(Entry& entry, const Notes& notes) {
  if (trim(notes.narrative).empty())
    read_non_swift(notes.non_swift, entry);
  else
    read_narrative(notes.narrative, entry);
  read_supplement(trim(notes.supplement), entry);
}

}  // namespace portico::banking::mt940

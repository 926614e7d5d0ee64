#include "worker/packs/banking/formats/ofx/tags.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <utility>

#include <utf8proc.h>

#include "shared/text/ascii.hpp"
#include "shared/text/lines.hpp"
#include "worker/packs/banking/formats/values.hpp"

namespace portico::banking::ofx {
namespace {

constexpr std::size_t npos = std::string_view::npos;

// The length of the tag that `text` starts with, or 0.
std::size_t tag_length(std::string_view text) {
  constexpr std::size_t longest = 256;
  if (!text.starts_with('<')) return 0;
  text = text.substr(0, longest);
  std::size_t at = text.starts_with("</") ? 2 : 1;
  if (at == text.size() || !is_letter(text[at])) return 0;
  while (at < text.size() && (is_alphanumeric(text[at]) || std::string_view("._-").contains(text[at]))) ++at;
  const std::size_t end = text.find_first_of("<>", at);
  if (end == npos || text[end] != '>') return 0;
  const std::string_view attributes = trim(text.substr(at, end - at));
  return attributes.empty() || attributes == "/" || attributes.starts_with("xmlns") ? end + 1 : 0;
}

std::optional<std::string> entity_value(std::string_view name) {
  constexpr std::pair<std::string_view, char> named[]{{"amp", '&'},  {"lt", '<'},    {"gt", '>'},
                                                      {"quot", '"'}, {"apos", '\''}, {"nbsp", ' '}};
  for (const auto& [known, letter] : named)
    if (equal_ignoring_case(name, known)) return std::string(1, letter);
  if (!name.starts_with('#')) return std::nullopt;

  const bool is_hex = name.starts_with("#x");
  const char* last = name.data() + name.size();
  utf8proc_int32_t code_point = 0;
  const auto parsed = std::from_chars(name.data() + (is_hex ? 2 : 1), last, code_point, is_hex ? 16 : 10);
  if (parsed.ptr != last || code_point <= 0 || !utf8proc_codepoint_valid(code_point)) return std::nullopt;
  std::array<utf8proc_uint8_t, 4> bytes{};
  return std::string(bytes.begin(), bytes.begin() + utf8proc_encode_char(code_point, bytes.data()));
}

}  // namespace

std::string_view TagReader::ahead() {
  while (buffer_.size() - position_ <= most_text_bytes) {
    if (text_.peek().empty()) break;
    buffer_.erase(0, std::exchange(position_, 0));
    static_cast<void>(text_.append_to(buffer_));
  }
  return std::string_view(buffer_).substr(position_);
}

void TagReader::advance(std::size_t bytes) {
  line_ += count_line_ends(std::string_view(buffer_).substr(position_, bytes));
  position_ += bytes;
}

Result<std::string> TagReader::take_text() {
  constexpr std::string_view cdata = "<![CDATA[";
  constexpr std::size_t longest_entity = 10;
  const std::size_t line = line_;
  std::string text;
  for (auto rest = ahead(); !rest.empty() && tag_length(rest) == 0; rest = ahead()) {
    if (rest.starts_with(cdata) || rest.starts_with("<!--")) {
      const bool is_cdata = rest.starts_with(cdata);
      const std::size_t end = rest.substr(0, most_text_bytes).find(is_cdata ? "]]>" : "-->");
      if (end == npos) return fail_at(line_, "a comment or CDATA section does not end");
      if (is_cdata) text += rest.substr(cdata.size(), end - cdata.size());
      advance(end + 3);
    } else if (rest.starts_with("<!DOCTYPE") || rest.starts_with("<!ENTITY")) {
      return fail_at(line_, "DOCTYPE and entity declarations are not accepted");
    } else if (const auto end = rest.starts_with('&') ? rest.substr(0, longest_entity).find(';') : npos; end != npos) {
      const auto value = entity_value(rest.substr(1, end - 1));
      text += value.value_or("&");
      advance(value ? end + 1 : 1);
    } else {
      const std::string_view plain = rest.substr(0, rest.find_first_of("<&", 1));
      text += plain;
      advance(plain.size());
    }
    if (text.size() > most_text_bytes) return fail_at(line, "a text is longer than ", most_text_bytes / 1024, " KB");
  }
  return text;
}

Result<std::optional<Tag>> TagReader::next() {
  // Only the file's header comes before a tag without following one.
  TRY(take_text());
  const std::string_view rest = ahead();
  if (rest.empty()) return std::nullopt;
  Tag tag{.name = upper_case(rest.substr(1, rest.find_first_of("/> \t\n", 2) - 1)), .line = line_};
  advance(tag_length(rest));
  tag.text = clean_text(TRY(take_text()));
  return tag;
}

}  // namespace portico::banking::ofx

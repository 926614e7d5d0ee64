#include "shared/eml.hpp"

#include <algorithm>

#include "shared/crypto.hpp"
#include "shared/http.hpp"
#include "shared/text/ascii.hpp"
#include "shared/text/concat.hpp"
#include "shared/text/utf8.hpp"

namespace portico {
namespace {

using std::string_view_literals::operator""sv;

// Every part is in Base64, which has neither hyphens nor underscores.
constexpr std::string_view boundary = "=_part";

// Whether the separator stands once, between two runs of letters, digits and the given signs.
bool is_pair(std::string_view text, char separator, bool (*is_sign)(char)) {
  constexpr std::size_t longest = 254;
  const auto is_allowed = [&](char c) { return c == separator || is_alphanumeric(c) || is_sign(c); };
  return text.size() <= longest && std::ranges::count(text, separator) == 1 && text.front() != separator &&
         text.back() != separator && std::ranges::all_of(text, is_allowed);
}

std::string address_line(std::string_view name, std::string_view address) {
  // RFC 6532 lets an address hold UTF-8.
  const auto is_sign = [](char c) {
    return static_cast<unsigned char>(c) > 127 || ".!#$%&'*+-/=?^_`{|}~"sv.contains(c);
  };
  return is_pair(address, '@', is_sign) && !address.contains("=?") ? concat(name, ": ", address, "\r\n") : "";
}

// `Mon, 04 Jan 2027 09:30:00 +0000`.
std::string mail_date(Instant instant) {
  const auto day = std::chrono::floor<std::chrono::days>(instant);
  const auto weekday = "SunMonTueWedThuFriSat"sv.substr(3 * std::chrono::weekday(day).c_encoding(), 3);
  const auto month = static_cast<unsigned>(std::chrono::year_month_day(day).month()) - 1;
  const auto iso = to_text(instant);
  return concat(weekday, ", ", iso.substr(8, 2), ' ', "JanFebMarAprMayJunJulAugSepOctNovDec"sv.substr(3 * month, 3),
                ' ', iso.substr(0, 4), ' ', iso.substr(11, 8), " +0000");
}

bool needs_no_encoding(std::string_view text) {
  constexpr std::size_t room_on_a_line = 60;
  const auto is_plain = [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; };
  return text.size() <= room_on_a_line && !text.contains("=?") && std::ranges::all_of(text, is_plain);
}

// On one line, and cut between characters.
std::vector<std::string> pieces_of(std::string text, std::size_t bytes) {
  std::ranges::replace_if(text, [](unsigned char c) { return c < ' '; }, ' ');
  std::vector<std::string> pieces;
  for (std::string_view rest = text; !utf8_prefix(rest, bytes).empty(); rest.remove_prefix(pieces.back().size())) {
    pieces.emplace_back(utf8_prefix(rest, bytes));
  }
  return pieces;
}

// RFC 2047.
std::string encoded_subject(const std::string& subject) {
  if (needs_no_encoding(subject)) return subject;
  auto words = pieces_of(subject, 39);
  for (auto& word : words) word = concat("=?UTF-8?B?", to_base64(word), "?=");
  return join(words, "\r\n ");
}

// RFC 2231.
std::string file_name_parameters(const std::string& name) {
  if (needs_no_encoding(name)) return concat(";\r\n filename=\"", name, '"');
  std::string out;
  for (int number = 0; const auto& piece : pieces_of(name, 18)) {
    out += concat(";\r\n filename*", number, number == 0 ? "*=UTF-8''" : "*=", percent_encode(piece));
    ++number;
  }
  return out;
}

void add_content(std::string& file, std::string_view media_type, std::string_view bytes) {
  constexpr std::size_t bytes_on_a_line = 57;
  file += concat("Content-Type: ", media_type, "\r\nContent-Transfer-Encoding: base64\r\n\r\n");
  for (std::size_t at = 0; at < bytes.size(); at += bytes_on_a_line) {
    file.append(to_base64(bytes.substr(at, bytes_on_a_line))) += "\r\n";
  }
}

std::string with_crlf(std::string_view text) {
  std::string out;
  for (const char c : text) {
    if (c == '\n' && !out.ends_with('\r')) out += '\r';
    out += c;
  }
  return out;
}

}  // namespace

bool is_media_type(std::string_view text) {
  return is_pair(text, '/', [](char c) { return ".+-_"sv.contains(c); });
}

std::string to_eml(const UnsentMail& mail) {
  // The first is Outlook's and Thunderbird's mark of a draft, the second Apple Mail's.
  auto file = concat("X-Unsent: 1\r\nX-Uniform-Type-Identifier: com.apple.mail-draft\r\n",
                     address_line("From", mail.from), address_line("To", mail.to), "Date: ", mail_date(mail.written_at),
                     "\r\nSubject: ", encoded_subject(mail.subject), "\r\nMIME-Version: 1.0\r\n");
  const auto delimiter = concat("\r\n--", boundary);
  if (!mail.attachments.empty()) {
    file += concat("Content-Type: multipart/mixed; boundary=\"", boundary, "\"\r\n", delimiter, "\r\n");
  }
  add_content(file, "text/plain; charset=utf-8", with_crlf(mail.text));
  for (const auto& [name, media_type, bytes] : mail.attachments) {
    file += concat(delimiter, "\r\nContent-Disposition: attachment", file_name_parameters(name), "\r\n");
    add_content(file, is_media_type(media_type) ? media_type : "application/octet-stream", bytes);
  }
  if (!mail.attachments.empty()) file += concat(delimiter, "--\r\n");
  return file;
}

}  // namespace portico

#include "shared/icalendar.hpp"

#include <string_view>

#include "shared/text/concat.hpp"
#include "shared/text/utf8.hpp"

namespace portico {
namespace {

using std::string_view_literals::operator""sv;

bool is_control(char c) { return (c >= 0 && c < ' ' && c != '\t') || c == '\x7F'; }

std::string escaped(std::string_view text) {
  std::string out;
  for (const char c : text) {
    if ("\\;,\n"sv.contains(c)) out += '\\';
    out += c == '\n' ? 'n' : c;
  }
  return out;
}

// `20260902T123000Z`.
std::string utc(Instant instant) {
  auto text = to_text(instant).substr(0, "2026-09-02T12:30:00"sv.size());
  std::erase_if(text, [](char c) { return c == '-' || c == ':'; });
  return text + 'Z';
}

// Lines have at most 75 bytes, and break between characters. An empty value is left out.
void add_line(std::string& file, std::string_view name, std::string_view value) {
  if (value.empty()) return;
  auto line = concat(name, ':', value);
  std::erase_if(line, is_control);
  std::string_view indent;
  for (std::string_view rest = line; !rest.empty(); indent = " ") {
    const auto piece = utf8_prefix(rest, 75 - indent.size());
    if (piece.empty()) break;
    file += concat(indent, piece, "\r\n");
    rest.remove_prefix(piece.size());
  }
}

}  // namespace

std::string to_icalendar(const CalendarEvent& event) {
  // No METHOD: under RFC 5546 each one needs an organiser, and makes mail programs offer replies that nobody reads.
  std::string file = "BEGIN:VCALENDAR\r\nVERSION:2.0\r\nPRODID:-//Portico//EN\r\nBEGIN:VEVENT\r\n";
  add_line(file, "UID", escaped(event.uid));
  add_line(file, "SEQUENCE", concat(event.sequence));
  add_line(file, "DTSTAMP", utc(event.written_at));
  add_line(file, "DTSTART", utc(event.start));
  if (event.end > event.start) add_line(file, "DTEND", utc(event.end));
  add_line(file, "STATUS", event.cancelled ? "CANCELLED" : "CONFIRMED");
  add_line(file, "SUMMARY", escaped(event.summary));
  add_line(file, "DESCRIPTION", escaped(event.description));
  add_line(file, "LOCATION", escaped(event.location));
  add_line(file, "URL", event.url);
  return file + "END:VEVENT\r\nEND:VCALENDAR\r\n";
}

}  // namespace portico

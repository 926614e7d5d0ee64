#include "shared/time.hpp"

#include <algorithm>
#include <cstddef>

#include "shared/text/ascii.hpp"

namespace portico {
namespace {

namespace chrono = std::chrono;

bool skip(std::string_view& text, std::string_view any_of) {
  if (text.empty() || !any_of.contains(text.front())) return false;
  text.remove_prefix(1);
  return true;
}

std::optional<int> take_number(std::string_view& text, std::size_t digits, int most) {
  if (text.size() < digits || !is_digits(text.substr(0, digits))) return std::nullopt;
  const auto value = static_cast<int>(*parse_integer(text.substr(0, digits)));
  text.remove_prefix(digits);
  return value <= most ? std::optional(value) : std::nullopt;
}

std::optional<Duration> take_time_of_day(std::string_view& text) {
  const auto hours = take_number(text, 2, 23);
  const auto minutes = skip(text, ":") ? take_number(text, 2, 59) : std::nullopt;
  const auto seconds = skip(text, ":") ? take_number(text, 2, 59) : 0;
  if (!hours || !minutes || !seconds) return std::nullopt;
  Duration time = chrono::hours(*hours) + chrono::minutes(*minutes) + chrono::seconds(*seconds);
  if (skip(text, ".,")) {
    if (text.empty() || !is_digit(text.front())) return std::nullopt;
    for (int weight = 100; !text.empty() && is_digit(text.front()); weight /= 10, text.remove_prefix(1)) {
      time += Duration((text.front() - '0') * weight);
    }
  }
  return time;
}

std::optional<chrono::minutes> parse_zone(std::string_view text) {
  if (text.empty() || text == "Z" || text == "z") return chrono::minutes(0);
  const int sign = text.front() == '-' ? -1 : 1;
  if (!skip(text, "+-")) return std::nullopt;
  const auto hours = take_number(text, 2, 23);
  const auto minutes = skip(text, ":") || !text.empty() ? take_number(text, 2, 59) : 0;
  if (!hours || !minutes || !text.empty()) return std::nullopt;
  return chrono::minutes(sign * (*hours * 60 + *minutes));
}

char* put_digits(char* out, unsigned value, int digits) {
  for (int i = digits - 1; i >= 0; --i, value /= 10) out[i] = static_cast<char>('0' + value % 10);
  return out + digits;
}

char* put_digits(char* out, char before, unsigned value, int digits) {
  *out = before;
  return put_digits(out + 1, value, digits);
}

}  // namespace

std::optional<Date> make_date(int year, int month, int day) {
  if (year < 1 || year > 9999 || month < 1 || month > 12 || day < 1 || day > 31) return std::nullopt;
  const auto date = chrono::year(year) / month / day;
  return date.ok() ? std::optional(Date(date)) : std::nullopt;
}

std::optional<Date> parse_date(std::string_view text) {
  const auto year = take_number(text, 4, 9999);
  const auto month = skip(text, "-") ? take_number(text, 2, 12) : std::nullopt;
  const auto day = skip(text, "-") ? take_number(text, 2, 31) : std::nullopt;
  if (!year || !month || !day || !text.empty()) return std::nullopt;
  return make_date(*year, *month, *day);
}

std::optional<Instant> parse_instant(std::string_view text) {
  constexpr std::size_t date_length = 10;
  const auto date = parse_date(text.substr(0, date_length));
  if (!date) return std::nullopt;
  text.remove_prefix(date_length);
  if (text.empty()) return Instant(*date);
  const auto time = skip(text, "Tt ") ? take_time_of_day(text) : std::nullopt;
  const auto zone = parse_zone(text);
  if (!time || !zone) return std::nullopt;
  const Instant instant = *date + *time - *zone;
  const auto year = chrono::year_month_day(chrono::floor<chrono::days>(instant)).year();
  return year >= chrono::year(1) && year <= chrono::year(9999) ? std::optional(instant) : std::nullopt;
}

char* to_chars(char* out, Date date) {
  const chrono::year_month_day day(date);
  out = put_digits(out, static_cast<unsigned>(static_cast<int>(day.year())), 4);
  out = put_digits(out, '-', static_cast<unsigned>(day.month()), 2);
  return put_digits(out, '-', static_cast<unsigned>(day.day()), 2);
}

char* to_chars(char* out, Instant instant) {
  const Date date = chrono::floor<chrono::days>(instant);
  const auto milliseconds = static_cast<unsigned>((instant - date).count());
  out = put_digits(to_chars(out, date), 'T', milliseconds / 3'600'000, 2);
  out = put_digits(out, ':', milliseconds / 60'000 % 60, 2);
  out = put_digits(out, ':', milliseconds / 1000 % 60, 2);
  out = put_digits(out, '.', milliseconds % 1000, 3);
  *out = 'Z';
  return out + 1;
}

std::string to_text(Date date) {
  char text[24];
  return {text, to_chars(text, date)};
}

std::string to_text(Instant instant) {
  char text[24];
  return {text, to_chars(text, instant)};
}

}  // namespace portico

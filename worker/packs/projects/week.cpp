#include "worker/packs/projects/week.hpp"

#include "shared/text/ascii.hpp"

namespace portico::projects {

namespace chrono = std::chrono;

Date monday_of(Date day) { return day - (chrono::weekday(day) - chrono::Monday); }

std::string week_of(Date day) {
  // A week belongs to the year of its Thursday.
  const Date thursday = monday_of(day) + chrono::days(3);
  const Date new_year = chrono::year_month_day(thursday).year() / 1 / 1;
  const auto week = (thursday - new_year).count() / 7 + 1;
  return concat(to_text(new_year).substr(0, 5), week < 10 ? "W0" : "W", week);
}

Result<Date> read_week(std::string_view text, Date today) {
  if (text.empty()) return monday_of(today);
  if (const auto day = parse_date(text)) return monday_of(*day);
  const auto in_first_week = text.size() == 8 ? parse_date(concat(text.substr(0, 4), "-01-04")) : std::nullopt;
  if (in_first_week && is_digits(text.substr(6))) {
    const Date monday = monday_of(*in_first_week) + chrono::weeks(*parse_integer(text.substr(6)) - 1);
    if (equal_ignoring_case(week_of(monday), text)) return monday;
  }
  return fail(Code::invalid, "week: must be an ISO week that exists, such as ", week_of(today));
}

}  // namespace portico::projects

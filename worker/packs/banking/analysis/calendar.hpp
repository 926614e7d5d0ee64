#pragma once

#include <chrono>

#include "shared/time.hpp"

namespace portico::banking {

[[nodiscard]] inline Date start_of_month(Date date) {
  const std::chrono::year_month_day day(date);
  return day.year() / day.month() / 1;
}

// The same day of another month, or that month's last.
[[nodiscard]] inline Date add_months(Date date, int count) {
  const auto day = std::chrono::year_month_day(date) + std::chrono::months(count);
  return day.ok() ? Date(day) : Date(day.year() / day.month() / std::chrono::last);
}

}  // namespace portico::banking

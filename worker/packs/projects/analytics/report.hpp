#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "worker/packs/projects/analytics/source.hpp"

namespace portico::projects {

enum class Metric : std::uint8_t { page_views, signups, active_users, sessions };
constexpr auto choices(Metric) { return std::array{"pageViews"sv, "signups"sv, "activeUsers"sv, "sessions"sv}; }

// Whole days up to yesterday, and as many before them to compare with.
struct Window {
  Date first;
  std::int64_t days = 0;

  static constexpr Field fields[]{computed<&Window::first>("first"), computed<&Window::days>("days")};

  [[nodiscard]] Date last() const { return first + std::chrono::days(days - 1); }
  [[nodiscard]] Date previous_first() const { return first - std::chrono::days(days); }
  [[nodiscard]] Date previous_last() const { return first - std::chrono::days(1); }
};

// What a provider has counted. A metric that it was not asked for is left out, and never shown as zero.
class Traffic {
 public:
  Traffic(Window window, std::string time_zone) : window_(window), time_zone_(std::move(time_zone)) {}

  // Starts each of its days at zero.
  void measure(Metric metric);
  // False for a day outside the window, or a count that cannot be.
  [[nodiscard]] bool add(Metric metric, std::optional<Date> day, std::optional<std::int64_t> count);
  // For people and sessions, whose days do not add up. Both periods start at zero.
  [[nodiscard]] bool set_total(Metric metric, bool is_current, std::optional<std::int64_t> count);

  [[nodiscard]] RawJson to_json(const AnalyticsSource& source, std::vector<std::string_view> warnings = {}) const;

 private:
  struct Series {
    std::vector<std::int64_t> days;
    // The previous period's, and the current one's.
    std::optional<std::array<std::int64_t, 2>> totals;
  };

  void write_totals(JsonWriter& out, bool is_current) const;
  void write_changes(JsonWriter& out) const;
  void write_days(JsonWriter& out) const;

  Window window_;
  std::string time_zone_;
  std::array<Series, choices(Metric()).size()> series_;
};

}  // namespace portico::projects

#include "worker/packs/projects/analytics/report.hpp"

#include <cstdlib>
#include <utility>

namespace portico::projects {
namespace {

constexpr auto names = choices(Metric());

// Far above any site's, and low enough that no sum or percentage overflows.
constexpr std::int64_t highest_count = 1'000'000'000'000'000;

bool is_count(std::optional<std::int64_t> count) { return count && *count >= 0 && *count <= highest_count; }

// To one decimal. There is none from zero.
std::string percent(std::int64_t change, std::int64_t base) {
  if (base == 0) return "null";
  const auto tenths = (1000 * std::abs(change) + base / 2) / base;
  return concat(change < 0 && tenths > 0 ? "-" : "", tenths / 10, '.', tenths % 10);
}

}  // namespace

void Traffic::measure(Metric metric) {
  Series& series = series_[std::to_underlying(metric)];
  series.days.resize(static_cast<std::size_t>(2 * window_.days));
  if (metric == Metric::page_views || metric == Metric::signups) series.totals.emplace();
}

bool Traffic::add(Metric metric, std::optional<Date> day, std::optional<std::int64_t> count) {
  if (!day || *day < window_.previous_first() || *day > window_.last() || !is_count(count)) return false;
  Series& series = series_[std::to_underlying(metric)];
  if (series.days.empty()) return true;
  auto& of_day = series.days[static_cast<std::size_t>((*day - window_.previous_first()).count())];
  of_day += *count;
  if (!series.totals) return is_count(of_day);
  return is_count((*series.totals)[*day >= window_.first ? 1 : 0] += *count);
}

bool Traffic::set_total(Metric metric, bool is_current, std::optional<std::int64_t> count) {
  if (!is_count(count)) return false;
  auto& totals = series_[std::to_underlying(metric)].totals;
  if (!totals) totals.emplace();
  (*totals)[is_current ? 1 : 0] = *count;
  return true;
}

void Traffic::write_totals(JsonWriter& out, bool is_current) const {
  out.key("totals").begin_object();
  for (std::size_t at = 0; at < names.size(); ++at) {
    if (const auto& totals = series_[at].totals) out.member(names[at], (*totals)[is_current ? 1 : 0]);
  }
  out.end_object();
}

void Traffic::write_changes(JsonWriter& out) const {
  out.key("change").begin_object();
  for (std::size_t at = 0; at < names.size(); ++at) {
    if (!series_[at].totals) continue;
    const auto [before, now] = *series_[at].totals;
    out.key(names[at]).begin_object().member("absolute", now - before);
    out.key("percent").raw(percent(now - before, before)).end_object();
  }
  out.end_object();
}

void Traffic::write_days(JsonWriter& out) const {
  out.key("daily").begin_array();
  for (std::int64_t day = 0; day < window_.days; ++day) {
    out.begin_object().member("date", Date(window_.first + std::chrono::days(day)));
    for (std::size_t at = 0; at < names.size(); ++at) {
      const auto& days = series_[at].days;
      if (!days.empty()) out.member(names[at], days[static_cast<std::size_t>(window_.days + day)]);
    }
    out.end_object();
  }
  out.end_array();
}

RawJson Traffic::to_json(const AnalyticsSource& source, std::vector<std::string_view> warnings) const {
  JsonWriter out;
  out.begin_object().member("provider", name_of(source.provider)).optional_member("timeZone", time_zone_);
  out.optional_member("signupEvent", source.signup_event);
  write_totals(out.member("from", window_.first).member("to", window_.last()), true);
  out.key("previous").begin_object().member("from", window_.previous_first()).member("to", window_.previous_last());
  write_totals(out, false);
  write_changes(out.end_object());
  write_days(out);

  if (!source.signup_event)
    warnings.emplace_back("signups are not_configured: no sign-up event is named in the console");
  if (const Series& users = series_[std::to_underlying(Metric::active_users)]; !users.days.empty() && !users.totals) {
    warnings.emplace_back("the totals of users and sessions could not be read, and their days do not add up");
  }
  if (!warnings.empty()) out.array_member("warnings", warnings);
  return out.end_object().take_json();
}

}  // namespace portico::projects

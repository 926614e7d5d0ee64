#include <algorithm>
#include <span>
#include <utility>

#include "shared/schema/binary.hpp"
#include "worker/packs/projects/analytics/providers.hpp"
#include "worker/packs/projects/google/exchange.hpp"

namespace portico::projects {
namespace {

constexpr Metric visits[]{Metric::page_views, Metric::active_users, Metric::sessions};
constexpr Metric signups[]{Metric::signups};
constexpr Metric distinct[]{Metric::active_users, Metric::sessions};
// In the order of Metric.
constexpr std::string_view google_names[]{"screenPageViews", "eventCount", "activeUsers", "sessions"};

enum class Rows : std::uint8_t { by_day, by_period };

GoogleCall report_call(const AnalyticsSource& source, Window window, std::span<const Metric> metrics, Rows rows) {
  JsonWriter out;
  const auto range = [&out](std::string_view name, Date first, Date last) {
    out.begin_object().member("name", name).member("startDate", first).member("endDate", last).end_object();
  };
  out.begin_object().key("dateRanges").begin_array();
  if (rows == Rows::by_day) {
    range("both", window.previous_first(), window.last());
    out.end_array().key("dimensions").raw(R"([{"name":"date"}])");
  } else {
    range("current", window.first, window.last());
    range("previous", window.previous_first(), window.previous_last());
    out.end_array();
  }
  out.key("metrics").begin_array();
  for (const Metric metric : metrics)
    out.begin_object().member("name", google_names[std::to_underlying(metric)]).end_object();
  out.end_array();
  if (metrics.front() == Metric::signups) {
    out.key("dimensionFilter").begin_object().key("filter").begin_object().member("fieldName", "eventName");
    out.key("stringFilter").begin_object().member("matchType", "EXACT").member("caseSensitive", true);
    out.optional_member("value", source.signup_event).end_object().end_object().end_object();
  }
  return {source.connected_by.value_or(0), GoogleAccess::analytics,
          concat("/properties/", source.site_id.value_or(0), ":runReport"), out.end_object().take()};
}

// A report without data has no `rows` at all. With an `emptyReason`, that does not mean zero.
bool is_whole(JsonView report) {
  if (!report["metadata"]["emptyReason"].text().value_or("").empty()) return false;
  const auto rows = report["rows"];
  const auto count = static_cast<std::int64_t>(rows.size());
  const bool is_empty =
      !rows.exists() && (report["metricHeaders"].is_array() || report["kind"].text() == "analyticsData#runReport");
  return (rows.is_array() || is_empty) && report["rowCount"].integer().value_or(count) == count;
}

std::string_view label_of(JsonView row) { return row["dimensionValues"][0]["value"].text().value_or(""); }

std::optional<std::int64_t> count_in(JsonView row, std::size_t position) {
  return parse_integer(row["metricValues"][position]["value"].text().value_or(""));
}

Result<> add_days(Traffic& traffic, JsonView report, std::span<const Metric> metrics) {
  bool is_sound = is_whole(report);
  for (const Metric metric : metrics) traffic.measure(metric);
  for (const auto row : report["rows"].items()) {
    const auto digits = label_of(row).size() == 8 ? static_cast<int>(parse_integer(label_of(row)).value_or(0)) : 0;
    const auto day = make_date(digits / 10'000, digits / 100 % 100, digits % 100);
    for (std::size_t at = 0; at < metrics.size(); ++at)
      is_sound = is_sound && traffic.add(metrics[at], day, count_in(row, at));
  }
  if (is_sound) return {};
  return fail(Code::not_available, "Google Analytics' answer is not the report that was asked for");
}

// Unchanged if the report cannot be read.
Traffic with_totals(const Traffic& before, JsonView report) {
  Traffic traffic = before;
  bool is_sound = is_whole(report);
  for (std::size_t at = 0; at < std::size(distinct); ++at) {
    std::ignore = traffic.set_total(distinct[at], true, 0);
    for (const auto row : report["rows"].items()) {
      is_sound = is_sound && (label_of(row) == "current" || label_of(row) == "previous") &&
                 traffic.set_total(distinct[at], label_of(row) == "current", count_in(row, at));
    }
  }
  return is_sound ? traffic : before;
}

std::vector<std::string_view> caveats_of(std::span<const Json> reports) {
  const auto is_sampled = [](JsonView report) { return report["metadata"]["samplingMetadatas"].size() > 0; };
  const auto may_lack_some = [](JsonView report) {
    const auto metadata = report["metadata"];
    return metadata["subjectToThresholding"].boolean() == true || metadata["dataLossFromOtherRow"].boolean() == true;
  };
  std::vector<std::string_view> caveats;
  if (std::ranges::any_of(reports, is_sampled)) caveats.emplace_back("Google estimated these figures from a sample");
  if (std::ranges::any_of(reports, may_lack_some)) caveats.emplace_back("Google may have left small counts out");
  return caveats;
}

}  // namespace

Result<ToolOutcome> ask_ga4(Workspace& workspace, const AnalyticsSource& source, Window window) {
  auto exchange = GoogleExchange::resumed(workspace).value_or(GoogleExchange());
  auto& calls = exchange.calls;
  if (calls.empty()) {
    calls = {report_call(source, window, visits, Rows::by_day), report_call(source, window, distinct, Rows::by_period)};
    if (source.signup_event) calls.push_back(report_call(source, window, signups, Rows::by_day));
    exchange.memo = pack(window);
  }
  if (auto fetch = exchange.advance(workspace)) return *std::move(fetch);

  const auto by_day = TRY(calls[0].read());
  Traffic traffic(unpack<Window>(exchange.memo).value_or(window),
                  std::string(by_day["metadata"]["timeZone"].text().value_or("")));
  TRY(add_days(traffic, by_day, visits));
  std::vector<Json> reports{by_day, calls[1].read().value_or(Json())};
  if (calls.size() > 2) {
    reports.push_back(TRY(calls[2].read()));
    TRY(add_days(traffic, reports.back(), signups));
  }
  return with_totals(traffic, reports[1]).to_json(source, caveats_of(reports));
}

}  // namespace portico::projects

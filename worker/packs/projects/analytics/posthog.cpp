#include <utility>

#include "shared/schema/binary.hpp"
#include "worker/packs/projects/analytics/providers.hpp"
#include "worker/services/outside.hpp"
#include "worker/services/secrets.hpp"

namespace portico::projects {
namespace {

// What varies goes in as values, never as query text. Without a LIMIT, PostHog stops at 100 rows.
constexpr std::string_view daily_counts =
    "SELECT toString(toDate(toTimeZone(timestamp, {zone}))) AS day, "
    "countIf(event = '$pageview') AS page_views, countIf(event = {signup}) AS signups "
    "FROM events WHERE (event = '$pageview' OR event = {signup}) "
    "AND timestamp >= toDateTime({since}, 'UTC') AND timestamp < toDateTime({before}, 'UTC') "
    "GROUP BY day ORDER BY day LIMIT 1000";

// `2027-01-03 23:00:00`.
std::string sql_time(Instant instant) { return to_text(instant).substr(0, 19).replace(10, 1, " "); }

Result<Fetch> ask(const Workspace& workspace, const AnalyticsSource& source, Window window) {
  const auto zone = workspace.zone();
  JsonWriter out;
  out.begin_object().member("name", "Portico get_analytics");
  out.key("query").begin_object().member("kind", "HogQLQuery").member("query", daily_counts);
  out.key("values")
      .begin_object()
      .member("zone", zone.name())
      .member("signup", source.signup_event.value_or("$pageview"));
  out.member("since", sql_time(zone.reaches(window.previous_first())));
  out.member("before", sql_time(zone.reaches(window.last(), std::chrono::days(1))));
  auto request = json_request(concat(source.host.value_or(""), "/api/projects/", source.site_id.value_or(0), "/query/"),
                              TRY(open_secret(workspace.context, AnalyticsSource::key(workspace), source.sealed_key)),
                              out.end_object().end_object().end_object().take());
  request.timeout = std::chrono::seconds(25);
  return Fetch{{std::move(request)}, pack(window)};
}

}  // namespace

Result<ToolOutcome> ask_posthog(Workspace& workspace, const AnalyticsSource& source, Window window) {
  const Resumption* resumption = workspace.call->resumption;
  const auto asked = resumption ? unpack<Window>(resumption->state) : std::nullopt;
  if (!asked || asked->days != window.days) return ask(workspace, source, window);

  const OutboundReply& reply = resumption->replies.front();
  if (reply.response.status == 429) return too_many_requests(reply, "PostHog", workspace.store.now());
  const auto answer = TRY(read_json_reply(reply, "PostHog", "the host and the project's id"));
  Traffic traffic(*asked, std::string(workspace.zone().name()));
  traffic.measure(Metric::page_views);
  if (source.signup_event) traffic.measure(Metric::signups);
  bool is_sound = answer["results"].is_array() && answer["hasMore"].boolean() != true &&
                  answer["error"].text().value_or("").empty();
  for (const auto row : answer["results"].items()) {
    const auto day = parse_date(row[0].text().value_or(""));
    is_sound = is_sound && traffic.add(Metric::page_views, day, row[1].integer()) &&
               traffic.add(Metric::signups, day, row[2].integer());
  }
  if (!is_sound) return fail(Code::not_available, "PostHog's answer is not the report that was asked for");
  return traffic.to_json(source);
}

}  // namespace portico::projects

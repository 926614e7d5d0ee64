#include <doctest/doctest.h>

#include "shared/text/ascii.hpp"
#include "tests/worker/projects/google.hpp"

namespace portico::testing {
namespace {

const std::string two_days = args("'days':2");

// Each row is a label and its counts.
std::string ga4_report(std::initializer_list<std::initializer_list<std::string_view>> rows) {
  std::vector<std::string> written;
  for (const auto& row : rows) {
    std::string counts;
    for (const auto count : std::span(row).subspan(1))
      counts += concat(counts.empty() ? "" : ",", "{'value':'", count, "'}");
    written.push_back(concat("{'dimensionValues':[{'value':'", *row.begin(), "'}],'metricValues':[", counts, "]}"));
  }
  return args("'metadata':{'timeZone':'Europe/London'},'rowCount':", rows.size(), ",'rows':[", join(written, ","), ']');
}

TEST_CASE("PostHog's counts become a zero-filled series with totals and their change") {
  Studio studio;
  studio.server.forgetful = true;
  const auto& owner = studio.owner;
  CHECK(owner.call("get_analytics").error.starts_with("not_configured: "));
  CHECK(studio.console("connect_posthog", args("'project':7,'apiKey':'phc_public'"))
            .error.contains("a personal API key"));
  const auto settings =
      studio.console("connect_posthog", R"({"project":7,"apiKey":"phx_key","signupEvent":"it's {up} \\"})");
  CHECK_FALSE(settings.dump().contains("phx_key"));

  OutboundRequest asked;
  auto reply = answered(200, args("'results':[['2026-12-31',30,0],['2027-01-01',10,0],['2027-01-03',27,2]]"));
  studio.server.network = [&](const OutboundRequest& request) {
    asked = request;
    return reply;
  };
  const auto report = owner.call("get_analytics", two_days);
  CHECK(asked.url == "https://eu.posthog.com/api/projects/7/query/");
  CHECK(find_value(asked.headers, "authorization") == "Bearer phx_key");
  CHECK(at(json(asked.body), "query.values") == R"({"before":"2027-01-03 23:00:00","signup":"it's {up} \\",)"
                                                R"("since":"2026-12-30 23:00:00","zone":"Europe/Berlin"})");
  CHECK_FALSE(at(json(asked.body), "query.query").contains("it's"));
  CHECK(at(report, "daily") == R"([{"date":"2027-01-02","pageViews":0,"signups":0},)"
                               R"({"date":"2027-01-03","pageViews":27,"signups":2}])");
  CHECK(at(report, "previous") == R"({"from":"2026-12-31","to":"2027-01-01","totals":{"pageViews":40,"signups":0}})");
  CHECK(at(report, "change") ==
        R"({"pageViews":{"absolute":-13,"percent":-32.5},"signups":{"absolute":2,"percent":null}})");
  CHECK(at(studio.console("test_analytics"), "totals.pageViews") == "67");
  CHECK(owner.call("get_analytics", args("'days':366"))["daily"].size() == 366);
  CHECK(owner.call("get_analytics", args("'days':0")).error == "days: must be at least 1");
  CHECK(studio.join("Anna", "member").call("get_analytics").error.contains("manager"));
  CHECK(studio.outsider().call("get_analytics").error.starts_with("not_configured"));

  CHECK(studio.console("connect_posthog", args("'project':7,'apiKey':'phx_key'")).error == "");
  const auto views_only = owner.call("get_analytics", two_days);
  CHECK(at(views_only, "totals") == R"({"pageViews":27})");
  CHECK(at(views_only, "warnings.0").starts_with("signups are not_configured"));

  const auto error_after = [&](OutboundReply fault) {
    reply = std::move(fault);
    return owner.call("get_analytics", two_days).error;
  };
  CHECK(error_after(answered(429, "", {{"retry-after", "90"}})) ==
        "PostHog is limiting requests; try again in 90 seconds");
  CHECK(error_after(answered(403, "phx_key")).starts_with("PostHog refused the key"));
  CHECK(error_after(stalled()).starts_with("PostHog did not answer"));
  for (const auto* nonsense : {"'query_status':{'complete':false}", "'results':[],'hasMore':true", "'results':[7]",
                               "'results':[['2020-01-01',1,1]]", "'results':[['2027-01-03',-1,0]]",
                               "'results':[['2027-01-03',9223372036854775807,0]]"}) {
    CHECK(error_after(answered(200, args(nonsense))) == "PostHog's answer is not the report that was asked for");
  }
  CHECK(at(studio.console("disconnect_analytics"), "provider") == "none");
  CHECK(owner.call("get_analytics").error.starts_with("not_configured"));
}

TEST_CASE("GA4 is read under the consent of the admin who connected it, and users are not added up by day") {
  GoogleStudio studio;
  studio.server.forgetful = true;
  auto ada = studio.hire("ada", "admin");
  const auto settings = args("'property':123,'signupEvent':'sign_up'");
  studio.connect(ada);
  CHECK(ada.browser.post("connect_ga4", settings).error.contains("has not granted"));
  studio.connect(ada, args("'analytics':true"));
  CHECK(studio.console("connect_ga4", settings).error.contains("a signed-in admin"));
  CHECK(at(ada.browser.post("connect_ga4", settings), "connectedBy") == ada.id);

  auto by_day = ga4_report({{"20270103", "9", "4", "5"}, {"20270101", "3", "1", "1"}, {"20270102", "1", "1", "1"}});
  auto by_period = ga4_report({{"previous", "1", "1"}, {"current", "4", "6"}});
  auto signups = args("'metricHeaders':[{'name':'eventCount'}]");
  studio.api = [&](const auto&, const OutboundRequest& request) {
    CHECK(request.url == "https://analyticsdata.googleapis.com/v1beta/properties/123:runReport");
    const auto body = json(request.body);
    if (body["dateRanges"].size() == 2) return answered(200, by_period);
    CHECK(at(body, "dateRanges.0.startDate") + at(body, "dateRanges.0.endDate") == "2026-12-312027-01-03");
    return answered(200, at(body, "dimensionFilter.filter.stringFilter.value") == "sign_up" ? signups : by_day);
  };
  const auto get = [&] { return studio.owner.call("get_analytics", two_days); };

  studio.server.wait(std::chrono::hours(1));
  const auto report = get();
  CHECK(studio.traffic == "token 123:runReport 123:runReport 123:runReport");
  CHECK(at(report, "totals") == R"({"activeUsers":4,"pageViews":10,"sessions":6,"signups":0})");
  CHECK(at(report, "change.pageViews.percent") + ' ' + at(report, "timeZone") == "233.3 Europe/London");
  signups = ga4_report({{"20270103", "2"}});
  CHECK(at(get(), "daily.1") == R"({"activeUsers":4,"date":"2027-01-03","pageViews":9,"sessions":5,"signups":2})");

  CHECK(at(get(), "warnings") == "(absent)");
  signups = args("'rows':[],'metadata':{'subjectToThresholding':true,'samplingMetadatas':[{'samplesReadCount':'1'}]}");
  CHECK(at(get(), "warnings") ==
        R"(["Google estimated these figures from a sample","Google may have left small counts out"])");

  signups = ga4_report({{"20270103", "2"}});
  by_period = "<html>";
  CHECK(at(get(), "totals") == R"({"pageViews":10,"signups":2})");
  for (const auto& nonsense :
       {args(""), args("'rows':[],'rowCount':5"), args("'rows':[],'metadata':{'emptyReason':'Restricted'}"),
        ga4_report({{"(other)", "1"}}), ga4_report({{"20270103", "many"}})}) {
    signups = nonsense;
    CHECK(get().error == "Google Analytics' answer is not the report that was asked for");
  }
  CHECK(studio.console("update_user", args("'id':", ada.id, ",'active':false")).error == "");
  CHECK(get().error == "not_connected: ada@example.com is no longer an active member");
}

}  // namespace
}  // namespace portico::testing

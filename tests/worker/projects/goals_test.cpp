#include <doctest/doctest.h>

#include "tests/worker/projects/studio.hpp"

namespace portico::testing {
namespace {

TEST_CASE("a falling goal follows its KPI's latest value until it is closed") {
  Studio studio;
  const auto& owner = studio.owner;
  const auto anna = studio.join("Anna", "member");
  const auto kpi = owner.make("create_kpi", args("'name':'Load time','unit':'s','direction':'down','target':2"));
  const auto goal = owner.make(
      "create_goal", args("'title':'Faster','period':'2027-Q1','startValue':5,'targetValue':2,'kpiId':", kpi));
  const auto progress = [&] { return at(anna.call("get_goal", args("'id':", goal)), "progressPercent"); };
  const auto record = [&](std::string_view rest) { return anna.call("record_kpi_value", args("'kpiId':", kpi, rest)); };
  CHECK(progress() == "0.0");
  record(",'value':4");
  CHECK(at(record(",'value':3.5"), "replaced") == "4.0");
  record(",'value':4.75,'date':'2026-12-01'");
  CHECK(progress() == "50.0");
  CHECK(at(anna.call("get_kpi", args("'id':", kpi)), "values") ==
        R"([{"date":"2026-12-01","value":4.75},{"date":"2027-01-04","value":3.5}])");
  CHECK(at(anna.call("get_kpi", args("'id':", kpi, ",'to':'2026-12-31'")), "totalValues") == "1");
  CHECK(anna.call("list_kpis").each("onTarget") == "false");
  CHECK(at(owner.call("update_kpi", args("'id':", kpi, ",'target':3.5")), "onTarget") == "true");

  CHECK(record(",'value':1,'date':'2027-01-05'").error == "date: must not be in the future");
  CHECK(owner.call("update_goal", args("'id':", goal, ",'currentValue':2")).error.starts_with("currentValue: comes"));
  CHECK(studio.outsider().call("record_kpi_value", args("'value':1,'kpiId':", kpi)).error ==
        "kpiId: there is no kpi " + kpi);
  owner.make("update_goal", args("'id':", goal, ",'status':'missed'"));
  record(",'value':1");
  owner.make("update_goal", args("'id':", goal, ",'title':'Faster pages'"));
  CHECK(progress() == "50.0");

  owner.make("delete_kpi", args("'id':", kpi));
  const auto goals = anna.call("list_goals", args("'period':'2027-q1'"));
  CHECK(goals.each("currentValue") + at(goals, "items.0.kpiId") + at(anna.call("list_kpis"), "total") ==
        "3.5(absent)0");
  owner.make("delete_goal", args("'id':", goal));
  CHECK(at(anna.call("list_goals"), "total") == "0");
}

TEST_CASE("progress is 100 only once the target is reached, and any numbers are safe") {
  Studio studio;
  const auto goal = [&](std::string_view rest) { return studio.owner.call("create_goal", args("'title':'g'", rest)); };
  CHECK(at(goal(",'targetValue':10000,'currentValue':9999"), "progressPercent") == "99.9");
  CHECK(at(goal(",'targetValue':100,'currentValue':129"), "progressPercent") == "129.0");
  CHECK(at(goal(",'startValue':10,'targetValue':20,'currentValue':9.95"), "progressPercent") == "-0.5");
  CHECK(at(goal(",'startValue':-999999999999,'targetValue':1,'currentValue':0.9999"), "progressPercent") == "99.9");
  CHECK(goal(",'targetValue':0.0001,'currentValue':999999999999").error == "");
  CHECK(at(goal(""), "progressPercent") == "(absent)");
  CHECK(goal(",'startValue':3,'targetValue':3").error == "targetValue: must differ from startValue");
}

TEST_CASE("each member has one review a week, which only managers can read as well") {
  Studio studio;
  const auto anna = studio.join("Anna", "member");
  const auto ben = studio.join("Ben", "member");
  const auto review = anna.make("save_weekly_review", args("'week':'2026-W53','wins':'Launch','rating':4"));
  CHECK(anna.make("save_weekly_review", args("'week':'2027-01-03','problems':'Too many calls'")) == review);
  anna.make("save_weekly_review", args("'wins':'Quiet'"));
  ben.make("save_weekly_review", args("'wins':'Holiday'"));
  const auto read = studio.owner.call("get_weekly_review", args("'week':'2026-W53','memberId':", anna.id));
  CHECK(at(read, "wins") + at(read, "problems") + at(read, "rating") == "LaunchToo many calls4");
  CHECK(at(anna.call("get_weekly_review", args("'id':", review)), "week") == "2026-W53");
  CHECK(studio.owner.call("list_weekly_reviews", args("'from':'2027-01-04'")).each("wins") == "Holiday Quiet");

  CHECK(ben.call("list_weekly_reviews").each("wins") == "Holiday");
  CHECK(ben.call("get_weekly_review", args("'id':", review)).error == "id: there is no weekly review " + review);
  CHECK(ben.call("get_weekly_review", args("'memberId':", anna.id)).error.starts_with("week: there is no review"));
  CHECK(ben.call("delete_weekly_review", args("'id':", review)).error == "id: there is no weekly review " + review);
  anna.make("delete_weekly_review", args("'id':", review));
  CHECK(anna.call("list_weekly_reviews").each("week") == "2027-W01");
}

}  // namespace
}  // namespace portico::testing

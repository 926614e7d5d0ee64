#include <doctest/doctest.h>

#include "tests/worker/projects/agency.hpp"

namespace portico::testing {
namespace {

TEST_CASE("the most specific rate of the work's day wins, approval freezes it, and a missing one is never zero") {
  Agency agency;
  const auto& owner = agency.owner;
  const auto value = [&] { return at(owner.call("get_project_budget", args(agency.on_project())), "timeCents"); };
  agency.log("2026-12-01", 60);
  CHECK(values(owner.call("get_project_budget", args(agency.on_project())), "unratedMinutes margin.marginCents") ==
        "60 null");
  agency.approve_all();
  CHECK(agency.bill_project().error.starts_with("60 billable minutes have no hourly rate"));

  owner.make("set_hourly_rate", args("'billCents':8000,'costCents':5000"));
  CHECK(value() == "8000");
  owner.make("set_hourly_rate", args("'billCents':9000,'memberId':1"));
  CHECK(value() == "9000");
  owner.make("set_hourly_rate", args("'billCents':10000,", agency.on_project()));
  CHECK(value() == "10000");
  const auto own = owner.make("set_hourly_rate", args("'billCents':11000,'memberId':1,", agency.on_project()));
  CHECK(at(owner.call("set_hourly_rate", args("'billCents':15000,'memberId':1,", agency.on_project())), "validFrom") ==
        "2027-01-04");
  CHECK(values(owner.call("get_project_budget", args(agency.on_project())), "timeCents margin.marginCents") ==
        "11000 6000");

  agency.console("reopen_time_entries", args("'ids':[1]"));
  agency.approve_all();
  owner.make("delete_hourly_rate", args("'id':", own));
  CHECK(value() == "11000");
  CHECK(owner.call("list_hourly_rates", args(agency.on_project())).each("billCents") == "15000 10000");

  const auto other = owner.make("create_project", args("'name':'Short-lived'"));
  owner.make("set_hourly_rate", args("'billCents':1,'projectId':", other));
  owner.make("delete_project", args("'id':", other));
  CHECK(owner.call("list_hourly_rates").each("billCents") == "15000 10000 9000 8000");
  CHECK(agency.join("Mia", "manager").call("set_hourly_rate", args("'billCents':1")).error.contains("role admin"));
  CHECK(owner.call("set_hourly_rate", args("'billCents':-1")).error.starts_with("billCents: must be from 0"));
}

TEST_CASE("with 6,000 left and 2,800 used in 28 days, the budget lasts 60 days") {
  Agency agency;
  const auto& owner = agency.owner;
  const auto forecast = [&] { return owner.call("get_budget_forecast", args(agency.on_project())); };
  const auto set = [&](const char* more) { return owner.call("set_project_budget", args(agency.on_project(), more)); };
  CHECK(forecast().error.contains("has no budget"));
  CHECK(set(",'amount':5").error == "type: is required");
  CHECK(at(set(",'type':'money','amount':1000000,'endDate':'2027-01-14'"), "warnPercent") == "80");
  CHECK(values(forecast(), "exhaustionDate confidence reason") == "null low nothing was used in the window");

  owner.make("set_hourly_rate", args("'billCents':10000"));
  agency.log("2026-12-07", 720);
  agency.log("2026-12-08", 1500);
  agency.log("2026-12-09", 600, ",'billable':false");
  const auto expense = owner.make("create_expense", args(agency.on_project(), ",'description':'Train','netCents':100"));
  owner.make("update_expense", args("'id':", expense, ",'netCents':30000"));
  CHECK(values(forecast(), "remaining usedInWindow burnPerDay exhaustionDate projectedAtEnd confidence") ==
        "600000 280000 10000.0 2027-03-05 500000 normal");

  set(",'amount':500000,'clear':['endDate']");
  CHECK(values(forecast(), "state percentUsed projectedAtEnd") == "warning 80 (absent)");
  set(",'amount':300000");
  CHECK(values(forecast(), "state remaining exhaustionDate") == "exceeded -100000 2026-12-08");
  CHECK(set(",'type':'hours'").error == "amount: is required when the type changes");
  set(",'type':'hours','amount':3000,'startDate':'2026-12-08'");
  CHECK(values(forecast(), "unit used") == "minutes 1500");

  CHECK(owner.call("list_expenses", args(agency.on_project())).each("netCents") == "30000");
  owner.make("delete_expense", args("'id':", expense));
  CHECK(at(owner.call("list_expenses"), "total") == "0");
}

TEST_CASE("a forecast from under seven days of use has low confidence, however old the project is") {
  Agency agency;
  const auto& owner = agency.owner;
  const auto forecast = [&] {
    return values(owner.call("get_budget_forecast", args(agency.on_project())), "windowDays confidence");
  };
  owner.make("update_project", args("'id':", agency.project, ",'startDate':'2026-06-01'"));
  owner.make("set_project_budget", args(agency.on_project(), ",'type':'hours','amount':6000"));
  agency.log("2026-12-30", 60);
  CHECK(forecast() == "28 low");
  agency.log("2026-12-29", 60);
  CHECK(forecast() == "28 normal");
}

TEST_CASE("a member's rates follow each other by date, in each organisation apart") {
  Agency agency;
  const auto outsider = agency.outsider();
  agency.owner.make("set_hourly_rate", args("'billCents':1,", agency.on_project()));
  const auto on_project = "'projectId':" + outsider.make("create_project", args("'name':'Theirs'"));
  const auto rate = [&](const auto&... parts) { outsider.make("set_hourly_rate", args(parts...)); };
  rate("'billCents':100,'costCents':7");
  rate("'billCents':30000,'validFrom':'2026-12-03','memberId':", outsider.id);
  rate("'billCents':2000,'validFrom':'2026-12-02','memberId':", outsider.id);
  rate("'billCents':5000000,'validFrom':'2026-12-05','memberId':", outsider.id, ',', on_project);
  rate("'billCents':400000,'validFrom':'2026-12-04',", on_project);
  for (int day = 1; day <= 5; ++day) {
    outsider.make("create_time_entry", args(on_project, ",'minutes':60,'date':'2026-12-0", day, "'"));
  }
  CHECK(values(outsider.call("get_project_budget", args(on_project)), "timeCents margin.costCents") == "5432100 35");
}

TEST_CASE("the overview puts the most used budgets first, and is exact beyond 32 bits") {
  Agency agency;
  const auto& owner = agency.owner;
  const auto large = owner.make("create_project", args("'name':'Large'"));
  owner.make("create_project", args("'name':'Free'"));
  owner.make("create_project", args("'name':'Old','status':'archived'"));
  owner.make("set_project_budget", args(agency.on_project(), ",'type':'hours','amount':100"));
  owner.make("set_project_budget", args("'projectId':", large, ",'type':'money','amount':10000000000"));
  owner.make("create_expense", args("'projectId':", large, ",'description':'Hall','netCents':5000000001"));
  agency.log("2027-01-04", 90);
  const auto page = owner.call("list_budget_overview", args("'limit':2"));
  CHECK(page.each("projectName") + ' ' + page.each("remaining") + ' ' + page.each("state") ==
        "Relaunch Large 10 4999999999 warning ok");
  CHECK(values(owner.call("list_budget_overview", args("'cursor':", at(page, "nextCursor"))),
               "total items.0.state nextCursor") == "3 no_budget null");
  const auto outsider = agency.outsider();
  CHECK(at(outsider.call("list_budget_overview"), "total") == "0");
  CHECK(outsider.call("set_project_budget", args(agency.on_project(), ",'type':'hours','amount':1")).error ==
        "projectId: there is no project 1");
}

TEST_CASE("a retainer's periods keep their anchor day, roll over once, and are each billed once") {
  Agency agency;
  const auto& owner = agency.owner;
  const auto set = [&](const char* more) { return owner.call("set_retainer", args(agency.on_project(), more)); };
  const auto bill = [&](const char* start) {
    return owner.call("create_invoice", args("'retainerId':1,'periodStart':'", start, "'"));
  };
  const auto made =
      set(",'startDate':'2026-08-31','includedMinutes':600,'feeCents':100000,'overageRateCents':12000,'rollover':true");
  CHECK(values(made, "periods.0.periodEnd periods.1.periodStart periods.2.periodStart periods.3.periodStart") ==
        "2026-09-29 2026-09-30 2026-10-31 2026-11-30");
  agency.log("2026-09-29", 100);
  agency.log("2026-09-30", 300);
  agency.log("2026-10-31", 1230);
  agency.approve_all();
  CHECK(values(owner.call("list_retainers")["items"][0],
               "periods.1.rolloverMinutes periods.2.rolloverMinutes periods.3.rolloverMinutes") == "500 600 0");
  CHECK(agency.bill_project().error.contains("100 minutes are left for retainerId 1 with periodStart 2026-08-31"));
  CHECK(bill("2026-11-01").error == "periodStart: must be the first day of a period, such as 2026-10-31");
  CHECK(values(bill("2026-10-31"), "lines.1.minutes netCents servicePeriod.to") == "30 106000 2026-11-29");
  CHECK(bill("2026-10-31").error.contains("already bills this period"));

  agency.log("2026-11-02", 45);
  agency.approve_all();
  CHECK(values(agency.bill_project(), "lines.0.minutes netCents") == "45 9000");
  CHECK(agency.bill_project().error.contains("no approved time"));

  CHECK(at(set(",'feeCents':150000"), "warnings.0") == "the new terms start on 2027-01-31");
  CHECK(at(bill("2026-12-31"), "netCents") + ' ' + at(bill("2027-01-31"), "netCents") == "100000 150000");
  CHECK(bill("2027-02-28").error.contains("the last period that can be billed now"));
  CHECK(set(",'interval':'quarterly'").error.starts_with("interval: cannot change"));
  CHECK(set(",'endDate':'2027-02-10'").error == "endDate: would change the billed period that ends on 2027-02-27");
  CHECK(agency.console("delete_retainer", args("'id':1")).error.contains("cannot be deleted"));
  set(",'endDate':'2027-02-27'");
  CHECK(
      at(set(",'startDate':'2027-03-01','interval':'quarterly','includedMinutes':0,'feeCents':1,'overageRateCents':1"),
         "id") == "2");
}

TEST_CASE("time that was billed by the hour is not billed again by a backdated retainer") {
  Agency agency;
  agency.owner.make("set_hourly_rate", args("'billCents':6000"));
  agency.log("2026-12-02", 500);
  agency.approve_all();
  CHECK(at(agency.bill_project(), "netCents") == "50000");
  agency.owner.make("set_retainer",
                    args(agency.on_project(),
                         ",'startDate':'2026-12-01','includedMinutes':60,'feeCents':700,'overageRateCents':6000"));
  CHECK(at(agency.owner.call("create_invoice", args("'retainerId':1,'periodStart':'2026-12-01'")), "netCents") ==
        "700");
}

}  // namespace
}  // namespace portico::testing

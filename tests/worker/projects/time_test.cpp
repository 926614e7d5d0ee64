#include <doctest/doctest.h>

#include "tests/worker/projects/agency.hpp"

namespace portico::testing {
namespace {

using namespace std::chrono_literals;

TEST_CASE("Anna's second timer stops her first, and a forgotten one ends when she says") {
  Agency agency;
  const auto anna = agency.join("Anna", "member");
  const auto task = anna.make("create_task", args("'title':'Cart',", agency.on_project()));
  CHECK(anna.call("stop_timer").error.starts_with("no timer is running"));
  CHECK(values(anna.call("get_running_timer"), "running timer") == "false null");

  anna.make("create_time_entry", args("'taskId':", task));
  agency.server.wait(25min + 30s);
  CHECK(values(anna.call("get_running_timer"), "timer.minutes timer.projectName timer.taskTitle") ==
        "26 Relaunch Cart");
  CHECK(at(agency.owner.call("get_running_timer"), "running") == "false");
  CHECK(values(anna.call("create_time_entry", args("'description':'Call'")),
               "status stoppedTimer.status stoppedTimer.minutes warnings") == "running open 26 (absent)");

  agency.server.wait(24h * 40);
  CHECK(anna.call("stop_timer").error.contains("within 31 days"));
  CHECK(anna.call("stop_timer", args("'endedAt':'2027-01-04T10:00'")).error.starts_with("endedAt: must not be before"));
  CHECK(values(anna.call("stop_timer", args("'endedAt':'2027-01-04T23:55:30'")), "minutes endedAt warnings.0") ==
        "780 2027-01-04T22:55:30.000Z the entry is longer than 12 hours");
  CHECK(anna.call("list_time_entries", args("'status':'open'")).each("minutes") == "780 26");
}

TEST_CASE("times are local, durations are elapsed time, and a change keeps what it does not name") {
  Agency agency;
  const auto& owner = agency.owner;
  const auto create = [&](const char* more) { return owner.call("create_time_entry", args(more)); };
  CHECK(at(create("'startedAt':'2026-10-25T01:00','endedAt':'2026-10-25T04:00'"), "minutes") == "240");
  CHECK(create("'startedAt':'2026-10-25T02:30','minutes':5").error.contains("comes twice"));
  const auto late = create("'startedAt':'2026-12-31T23:30:00Z','minutes':60");
  CHECK(values(late, "date endedAt") == "2027-01-01 2027-01-01T00:30:00.000Z");
  CHECK(at(create("'endedAt':'2027-01-01T02:00','minutes':45"), "warnings.0") == "this overlaps your time entry 2");
  CHECK(at(create("'startedAt':'2027-01-01T02:00','minutes':45"), "warnings") == "(absent)");

  const auto change = [&](const char* more) {
    return values(owner.call("update_time_entry", args("'id':", at(late, "id"), ',', more)), "date minutes endedAt");
  };
  CHECK(change("'startedAt':'2027-01-01T00:00'") == "2027-01-01 90 2027-01-01T00:30:00.000Z");
  CHECK(change("'minutes':30") == "2027-01-01 30 2026-12-31T23:30:00.000Z");
  CHECK(change("'date':'2026-12-30','description':'Moved'") == "2026-12-30 30 2026-12-29T23:30:00.000Z");
  CHECK(owner.call("list_time_entries", args("'query':'moved','to':'2026-12-30'")).each("id") == at(late, "id"));

  CHECK(create("'minutes':0").error == "minutes: must be from 1 to 44640");
  CHECK(create("'endedAt':'2027-01-01T02:00'").error == "endedAt: needs startedAt or minutes");
  CHECK(create("'startedAt':'9999-12-31T23:59','minutes':5").error == "startedAt: must be in the years 2000 to 2099");
  CHECK(create("'startedAt':'2027-01-05T09:00'").error == "startedAt: a timer cannot start in the future");
  CHECK(create("'date':'2027-01-01'").error.starts_with("minutes: is required"));
  CHECK(create("'startedAt':'2027-01-02T09:00','endedAt':'2027-01-02T10:00','minutes':5")
            .error.contains("60 minutes apart"));
  CHECK(owner.call("update_time_entry", args("'id':1,'status':'approved'"))
            .error.starts_with("status: unknown argument"));
}

TEST_CASE("time that moves from an internal project to a client's becomes billable, unless Anna says otherwise") {
  Agency agency;
  const auto anna = agency.join("Anna", "member");
  const auto internal = agency.owner.make("create_project", args("'name':'Internal','billable':false"));
  const auto id = anna.make("create_time_entry", args("'minutes':60,'projectId':", internal));
  const auto billable_after = [&](const std::string& change) {
    return at(anna.call("update_time_entry", args("'id':", id, ',', change)), "billable");
  };
  CHECK(billable_after("'minutes':90") == "false");
  CHECK(billable_after(agency.on_project()) == "true");
  CHECK(billable_after("'projectId':" + internal) == "false");
  CHECK(billable_after(agency.on_project() + ",'billable':false") == "false");
  CHECK(billable_after("'minutes':60") == "false");
}

TEST_CASE("an estimate counts a task's time as it is stopped, changed, moved, rejected, billed and deleted") {
  Agency agency;
  const auto& owner = agency.owner;
  const auto done = owner.make("create_task", args("'title':'Cart','status':'done',", agency.on_project()));
  const auto open = owner.make("create_task", args("'title':'Search',", agency.on_project()));
  const auto estimate = [&] {
    return at(owner.call("estimate_task_effort", args("'query':'Anything'")), "estimateMinutes");
  };
  agency.log("2026-12-01", 1000, ",'taskId':" + done);
  const auto id = owner.make("create_time_entry", args("'taskId':", done));
  const auto after = [&](const std::string& change) {
    owner.make("update_time_entry", args("'id':", id, ',', change));
    return estimate();
  };
  agency.server.wait(20min);
  CHECK(estimate() == "1000");
  owner.make("stop_timer", "{}");
  CHECK(estimate() == "1020");
  CHECK(after("'minutes':30") == "1030");
  CHECK(after("'taskId':" + open) == "1000");
  CHECK(after("'minutes':40,'taskId':" + done) == "1040");
  agency.console("reject_time_entries", args("'reason':'No','ids':[", id, ']'));
  CHECK(estimate() == "1000");
  CHECK(after("'description':'Explained'") == "1040");
  owner.make("delete_time_entry", args("'id':", id));
  owner.make("set_hourly_rate", args("'billCents':6000"));
  agency.approve_all();
  CHECK(agency.bill_project().error == "");
  agency.server.restart();
  CHECK(estimate() == "1000");
}

TEST_CASE("time is each member's own, and only a manager in the console approves, rejects and reopens it") {
  Agency agency;
  const auto& owner = agency.owner;
  const auto anna = agency.join("Anna", "member");
  const auto first = anna.make("create_time_entry", args(agency.on_project(), ",'minutes':60,'description':'=1+1'"));
  const auto second = anna.make("create_time_entry", args(agency.on_project(), ",'minutes':30"));
  CHECK(at(owner.call("list_time_entries"), "total") == "0");
  CHECK(owner.call("update_time_entry", args("'id':", first, ",'minutes':1")).error == "id: there is no time entry 1");
  CHECK(owner.call("delete_time_entry", args("'id':", first)).error == "id: there is no time entry 1");
  CHECK(owner.call("approve_time_entries", args("'ids':[1]")).error != "");
  CHECK(agency.outsider().call("create_time_entry", args(agency.on_project(), ",'minutes':5")).error ==
        "projectId: there is no project 1");
  CHECK(agency.console("approve_time_entries").error.starts_with("ids: choose"));

  owner.make("set_hourly_rate", args("'billCents':9000"));
  CHECK(at(agency.console("reject_time_entries", args("'ids':[", second, "],'reason':'Which task?'")), "changed") ==
        "1");
  CHECK(values(agency.console("approve_time_entries", args("'ids':[1,2]")), "changed minutes skippedIds") ==
        "1 60 [2]");
  CHECK(values(anna.call("list_time_entries"), "items.0.rejectionReason items.1.status items.1.billCents") ==
        "Which task? approved (absent)");
  CHECK(values(agency.console("list_team_time_entries", args("'memberId':", anna.id, ",'status':'approved'")),
               "total items.0.billCents") == "1 9000");
  CHECK(
      anna.call("update_time_entry", args("'id':", first, ",'minutes':600")).error.contains("approved and so locked"));
  CHECK(anna.call("delete_time_entry", args("'id':", first)).error.contains("approved and so locked"));
  CHECK(at(anna.call("update_time_entry", args("'id':", second, ",'description':'Cart'")), "status") == "open");
  CHECK(owner.call("delete_project", args("'id':", agency.project)).error.contains("cannot be deleted"));
  CHECK(agency.console("export_time_entries")
            .response.body.contains(
                "\r\n1;2027-01-04;\"Anna\";\"Relaunch\";;\"'=1+1\";;60;\"yes\";\"approved\";90,00;;\r\n"));

  CHECK(at(agency.console("reopen_time_entries", args("'memberId':", anna.id)), "changed") == "1");
  anna.make("delete_time_entry", args("'id':", first));
  CHECK(anna.call("list_time_entries").each("id") == second);
}

}  // namespace
}  // namespace portico::testing

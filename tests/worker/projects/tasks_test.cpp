#include <doctest/doctest.h>

#include "tests/worker/projects/studio.hpp"

namespace portico::testing {
namespace {

TEST_CASE("Anna is given a task, comments on it and finishes it, and the milestone shows it") {
  Studio studio;
  const auto anna = studio.join("Anna", "member");
  const auto project = studio.owner.make("create_project", args("'name':'Relaunch','client':{'name':'Müller AG'}"));
  const auto milestone = studio.owner.make("create_milestone", args("'projectId':", project, ",'title':'Launch'"));
  CHECK(anna.call("list_projects", args("'query':'mueller'")).each("name") == "Relaunch");
  CHECK(anna.call("list_members", args("'query':'anna'")).each("id") == anna.id);

  const auto task = studio.owner.make(
      "create_task",
      args("'title':'Angebot prüfen','priority':'high','assigneeId':", anna.id, ",'milestoneId':", milestone));
  studio.owner.make("create_task", args("'title':'Write copy','milestoneId':", milestone));
  anna.make("update_task", args("'id':", task, ",'status':'done','comment':'Looks right.'"));
  studio.server.restart();

  const auto done = anna.call("get_task", args("'id':", task));
  CHECK(at(done, "projectId") + ' ' + at(done, "completedAt") == project + " 2027-01-04T09:30:00.000Z");
  CHECK(at(done, "comments.0.text") + at(done, "comments.0.authorId") + at(done, "comment") ==
        "Looks right." + anna.id + "(absent)");
  CHECK(at(anna.call("get_milestone", args("'id':", milestone)), "progress") == R"({"done":1,"percent":50,"tasks":2})");
  CHECK(at(anna.call("get_project", args("'id':", project)), "progress.tasks") == "2");
  CHECK(anna.call("list_tasks", args("'open':true")).each("title") == "Write copy");
  CHECK(at(anna.call("update_task", args("'id':", task, ",'status':'review'")), "completedAt") == "(absent)");
  CHECK(anna.call("update_task", args("'id':", task, ",'title':'x','expectedVersion':1")).error ==
        "expectedVersion: the record is now at version 3; read it again");

  studio.owner.make("update_milestone", args("'id':", milestone, ",'status':'done','dueDate':'2027-02-01'"));
  CHECK(anna.call("list_milestones", args("'status':'done','from':'2027-02-01'")).each("title") == "Launch");
  CHECK(anna.call("list_milestones", args("'to':'2027-01-31'")).each("title") == "");
}

TEST_CASE("parents and blockers never form a cycle") {
  Studio studio;
  const auto& owner = studio.owner;
  const auto a = owner.make("create_task", args("'title':'a'"));
  const auto b = owner.make("create_task", args("'title':'b','parentId':", a, ",'blockedBy':[", a, ']'));
  const auto c = owner.make("create_task", args("'title':'c','parentId':", b, ",'blockedBy':[", b, ']'));
  CHECK(
      owner.call("update_task", args("'id':", a, ",'parentId':", c)).error.starts_with("parentId: would make a cycle"));
  CHECK(
      owner.call("update_task", args("'id':", a, ",'blockedBy':[", c, ']')).error.starts_with("blockedBy: would make"));
  CHECK(
      owner.call("update_task", args("'id':", a, ",'parentId':", a)).error.starts_with("parentId: would make a cycle"));

  owner.make("delete_task", args("'id':", b));
  const auto orphan = owner.call("get_task", args("'id':", c));
  CHECK(at(orphan, "parentId") + at(orphan, "blockedBy") == "(absent)[]");
}

TEST_CASE("a milestone's tasks outlive it, a project's do not, and members delete only their own") {
  Studio studio;
  const auto& owner = studio.owner;
  const auto anna = studio.join("Anna", "member");
  const auto project = owner.make("create_project", args("'name':'Shop'"));
  const auto milestone = owner.make("create_milestone", args("'projectId':", project, ",'title':'Beta'"));
  const auto task = owner.make("create_task", args("'title':'Cart','milestoneId':", milestone));
  CHECK(reason(anna.call("delete_task", args("'id':", task))) ==
        "members delete only what they have created; ask a manager");
  anna.make("delete_task", args("'id':", anna.make("create_task", args("'title':'Mine'"))));

  owner.make("delete_milestone", args("'id':", milestone));
  CHECK(at(owner.call("get_task", args("'id':", task)), "milestoneId") == "(absent)");
  owner.make("update_project", args("'id':", project, ",'status':'archived'"));
  CHECK(owner.call("create_task", args("'title':'Late','projectId':", project)).error.contains("is archived"));
  owner.make("delete_project", args("'id':", project));
  CHECK(at(owner.call("list_tasks"), "total") + at(owner.call("list_tasks", args("'query':'cart'")), "total") == "00");
}

TEST_CASE("another organisation's ids get the same answers as ids that were never given out") {
  Studio studio;
  const auto outsider = studio.outsider();
  const auto project = studio.owner.make("create_project", args("'name':'Secret'"));
  const auto own = outsider.make("create_project", args("'name':'Theirs'"));
  CHECK(project + ' ' + own == "1 10000001");
  for (const auto* id : {"1", "2"}) {
    CHECK(outsider.call("get_project", args("'id':", id)).error == concat("id: there is no project ", id));
    CHECK(outsider.call("delete_project", args("'id':", id)).error == concat("id: there is no project ", id));
    CHECK(outsider.call("create_task", args("'title':'x','projectId':", id)).error ==
          concat("projectId: there is no project ", id));
  }
  CHECK(outsider.call("create_task", args("'title':'x','assigneeId':1"))
            .error.starts_with("assigneeId: there is no member 1"));
  outsider.make("create_task", args("'title':'x','projectId':", own));
  CHECK(outsider.call("list_projects").each("name") == "Theirs");
  CHECK(at(outsider.call("list_tasks", args("'projectId':1")), "total") == "0");
  CHECK(outsider.call("list_organizations").each("slug") + ' ' + outsider.call("list_members").each("name") ==
        "other outsider");
}

TEST_CASE("a retried create makes one task") {
  Studio studio;
  const auto& owner = studio.owner;
  const auto first = owner.make("create_task", args("'title':'Once','idempotencyKey':'k1'"));
  studio.server.restart();
  CHECK(owner.make("create_task", args("'idempotencyKey':'k1','title':'Once'")) == first);
  CHECK(owner.call("create_task", args("'title':'Twice','idempotencyKey':'k1'")).error ==
        "idempotencyKey: was already used with other arguments");
  CHECK(studio.join("Anna", "member").make("create_task", args("'title':'Once','idempotencyKey':'k1'")) != first);
  CHECK(at(owner.call("list_tasks"), "total") == "2");
}

TEST_CASE("an admin sets the organisation up, and working hours give the week's minutes") {
  Studio studio;
  const auto anna = studio.join("Anna", "member");
  CHECK(studio.console("set_up_organization", args("'timeZone':'Mars/Base'")).error.starts_with("timeZone: "));
  CHECK(
      studio.console("set_up_organization", args("'iban':'DE89 3704 0044 0532 0130 01'")).error.starts_with("iban: "));
  CHECK(studio.console("set_up_organization", args("'timeZone':'pacific/honolulu'")).error == "");
  const auto organization = anna.call("get_organization");
  CHECK(at(organization, "today") + ' ' + at(organization, "timeZone") + ' ' + at(organization, "role") ==
        "2027-01-03 Pacific/Honolulu member");
  CHECK(at(organization, "legalName") == "Studio Nordlicht GmbH");

  const auto hours = [&](std::string_view second) {
    return studio.console("set_working_hours", args("'memberId':", anna.id,
                                                    ",'workingHours':[{'weekdays':['mon','tue'],"
                                                    "'from':'9:00','to':'12:00'},{'weekdays':['tue'],",
                                                    second, "}]"));
  };
  CHECK(hours("'from':'11:00','to':'14:00'").error == "workingHours: two periods overlap on tue");
  CHECK(hours("'from':'13:00','to':'late'").error.starts_with("workingHours: from and to must be"));
  CHECK(hours("'from':'13:00','to':'14:30'").error == "");
  CHECK(anna.call("list_members").each("weeklyMinutes") == "2400 450");
}

}  // namespace
}  // namespace portico::testing

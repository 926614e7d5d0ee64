#include <doctest/doctest.h>

#include "tests/worker/projects/studio.hpp"

namespace portico::testing {
namespace {

TEST_CASE("Anna writes an article that everybody can read, and only a manager can delete") {
  Studio studio;
  const auto anna = studio.join("Anna", "member");
  const auto vera = studio.join("Vera", "viewer");
  const auto item = anna.make("create_kb_item", args("'title':'Urlaub','body':'# 30 Tage','category':'Team'"));
  anna.make("create_kb_item", args("'title':'Onboarding','category':'team'"));
  anna.make("create_kb_item", args("'title':'Backups','category':'Technik'"));
  anna.make("create_kb_item", args("'title':'Loose'"));
  const auto categories = vera.call("list_kb_categories");
  CHECK(categories.each("name") + ' ' + categories.each("count") == "Team Technik 2 1");
  const auto listed = vera.call("list_kb_items", args("'category':'TEAM'"));
  CHECK(listed.each("title") + at(listed, "items.1.body") == "Onboarding Urlaub(absent)");

  anna.make("update_kb_item", args("'id':", item, ",'body':'# 32 Tage'"));
  CHECK(at(vera.call("get_kb_item", args("'id':", item)), "body") == "# 32 Tage");
  CHECK(studio.outsider().call("get_kb_item", args("'id':", item)).error == "id: there is no kb item " + item);
  CHECK(anna.call("delete_kb_item", args("'id':", item)).error != "");
  studio.owner.make("delete_kb_item", args("'id':", item));
  CHECK(at(vera.call("search_kb", args("'query':'Urlaub'")), "items") == "[]");
}

TEST_CASE("a private note does not exist for others, not even for the admin") {
  Studio studio;
  const auto& admin = studio.owner;
  const auto anna = studio.join("Anna", "member");
  const auto note = anna.make("create_note", args("'title':'Salary talk','body':'Ask in March.'"));
  for (const auto* filter : {"", "'query':'salary'", "'private':true"}) {
    CHECK(at(admin.call("list_notes", args(filter)), "total") == "0");
    CHECK(anna.call("list_notes", args(filter)).each("id") == note);
  }
  for (const auto* tool : {"get_note", "update_note", "delete_note"}) {
    CHECK(admin.call(tool, args("'id':", note)).error == "id: there is no note " + note);
  }
  CHECK(at(admin.call("search_kb", args("'query':'salary'")), "items") == "[]");

  anna.make("update_note", args("'id':", note, ",'private':false"));
  CHECK(at(admin.call("get_note", args("'id':", note)), "body") == "Ask in March.");
  CHECK(reason(admin.call("update_note", args("'id':", note, ",'clear':['private']"))) ==
        "private: only its author can make a note private");
  anna.make("update_note", args("'id':", note, ",'private':true"));
  CHECK(at(admin.call("list_notes"), "total") == "0");
  anna.make("delete_note", args("'id':", note));
  CHECK(at(anna.call("list_notes"), "total") == "0");
}

TEST_CASE("a meeting's action items become tasks, each once") {
  Studio studio;
  const auto anna = studio.join("Anna", "member");
  const auto project = studio.owner.make("create_project", args("'name':'Shop'"));
  const auto for_anna = concat("{'text':'Read the offer','dueDate':'2027-01-08','assigneeId':", anna.id, '}');
  const auto meeting =
      anna.make("create_meeting_note", args("'title':'Kick-off','projectId':", project,
                                            ",'decisions':['Go live in May'],'actionItems':[", for_anna, ']'));
  CHECK(at(anna.call("list_tasks"), "total") == "0");
  for (int round = 0; round < 2; ++round)
    anna.make("update_meeting_note", args("'id':", meeting, ",'createTasks':true"));
  const auto tasks = anna.call("list_tasks", args("'projectId':", project));
  CHECK(tasks.each("title") + tasks.each("assigneeId") + tasks.each("dueDate") ==
        "Read the offer" + anna.id + "2027-01-08");

  anna.make("update_meeting_note",
            args("'id':", meeting, ",'createTasks':true,'actionItems':[{'text':'Read the offer'},", for_anna, ']'));
  const auto minutes = anna.call("get_meeting_note", args("'id':", meeting));
  CHECK(at(minutes, "actionItems.1.taskId") + at(minutes, "date") == tasks.each("id") + "2027-01-04");
  CHECK(at(anna.call("list_tasks"), "total") == "2");

  anna.make("delete_task", args("'id':", tasks.each("id")));
  anna.make("update_meeting_note", args("'id':", meeting, ",'createTasks':true"));
  CHECK(anna.call("list_meeting_notes", args("'query':'may'")).each("title") == "Kick-off");
  CHECK(anna.call("create_meeting_note", args("'title':'x','actionItems':[{'text':'y','assigneeId':99}]"))
            .error.starts_with("assigneeId: there is no member 99"));
  anna.make("delete_meeting_note", args("'id':", meeting));
  CHECK(at(anna.call("list_meeting_notes"), "total") + at(anna.call("list_tasks"), "total") == "01");
}

}  // namespace
}  // namespace portico::testing

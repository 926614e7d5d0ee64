#include <doctest/doctest.h>

#include "shared/text/ascii.hpp"
#include "tests/worker/projects/studio.hpp"

namespace portico::testing {
namespace {

constexpr std::string_view two_weeks = "'startDate':'2027-01-04','endDate':'2027-01-17'";
// 384 minutes for each member.
constexpr std::string_view one_day = "'startDate':'2027-01-04','endDate':'2027-01-04'";

struct Planning : Studio {
  template <class... Parts>
  std::string sprint(const Parts&... more) const {
    return owner.make("create_sprint", args("'name':'Sprint',", more...));
  }
  template <class... Parts>
  std::string task(std::string_view title, int minutes, const Parts&... more) const {
    return owner.make("create_task", args("'title':'", title, "'",
                                          minutes > 0 ? concat(",'estimateMinutes':", minutes) : "", more...));
  }
  Answer report(std::string_view id) const { return owner.call("get_sprint", args("'id':", id)); }
  std::string place_of(std::string_view id) const {
    const auto found = owner.call("get_task", args("'id':", id));
    return at(found, "status") + ' ' + at(found, "sprintId");
  }
  template <class... Parts>
  Answer update(std::string_view id, const Parts&... change) const {
    return owner.call("update_sprint", args("'id':", id, ',', change...));
  }
};

std::string each(JsonView list, std::string_view member) {
  std::string all;
  for (const auto item : list.items()) all += (all.empty() ? "" : " ") + at(item, member);
  return all;
}

TEST_CASE("capacity is four fifths of the team's working time, less holidays and absences") {
  Planning studio;
  const auto anna = studio.join("Anna", "member");
  const auto viewer = studio.join("Vera", "viewer");
  CHECK(studio.console("set_up_organization", args("'holidays':['2027-01-06']")).error == "");
  CHECK(
      studio
          .console("set_working_hours", args("'memberId':", anna.id,
                                             ",'absences':[{'from':'2027-01-11','to':'2027-01-24'}],"
                                             "'workingHours':[{'weekdays':['mon','wed'],'from':'09:00','to':'14:00'}]"))
          .error == "");
  const auto sprint = studio.sprint(two_weeks);

  const auto report = viewer.call("get_sprint", args("'id':", sprint));
  CHECK(each(report["members"], "capacityMinutes") == "3456 240");
  CHECK(at(report, "capacityMinutes") + at(report, "scopeChange") == "3696(absent)");
  CHECK(viewer.call("list_sprints", args("'status':'planned'")).each("id") == sprint);

  const auto overfilled =
      anna.call("add_task_to_sprint",
                args("'sprintId':", sprint, ",'taskId':", studio.task("a", 300), ",'assigneeId':", anna.id));
  CHECK(at(overfilled, "warnings") == R"(["Anna is over capacity: 300 minutes are planned, and 240 fit"])");
  CHECK(at(anna.call("create_task", args("'title':'b','estimateMinutes':3400,'sprintId':", sprint)), "warnings.0") ==
        "the sprint is over capacity: 3700 minutes are planned, and 3696 fit");
}

TEST_CASE("starting freezes the commitment, and completing freezes the outcome and moves what is left") {
  Planning studio;
  const auto& owner = studio.owner;
  const auto sprint = studio.sprint(two_weeks);
  const auto done = studio.task("done", 60);
  const auto begun = studio.task("begun", 120);
  const auto dropped = studio.task("dropped", 30);
  owner.make("add_task_to_sprint", args("'sprintId':", sprint, ",'taskIds':[", done, ',', begun, ',', dropped, ']'));
  CHECK(studio.place_of(done) == "todo " + sprint);
  CHECK(at(studio.update(sprint, "'status':'active'"), "committedMinutes") == "210");

  const auto late = studio.task("late", 45, ",'sprintId':", sprint);
  studio.task("vague", 0, ",'sprintId':", sprint);
  owner.make("update_task", args("'id':", dropped, ",'clear':['sprintId']"));
  owner.make("update_task", args("'id':", begun, ",'estimateMinutes':100,'status':'in_progress'"));
  owner.make("update_task", args("'id':", done, ",'status':'done'"));
  studio.server.restart();
  const auto running = studio.report(sprint);
  CHECK(at(running, "scopeChange") == R"({"addedMinutes":45,"addedTaskIds":[4,5],"reestimatedMinutes":-20,)"
                                      R"("removedMinutes":30,"removedTaskIds":[3]})");
  CHECK(concat(at(running, "committedMinutes"), ' ', at(running, "plannedMinutes"), ' ', at(running, "doneMinutes"),
               ' ', at(running, "unestimatedTasks")) == "210 205 60 1");

  CHECK(at(studio.update(sprint, "'status':'completed'"), "warnings.0") == "unfinished tasks moved to the backlog: 3");
  CHECK(studio.place_of(done) == "done " + sprint);
  CHECK(studio.place_of(begun) == "in_progress (absent)");
  CHECK(studio.place_of(late) == "backlog (absent)");
  owner.make("update_task", args("'id':", done, ",'status':'todo','estimateMinutes':999"));
  CHECK(studio.place_of(done) == "todo (absent)");
  CHECK(at(studio.report(sprint), "tasks") == at(running, "tasks"));

  CHECK(studio.update(sprint, "'status':'active'").error == "status: a sprint that is completed cannot go back");
  CHECK(studio.update(sprint, "'endDate':'2027-01-18'").error.starts_with("only the name and the goal"));
  CHECK(at(studio.update(sprint, "'name':'First'"), "name") == "First");
  CHECK(owner.call("update_task", args("'id':", late, ",'sprintId':", sprint))
            .error.starts_with("sprintId: the sprint 1 is completed"));
}

TEST_CASE("unfinished tasks go on to a named sprint, or nothing changes") {
  Planning studio;
  const auto project = studio.owner.make("create_project", args("'name':'Relaunch'"));
  const auto first = studio.sprint(two_weeks, ",'status':'active'");
  const auto narrow = studio.sprint(two_weeks, ",'projectId':", project);
  const auto next = studio.sprint(two_weeks);
  const auto task = studio.task("a", 60, ",'sprintId':", first);

  CHECK(studio.update(first, "'status':'completed','nextSprintId':", first).error ==
        "nextSprintId: must be another sprint");
  CHECK(studio.update(first, "'status':'completed','nextSprintId':", narrow)
            .error.starts_with("nextSprintId: the sprint 2 takes only tasks of the project 1"));
  CHECK(at(studio.report(first), "status") + ' ' + studio.place_of(task) == "active todo " + first);
  CHECK(at(studio.update(first, "'status':'completed','nextSprintId':", next), "warnings") ==
        R"(["unfinished tasks moved to the sprint 3: 1"])");
  CHECK(studio.place_of(task) == "todo " + next);

  studio.owner.make("delete_sprint", args("'id':", next));
  CHECK(studio.place_of(task) == "todo (absent)");
  CHECK(studio.report(next).error == "id: there is no sprint 3");
}

TEST_CASE("the sprint's rules hold through the task tools too") {
  Planning studio;
  const auto& owner = studio.owner;
  const auto project = owner.make("create_project", args("'name':'Relaunch'"));
  const auto other = owner.make("create_project", args("'name':'Other'"));
  const auto narrow = studio.sprint(two_weeks, ",'projectId':", project);
  const auto wide = studio.sprint(two_weeks);
  CHECK(owner.call("create_task", args("'title':'a','sprintId':", narrow)).error ==
        "sprintId: the sprint 1 takes only tasks of the project 1");
  const auto task = studio.task("a", 60, ",'sprintId':", narrow, ",'projectId':", project);
  CHECK(owner.call("update_task", args("'id':", task, ",'projectId':", other))
            .error.starts_with("projectId: the sprint"));
  CHECK(studio.update(narrow, "'projectId':", other).error == "projectId: the sprint's task 1 is not in that project");
  CHECK(at(owner.call("update_task", args("'id':", task, ",'sprintId':", wide)), "warnings.0") ==
        "the task 1 has left the sprint 1");
  CHECK(studio.report(narrow)["tasks"].size() == 0);

  CHECK(studio.server.admin("update_organization", args("'id':1,'modulesOff':['sprints']")).error == "");
  CHECK(owner.call("update_task", args("'id':", task, ",'sprintId':", narrow)).error ==
        "sprintId: the module sprints is switched off");
  CHECK(at(owner.call("update_task", args("'id':", task, ",'estimateMinutes':99999")), "warnings") == "(absent)");
}

TEST_CASE("bad sprints, other organisations' ids and too low a role are refused") {
  Planning studio;
  const auto create = [&](std::string_view more) {
    return studio.owner.call("create_sprint", args("'name':'x',", more)).error;
  };
  CHECK(create("'startDate':'2027-01-04','endDate':'2027-01-03'") == "endDate: must not be before 2027-01-04");
  CHECK(create("'startDate':'0001-01-01','endDate':'9999-12-31'") == "endDate: a sprint lasts at most 92 days");
  CHECK(create(concat(two_weeks, ",'status':'completed'")).starts_with("status: only an active sprint"));
  for (const auto* day : {"0001-01-01", "9999-12-31"}) {
    CHECK(studio.report(studio.sprint("'startDate':'", day, "','endDate':'", day, "'"))["members"].size() == 1);
    CHECK(studio.owner.call("get_team_workload", args("'week':'", day, "'"))["members"].size() == 1);
  }

  const auto task = studio.task("a", 60);
  const auto outsider = studio.outsider();
  const auto theirs = outsider.make("create_sprint", args("'name':'Theirs',", two_weeks));
  CHECK(outsider.call("get_sprint", args("'id':1")).error == "id: there is no sprint 1");
  CHECK(outsider.call("add_task_to_sprint", args("'sprintId':", theirs, ",'taskIds':[", task, ']')).error ==
        "taskIds: there is no task 1");
  CHECK(studio.update("1", "'nextSprintId':", theirs).error == "nextSprintId: there is no sprint " + theirs);
  CHECK(outsider.call("get_week_plan", args("'memberId':1")).error.starts_with("memberId: there is no member 1"));
  CHECK(studio.owner.call("add_task_to_sprint", args("'sprintId':1")).error == "taskId: give it, or taskIds");
  const auto anna = studio.join("Anna", "member");
  CHECK(anna.call("update_sprint", args("'id':1,'status':'active'")).error.contains("manager"));
  CHECK(anna.call("get_team_workload").error.contains("manager"));
}

TEST_CASE("a proposal goes by priority, due date and age, puts blockers first, explains, and writes nothing") {
  Planning studio;
  const auto& owner = studio.owner;
  const auto anna = studio.join("Anna", "member");
  const auto ben = studio.join("Ben", "member");
  const auto sprint = studio.sprint(one_day, ",'memberIds':[", anna.id, ",1]");
  const auto paused = owner.make("create_project", args("'name':'Paused','status':'paused'"));
  studio.task("planned", 84, ",'assigneeId':1,'sprintId':", sprint);
  studio.task("old", 100);
  studio.task("young", 100);
  studio.task("due", 100, ",'dueDate':'2027-02-01'");
  const auto blocker = studio.task("blocker", 100, ",'priority':'low'");
  const auto bens = studio.task("bens", 10, ",'priority':'high','assigneeId':", ben.id);
  const auto finished = studio.task("finished", 10, ",'status':'done'");
  studio.task("urgent", 200, ",'priority':'urgent','assigneeId':1,'blockedBy':[", blocker, ',', finished, ']');
  const auto spare = studio.task("spare", 250, ",'priority':'low'");
  studio.task("waiting", 10, ",'priority':'high','blockedBy':[", spare, ',', bens, ']');
  studio.task("vague", 0, ",'priority':'high'");
  studio.task("huge", 400, ",'priority':'high'");
  studio.task("resting", 10, ",'priority':'urgent','projectId':", paused);

  const auto before = owner.call("list_tasks").dump();
  const auto proposal = anna.call("suggest_sprint_plan", args("'sprintId':", sprint));
  CHECK(owner.call("list_tasks").dump() == before);
  CHECK(each(proposal["tasks"], "title") == "blocker urgent due old young");
  CHECK(each(proposal["tasks"], "assigneeId") == "2 1 2 2 1");
  CHECK(at(proposal, "tasks.0.unblocks") == at(proposal, "tasks.1.taskId"));
  CHECK(each(proposal["members"], "plannedMinutes") == "384 300");
  CHECK(each(proposal["omitted"], "title") == "bens waiting vague huge spare");
  CHECK(each(proposal["omitted"], "reason") == "assignee_not_in_sprint blocked no_estimate no_capacity no_capacity");
  CHECK(each(proposal["omittedTotals"], "tasks") == "1 1 2 1");
  CHECK(at(proposal, "method") + ' ' + at(proposal, "aiGenerated") + ' ' + at(proposal, "label") ==
        "priority_fill true KI-generiert");

  const auto suggest = [&](std::string_view more) {
    return each(anna.call("suggest_sprint_plan", args("'sprintId':", sprint, ',', more))["tasks"], "title");
  };
  CHECK(suggest("'defaultEstimateMinutes':30") == "blocker urgent vague due old young");
  CHECK(suggest("'projectId':" + paused) == "resting");
}

TEST_CASE("neither a proposal nor a caller puts more than 300 tasks into a sprint") {
  Planning studio;
  const auto sprint = studio.sprint(two_weeks);
  for (int made = 0; made < 301; ++made) {
    studio.server.wait(std::chrono::milliseconds(20));
    studio.task("small", 1);
  }
  const auto proposal = studio.owner.call("suggest_sprint_plan", args("'sprintId':", sprint));
  CHECK(each(proposal["omitted"], "taskId") + ' ' + each(proposal["omitted"], "reason") == "301 limit_reached");
  const auto ids = each(proposal["tasks"], "taskId");
  studio.owner.make("add_task_to_sprint", args("'sprintId':", sprint, ",'taskIds':[", join(split(ids, ' '), ","), ']'));
  CHECK(studio.owner.call("update_task", args("'id':301,'sprintId':", sprint)).error ==
        "sprintId: a sprint takes 300 tasks");
}

TEST_CASE("a sprint shows the time that the team logged on its tasks on its days") {
  Planning studio;
  const auto anna = studio.join("Anna", "member");
  const auto sprint = studio.sprint("'startDate':'2026-12-14','endDate':'2026-12-18'");
  const auto task = studio.task("in", 120, ",'sprintId':", sprint);
  const auto log = [](const Teammate& who, std::string_view on, std::string_view start, int minutes) {
    who.make("create_time_entry", args("'taskId':", on, ",'startedAt':'2026-12-", start, "','minutes':", minutes));
  };
  log(anna, task, "13T23:59", 1);
  log(anna, task, "14T00:00", 20);
  log(studio.owner, task, "18T23:59", 300);
  log(anna, task, "19T00:00", 4);
  log(anna, studio.task("out", 0), "15T09:00", 50);
  const auto report = anna.call("get_sprint", args("'id':", sprint));
  CHECK(at(report, "tasks.0.estimateMinutes") + ' ' + at(report, "tasks.0.loggedMinutes") + ' ' +
            at(report, "loggedMinutes") ==
        "120 320 320");
}

TEST_CASE("Anna plans her week, and her manager sees the workload") {
  Planning studio;
  const auto& owner = studio.owner;
  const auto anna = studio.join("Anna", "member");
  const auto hers = ",'assigneeId':" + anna.id;
  const auto sprint = studio.sprint(two_weeks);
  const auto planned = studio.task("planned", 900, hers, ",'dueDate':'2027-01-08'");
  const auto gone = studio.task("gone", 0);
  studio.task("due", 300, hers, ",'dueDate':'2027-01-10'");
  studio.task("in the sprint", 600, hers, ",'sprintId':", sprint);
  studio.task("vague", 0, hers, ",'dueDate':'2027-01-05'");
  studio.task("overdue", 60, hers, ",'dueDate':'2027-01-03'");
  studio.task("later", 2400, hers, ",'dueDate':'2027-01-11'");
  studio.task("some day", 60, hers);

  const auto items = concat("'items':[{'taskId':", gone, ",'date':'2027-01-09','minutes':30},{'taskId':", planned,
                            ",'date':'2027-01-05','minutes':480}]");
  CHECK(at(anna.call("set_week_plan", args(items, ",'expectedVersion':0")), "warnings") ==
        R"(["2027-01-09 is too full: 30 minutes are planned, and 0 are available"])");
  CHECK(
      anna.call("set_week_plan", args(items, ",'expectedVersion':0")).error.starts_with("expectedVersion: the record"));
  CHECK(anna.call("set_week_plan", args(items, ",'week':'2026-W53'")).error ==
        "items: 2027-01-09 is not in the week 2026-W53");
  CHECK(anna.call("set_week_plan", args(items, ",'memberId':1")).error.contains("only a manager"));
  CHECK(anna.call("get_week_plan", args("'week':'2027-W53'")).error.starts_with("week: must be an ISO week"));
  owner.make("delete_task", args("'id':", gone));
  const auto plan = owner.call("get_week_plan", args("'memberId':", anna.id));
  CHECK(at(plan, "week") + ' ' + plan.each("title") + ' ' + each(plan["days"], "plannedMinutes") ==
        "2027-W01 planned 0 480 0 0 0 0 0");
  CHECK(owner.call("get_week_plan").each("title") == "");

  CHECK(
      at(owner.call("get_team_workload"), "members.1") ==
      R"({"availableMinutes":2400,"dueMinutes":300,"memberId":2,"name":"Anna","overdueTasks":1,"overloaded":false,)"
      R"("plannedMinutes":1080,"sprintMinutes":300,"unestimatedTasks":1,"weekPlanMinutes":480,"workloadPercent":45})");
  const auto next_week = [&] { return owner.call("get_team_workload", args("'week':'2027-W02'")); };
  CHECK(at(next_week(), "members.1.workloadPercent") + at(next_week(), "members.1.overloaded") == "113true");
  CHECK(studio.console("set_working_hours", args("'memberId':2,'absences':[{'from':'2027-01-11','to':'2027-01-15'}]"))
            .error == "");
  CHECK(at(next_week(), "members.1.workloadPercent") + at(next_week(), "members.1.plannedMinutes") == "null2400");

  CHECK(at(owner.call("set_week_plan", args("'memberId':2,'items':[]")), "version") == "2");
  CHECK(anna.call("get_week_plan").each("title") == "");
}

}  // namespace
}  // namespace portico::testing

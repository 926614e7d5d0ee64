#include "worker/packs/projects/sprints/scope.hpp"

#include <algorithm>

#include "shared/store/table.hpp"
#include "worker/identity/organization.hpp"
#include "worker/packs/projects/organization/schedule.hpp"
#include "worker/packs/projects/records/entities.hpp"

namespace portico::projects {
namespace {

// The rest of a working day goes to meetings and interruptions.
constexpr std::int64_t focus_percent = 80;

std::string key(const Workspace& workspace, Id sprint_id, Moment moment) {
  return concat("workspace/", workspace.organization_id, "/sprint/", name_of(moment), '/', sprint_id);
}

}  // namespace

Scope Scope::now(Workspace& workspace, const Sprint& sprint, const Task* unsaved) {
  Scope scope;
  Entities<Task>(workspace).scan(
      {is("sprintId", sprint.id)}, {"status", "assigneeId", "estimateMinutes"}, [&scope](const Sheet::Row& task) {
        scope.items.push_back({task.id, task.choice<TaskStatus>(0), task.values[1], task.values[2]});
      });
  std::ranges::reverse(scope.items);
  if (unsaved) {
    auto place = std::ranges::lower_bound(scope.items, unsaved->id, {}, &ScopeItem::task_id);
    if (scope.find(unsaved->id) == nullptr) place = scope.items.emplace(place);
    *place = {unsaved->id, unsaved->status, unsaved->assignee_id, unsaved->estimate_minutes};
  }

  // Whoever has left the organisation adds no capacity.
  const auto present = workspace.member_ids();
  for (const Id id : sprint.member_ids) {
    if (!std::ranges::contains(present, id)) continue;
    const auto working = Schedule::of(workspace, id).working_minutes(workspace, sprint.start_date, sprint.end_date);
    MemberLoad load{id, workspace.name_of_member(id), working * focus_percent / 100};
    for (const ScopeItem& item : scope.items) {
      if (item.assignee_id == id) load.planned_minutes += item.estimate_minutes.value_or(0);
    }
    scope.members.push_back(std::move(load));
  }
  return scope;
}

std::optional<Scope> Scope::frozen(const Workspace& workspace, Id sprint_id, Moment moment) {
  const auto bytes = workspace.store.get(key(workspace, sprint_id, moment));
  return bytes ? unpack<Scope>(*bytes) : std::nullopt;
}

void Scope::freeze(const Workspace& workspace, Id sprint_id, Moment moment) const {
  workspace.store.put(key(workspace, sprint_id, moment), pack(*this));
}

void Scope::forget(const Workspace& workspace, Id sprint_id) {
  for (const Moment moment : {Moment::start, Moment::completion}) {
    workspace.store.erase(key(workspace, sprint_id, moment));
  }
}

const ScopeItem* Scope::find(Id task_id) const {
  const auto found = std::ranges::lower_bound(items, task_id, {}, &ScopeItem::task_id);
  return found != items.end() && found->task_id == task_id ? &*found : nullptr;
}

std::int64_t Scope::capacity_minutes() const {
  std::int64_t sum = 0;
  for (const MemberLoad& member : members) sum += member.capacity_minutes;
  return sum;
}

std::int64_t Scope::planned_minutes() const {
  std::int64_t sum = 0;
  for (const ScopeItem& item : items) sum += item.estimate_minutes.value_or(0);
  return sum;
}

void Scope::warn_if_overfilled(Workspace& workspace) const {
  const auto warn = [&workspace](std::string_view who, std::int64_t planned, std::int64_t capacity) {
    if (planned <= capacity) return;
    workspace.warnings.push_back(
        concat(who, " is over capacity: ", planned, " minutes are planned, and ", capacity, " fit"));
  };
  warn("the sprint", planned_minutes(), capacity_minutes());
  if (members.size() == 1) return;
  for (const MemberLoad& member : members) warn(member.name, member.planned_minutes, member.capacity_minutes);
}

std::vector<Id> working_member_ids(const Workspace& workspace) {
  auto ids = workspace.member_ids();
  std::erase_if(ids, [&workspace](Id id) {
    return Table<Membership>(workspace.store).find("userId", id, workspace.organization_id)->role == Role::viewer;
  });
  std::ranges::sort(ids);
  return ids;
}

}  // namespace portico::projects

#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "worker/packs/projects/sprints/sprint.hpp"

// What a sprint holds, and what its team can take on.
namespace portico::projects {

// A task as a sprint counts it.
struct ScopeItem {
  Id task_id = 0;
  TaskStatus status = TaskStatus::todo;
  std::optional<Id> assignee_id;
  std::optional<std::int64_t> estimate_minutes;

  static constexpr Field fields[]{computed<&ScopeItem::task_id>("taskId"), computed<&ScopeItem::status>("status"),
                                  computed<&ScopeItem::assignee_id>("assigneeId"),
                                  computed<&ScopeItem::estimate_minutes>("estimateMinutes")};
};

struct MemberLoad {
  Id member_id = 0;
  std::string name;
  std::int64_t capacity_minutes = 0;
  std::int64_t planned_minutes = 0;

  static constexpr Field fields[]{computed<&MemberLoad::member_id>("memberId"), computed<&MemberLoad::name>("name"),
                                  computed<&MemberLoad::capacity_minutes>("capacityMinutes"),
                                  computed<&MemberLoad::planned_minutes>("plannedMinutes")};
};

enum class Moment : std::uint8_t { start, completion };
constexpr auto choices(Moment) { return std::array{"start"sv, "completion"sv}; }

struct Scope {
  // Both in the order of their ids.
  std::vector<ScopeItem> items;
  std::vector<MemberLoad> members;

  static constexpr Field fields[]{computed<&Scope::items>("items"), computed<&Scope::members>("members")};

  // `unsaved` is a task of the sprint, as it is about to be stored.
  [[nodiscard]] static Scope now(Workspace& workspace, const Sprint& sprint, const Task* unsaved = nullptr);

  // A scope is frozen beside its sprint, so that a list of sprints does not read it.
  [[nodiscard]] static std::optional<Scope> frozen(const Workspace& workspace, Id sprint_id, Moment moment);
  void freeze(const Workspace& workspace, Id sprint_id, Moment moment) const;
  static void forget(const Workspace& workspace, Id sprint_id);

  [[nodiscard]] const ScopeItem* find(Id task_id) const;
  [[nodiscard]] std::int64_t capacity_minutes() const;
  [[nodiscard]] std::int64_t planned_minutes() const;
  void warn_if_overfilled(Workspace& workspace) const;
};

// The members who can be given work, which viewers cannot; in the order of their ids.
[[nodiscard]] std::vector<Id> working_member_ids(const Workspace& workspace);

}  // namespace portico::projects

#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "worker/packs/projects/tasks/task.hpp"

namespace portico::projects {

enum class SprintStatus : std::uint8_t { planned, active, completed };
constexpr auto choices(SprintStatus) { return std::array{"planned"sv, "active"sv, "completed"sv}; }

struct Sprint : Entity {
  using Base = Entity;
  static constexpr std::size_t most_tasks = 300;
  static constexpr std::chrono::days longest{92};

  std::string name;
  std::string goal;
  std::optional<Id> project_id;
  Date start_date;
  Date end_date;
  std::vector<Id> member_ids;
  SprintStatus status = SprintStatus::planned;
  std::optional<Id> next_sprint_id;
  std::optional<std::int64_t> committed_minutes;

  static constexpr std::string_view table = "sprint";
  static constexpr Field fields[]{
      field<&Sprint::name>("name", "", {.required = true, .min = 1, .max = 200}),
      field<&Sprint::goal>("goal", ""),
      field<&Sprint::project_id>("projectId", "", {.filter = true}),
      field<&Sprint::start_date>("startDate", "", {.required = true}),
      field<&Sprint::end_date>("endDate", "", {.required = true}),
      field<&Sprint::member_ids>("memberIds", "Default: the project's team, or everybody.", {.max = 100}),
      field<&Sprint::status>("status", "", {.filter = true}),
      field<&Sprint::next_sprint_id>("nextSprintId", ""),
      computed<&Sprint::committed_minutes>("committedMinutes")};
  static constexpr Layout layout{.columns = {"projectId", "status", "startDate", "endDate", "nextSprintId"},
                                 .dated_by = "startDate",
                                 .headings = {"name"},
                                 .texts = {"goal"}};

  [[nodiscard]] Result<> check(Workspace& workspace, const Sprint* before);
  [[nodiscard]] Result<> after_put(Workspace& workspace, const Sprint* before) const;
  [[nodiscard]] Result<> on_delete(Workspace& workspace) const;
};

// Empty once the task is deleted.
[[nodiscard]] std::optional<std::string> title_of_task(Workspace& workspace, Id id);

// The error starts with `argument`.
[[nodiscard]] Result<Sprint> load_open_sprint(Workspace& workspace, Id id, std::string_view argument);

// Puts the tasks into an open sprint, and stores them. Errors start with `argument`.
[[nodiscard]] Result<> add_to_sprint(Workspace& workspace, const Sprint& sprint, std::vector<Task> tasks,
                                     std::string_view argument);

// The sprint's rules, for a change that a caller makes to a task.
[[nodiscard]] Result<> check_sprint_of(Workspace& workspace, Task& task, const Task* before);

}  // namespace portico::projects

#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "worker/packs/projects/records/entity.hpp"

namespace portico::projects {

enum class TaskStatus : std::uint8_t { backlog, todo, in_progress, review, done };
constexpr auto choices(TaskStatus) { return std::array{"backlog"sv, "todo"sv, "in_progress"sv, "review"sv, "done"sv}; }

enum class Priority : std::uint8_t { low, medium, high, urgent };
constexpr auto choices(Priority) { return std::array{"low"sv, "medium"sv, "high"sv, "urgent"sv}; }

struct Comment {
  Id author_id = 0;
  Instant created_at;
  std::string text;

  static constexpr Field fields[]{computed<&Comment::author_id>("authorId"),
                                  computed<&Comment::created_at>("createdAt"), computed<&Comment::text>("text")};
};

struct Task : Entity {
  using Base = Entity;
  std::optional<Id> project_id;
  std::string title;
  std::string description;
  TaskStatus status = TaskStatus::backlog;
  Priority priority = Priority::medium;
  std::optional<Id> assignee_id;
  std::optional<Date> due_date;
  std::optional<std::int64_t> estimate_minutes;
  std::vector<std::string> tags;
  std::optional<Id> parent_id;
  std::vector<Id> blocked_by;
  std::optional<Id> milestone_id;
  std::optional<Id> sprint_id;
  // Only passes through: a save moves it to `comments`.
  std::optional<std::string> comment;
  std::vector<Comment> comments;
  std::optional<Instant> completed_at;

  static constexpr std::string_view table = "task";
  static constexpr Field fields[]{field<&Task::project_id>("projectId", "", {.filter = true}),
                                  field<&Task::title>("title", "", {.required = true, .min = 1, .max = 200}),
                                  field<&Task::description>("description", "", {.max = 20'000}),
                                  field<&Task::status>("status", "", {.filter = true}),
                                  field<&Task::priority>("priority", "", {.filter = true}),
                                  field<&Task::assignee_id>("assigneeId", "A member's id.", {.filter = true}),
                                  field<&Task::due_date>("dueDate", ""),
                                  field<&Task::estimate_minutes>("estimateMinutes", "", {.min = 1, .max = 1'000'000}),
                                  field<&Task::tags>("tags", "", {.max = 30}),
                                  field<&Task::parent_id>("parentId", "", {.filter = true}),
                                  field<&Task::blocked_by>("blockedBy", "Ids of tasks to finish first.", {.max = 50}),
                                  field<&Task::milestone_id>("milestoneId", "", {.filter = true}),
                                  field<&Task::sprint_id>("sprintId", "", {.filter = true}),
                                  field<&Task::comment>("comment", "", {.min = 1, .max = 2000}),
                                  computed<&Task::comments>("comments"),
                                  computed<&Task::completed_at>("completedAt")};
  static constexpr Layout layout{.columns = {"projectId", "status", "priority", "assigneeId", "dueDate",
                                             "estimateMinutes", "parentId", "milestoneId", "sprintId"},
                                 .dated_by = "dueDate",
                                 .headings = {"title", "tags"},
                                 .texts = {"description"},
                                 .left_out_of_lists = {"description", "comments"}};

  [[nodiscard]] Result<> check(Workspace& workspace, const Task* before);
  [[nodiscard]] Result<> after_put(Workspace& workspace, const Task* before) const;
  [[nodiscard]] Result<> on_delete(Workspace& workspace) const;
  void present(Workspace& workspace, Detail detail);
};

}  // namespace portico::projects

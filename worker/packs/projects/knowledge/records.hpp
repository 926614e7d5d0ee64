#pragma once

#include <optional>
#include <string>
#include <vector>

#include "worker/packs/projects/records/entity.hpp"

namespace portico::projects {

struct KbItem : Entity {
  using Base = Entity;
  std::string title;
  std::string body;
  std::string category;
  std::vector<std::string> tags;

  static constexpr std::string_view table = "kb_item";
  static constexpr Field fields[]{field<&KbItem::title>("title", "", {.required = true, .min = 1, .max = 200}),
                                  field<&KbItem::body>("body", "Markdown.", {.max = 100'000}),
                                  field<&KbItem::category>("category", "", {.filter = true}),
                                  field<&KbItem::tags>("tags", "", {.max = 30})};
  static constexpr Layout layout{.columns = {"category", "updatedAt"},
                                 .dated_by = "updatedAt",
                                 .headings = {"title", "tags"},
                                 .texts = {"category", "body"},
                                 .left_out_of_lists = {"body"}};

  [[nodiscard]] Result<> after_put(Workspace& workspace, const KbItem* before) const;
  [[nodiscard]] Result<> on_delete(Workspace& workspace) const;
};

struct Note : Entity {
  using Base = Entity;
  std::string title;
  std::string body;
  std::optional<Id> project_id;
  bool is_private = true;
  // The author, while it is private.
  std::optional<Id> reader;

  static constexpr std::string_view table = "note";
  static constexpr Field fields[]{
      field<&Note::title>("title", "", {.required = true, .min = 1, .max = 200}),
      field<&Note::body>("body", "", {.max = 50'000}), field<&Note::project_id>("projectId", "", {.filter = true}),
      field<&Note::is_private>("private", "Only you can see it.", {.filter = true}), secret<&Note::reader>("reader")};
  static constexpr Layout layout{.columns = {"projectId", "private", "reader", "createdAt"},
                                 .dated_by = "createdAt",
                                 .reader = "reader",
                                 .headings = {"title"},
                                 .texts = {"body"},
                                 .left_out_of_lists = {"body"}};

  [[nodiscard]] Result<> check(Workspace& workspace, const Note* before);
};

struct ActionItem {
  std::string text;
  std::optional<Id> assignee_id;
  std::optional<Date> due_date;
  std::optional<Id> task_id;

  static constexpr Field fields[]{field<&ActionItem::text>("text", "", {.required = true, .min = 1}),
                                  field<&ActionItem::assignee_id>("assigneeId", ""),
                                  field<&ActionItem::due_date>("dueDate", ""),
                                  field<&ActionItem::task_id>("taskId", "")};
};

struct MeetingNote : Entity {
  using Base = Entity;
  std::string title;
  std::optional<Date> date;
  std::vector<std::string> attendees;
  std::optional<Id> project_id;
  std::string body;
  std::vector<std::string> decisions;
  std::vector<ActionItem> action_items;
  // Only passes through.
  std::optional<bool> create_tasks;

  static constexpr std::string_view table = "meeting_note";
  static constexpr Field fields[]{
      field<&MeetingNote::title>("title", "", {.required = true, .min = 1, .max = 200}),
      field<&MeetingNote::date>("date", ""),
      field<&MeetingNote::attendees>("attendees", ""),
      field<&MeetingNote::project_id>("projectId", "", {.filter = true}),
      field<&MeetingNote::body>("body", "", {.max = 50'000}),
      field<&MeetingNote::decisions>("decisions", ""),
      field<&MeetingNote::action_items>("actionItems", "", {.max = 100}),
      field<&MeetingNote::create_tasks>("createTasks", "Turn the action items into tasks.")};
  static constexpr Layout layout{.columns = {"projectId", "date"},
                                 .dated_by = "date",
                                 .headings = {"title"},
                                 .texts = {"attendees", "body", "decisions", "actionItems"},
                                 .left_out_of_lists = {"body", "decisions", "actionItems"}};

  [[nodiscard]] Result<> check(Workspace& workspace, const MeetingNote* before);
};

}  // namespace portico::projects

#include "worker/packs/projects/knowledge/records.hpp"

#include <algorithm>
#include <utility>

#include "shared/text/utf8.hpp"
#include "worker/packs/projects/areas.hpp"
#include "worker/packs/projects/search/embedding_job.hpp"
#include "worker/packs/projects/tasks/task.hpp"

namespace portico::projects {
namespace {

// A given list replaces the old one. An item that comes again without its task's id must not get a second task.
void keep_tasks(std::vector<ActionItem>& items, const std::vector<ActionItem>& before) {
  for (const bool same_assignee : {true, false}) {
    for (const ActionItem& old : before) {
      if (!old.task_id || std::ranges::contains(items, old.task_id, &ActionItem::task_id)) continue;
      const auto found = std::ranges::find_if(items, [&](const ActionItem& item) {
        return !item.task_id && item.text == old.text && (!same_assignee || item.assignee_id == old.assignee_id);
      });
      if (found != items.end()) found->task_id = old.task_id;
    }
  }
}

Result<> make_tasks(Workspace& workspace, MeetingNote& meeting) {
  if (!workspace.has_module(tasks_module.name)) return fail(Code::conflict, "createTasks: the tasks module is off");
  for (ActionItem& item : meeting.action_items) {
    if (item.task_id) continue;
    const auto title = utf8_prefix(item.text, 200);
    const auto origin = concat(meeting.title, ", ", to_text(meeting.date.value_or(Date())));
    Task task{.project_id = meeting.project_id,
              .title = std::string(title),
              .description = title == item.text ? origin : concat(item.text, "\n\n", origin),
              .status = TaskStatus::todo,
              .assignee_id = item.assignee_id,
              .due_date = item.due_date};
    TRY(Entities<Task>(workspace).save(task));
    item.task_id = task.id;
  }
  return {};
}

}  // namespace

Result<> KbItem::after_put(Workspace& workspace, const KbItem* before) const {
  embed_if_changed(workspace, entity_schema<KbItem>, id, this, before);
  return {};
}

Result<> KbItem::on_delete(Workspace& workspace) const {
  erase_vector(workspace, entity_schema<KbItem>, id);
  return {};
}

Result<> Note::check(Workspace& workspace, const Note*) {
  if (is_private && created_by != workspace.member_id) {
    return fail(Code::forbidden, "private: only its author can make a note private");
  }
  reader = is_private ? std::optional(created_by) : std::nullopt;
  return {};
}

Result<> MeetingNote::check(Workspace& workspace, const MeetingNote* before) {
  if (!date) date = workspace.today();
  if (before) keep_tasks(action_items, before->action_items);
  return std::exchange(create_tasks, std::nullopt) == true ? make_tasks(workspace, *this) : Result<>();
}

}  // namespace portico::projects

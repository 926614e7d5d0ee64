#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "worker/packs/projects/areas.hpp"
#include "worker/packs/projects/records/export.hpp"

// What managers do with the team's time, in the console.
namespace portico::projects {

struct Reviewed {
  std::int64_t changed = 0;
  std::int64_t minutes = 0;
  // Named by id, but in a status that the action does not apply to.
  std::vector<Id> skipped_ids;
  // Beyond what one call changes.
  std::int64_t remaining = 0;

  static constexpr Field fields[]{computed<&Reviewed::changed>("changed"), computed<&Reviewed::minutes>("minutes"),
                                  computed<&Reviewed::skipped_ids>("skippedIds"),
                                  computed<&Reviewed::remaining>("remaining")};
};

struct TimeSelection {
  std::vector<Id> ids;
  std::optional<Id> member_id;
  std::optional<Id> project_id;
  std::optional<Date> from;
  std::optional<Date> to;

  static constexpr Field fields[]{
      field<&TimeSelection::ids>("ids", "These time entries. Without ids, all that the other fields let through."),
      field<&TimeSelection::member_id>("memberId", "Only this member's."),
      field<&TimeSelection::project_id>("projectId", "Only on this project."),
      field<&TimeSelection::from>("from", "Only on or after this day."),
      field<&TimeSelection::to>("to", "Only on or before this day.")};
};

struct ApproveTime : TimeSelection {
  using Base = TimeSelection;

  static constexpr About about = time_module.updates(
      "approve_time_entries", Role::manager,
      "Approve open time entries, which locks them, freezes their rates and lets them be invoiced.");

  [[nodiscard]] Result<Reviewed> run(Workspace& workspace) const;
};

struct RejectTime : TimeSelection {
  using Base = TimeSelection;
  std::string reason;

  static constexpr About about = time_module.updates(
      "reject_time_entries", Role::manager, "Reject open time entries. They count nowhere until they are changed.");
  static constexpr Field fields[]{
      field<&RejectTime::reason>("reason", "Shown to the member.", {.required = true, .min = 1, .max = 300})};

  [[nodiscard]] Result<Reviewed> run(Workspace& workspace) const;
};

struct ReopenTime : TimeSelection {
  using Base = TimeSelection;

  static constexpr About about = time_module.updates(
      "reopen_time_entries", Role::manager, "Make approved or rejected time entries open again. Invoiced ones stay.");

  [[nodiscard]] Result<Reviewed> run(Workspace& workspace) const;
};

struct ExportTime : CsvExport {
  using Base = CsvExport;
  std::optional<Id> project_id;

  static constexpr About about =
      time_module.reads("export_time_entries", Role::manager, "Download the team's logged time as CSV.");
  static constexpr Field fields[]{field<&ExportTime::project_id>("projectId", "Only on this project.")};

  [[nodiscard]] Result<Download> run(Workspace& workspace) const;
};

}  // namespace portico::projects

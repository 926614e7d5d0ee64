#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "worker/packs/projects/records/condition.hpp"
#include "worker/packs/projects/records/entity.hpp"

namespace portico::projects {

// A client, or either side of an invoice.
struct Party {
  std::string name;
  std::string address;
  std::string country;
  std::string vat_id;
  std::string email;

  static constexpr Field fields[]{field<&Party::name>("name", ""), field<&Party::address>("address", ""),
                                  field<&Party::country>("country", ""), field<&Party::vat_id>("vatId", ""),
                                  field<&Party::email>("email", "")};
};

struct Progress {
  std::int64_t tasks = 0;
  std::int64_t done = 0;
  std::int64_t percent = 0;

  static constexpr Field fields[]{computed<&Progress::tasks>("tasks"), computed<&Progress::done>("done"),
                                  computed<&Progress::percent>("percent")};

  [[nodiscard]] static Progress of(Workspace& workspace, const Condition& tasks_that);
};

enum class ProjectStatus : std::uint8_t { active, paused, completed, archived };
constexpr auto choices(ProjectStatus) { return std::array{"active"sv, "paused"sv, "completed"sv, "archived"sv}; }

struct Project : Entity {
  using Base = Entity;
  std::string name;
  std::string description;
  ProjectStatus status = ProjectStatus::active;
  std::optional<Party> client;
  std::optional<Id> lead_id;
  std::optional<Id> owner_id;
  std::vector<Id> member_ids;
  std::optional<Date> start_date;
  std::optional<Date> end_date;
  bool billable = true;
  std::optional<Progress> progress;

  static constexpr std::string_view table = "project";
  static constexpr Field fields[]{field<&Project::name>("name", "", {.required = true, .min = 1, .max = 200}),
                                  field<&Project::description>("description", "", {.max = 20'000}),
                                  field<&Project::status>("status", "", {.filter = true}),
                                  field<&Project::client>("client", "The buyer on its invoices."),
                                  field<&Project::lead_id>("leadId", "The CRM lead that it came from."),
                                  field<&Project::owner_id>("ownerId", "", {.filter = true}),
                                  field<&Project::member_ids>("memberIds", ""),
                                  field<&Project::start_date>("startDate", ""),
                                  field<&Project::end_date>("endDate", ""),
                                  field<&Project::billable>("billable", ""),
                                  computed<&Project::progress>("progress")};
  static constexpr Layout layout{.columns = {"status", "ownerId", "leadId", "startDate"},
                                 .dated_by = "startDate",
                                 .headings = {"name", "client"},
                                 .texts = {"description"},
                                 .left_out_of_lists = {"description"}};

  [[nodiscard]] Result<> check(Workspace& workspace, const Project* before);
  [[nodiscard]] Result<> on_delete(Workspace& workspace) const;
  void present(Workspace& workspace, Detail detail);
};

// Fails for an archived project, which takes nothing new. The error starts with `projectId`.
[[nodiscard]] Result<> check_not_archived(Workspace& workspace, Id project_id);

enum class MilestoneStatus : std::uint8_t { open, done };
constexpr auto choices(MilestoneStatus) { return std::array{"open"sv, "done"sv}; }

struct Milestone : Entity {
  using Base = Entity;
  Id project_id = 0;
  std::string title;
  std::optional<Date> due_date;
  MilestoneStatus status = MilestoneStatus::open;
  std::optional<Progress> progress;

  static constexpr std::string_view table = "milestone";
  static constexpr Field fields[]{field<&Milestone::project_id>("projectId", "", {.required = true, .filter = true}),
                                  field<&Milestone::title>("title", "", {.required = true, .min = 1, .max = 200}),
                                  field<&Milestone::due_date>("dueDate", ""),
                                  field<&Milestone::status>("status", "", {.filter = true}),
                                  computed<&Milestone::progress>("progress")};
  static constexpr Layout layout{
      .columns = {"projectId", "status", "dueDate"}, .dated_by = "dueDate", .headings = {"title"}};

  [[nodiscard]] Result<> check(Workspace& workspace, const Milestone* before) const;
  void present(Workspace& workspace, Detail detail);
};

}  // namespace portico::projects

#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "worker/packs/projects/records/condition.hpp"
#include "worker/packs/projects/records/entity.hpp"

namespace portico::projects {

enum class Stage : std::uint8_t { fresh, contacted, qualified, proposal, won, lost };
constexpr auto choices(Stage) {
  return std::array{"new"sv, "contacted"sv, "qualified"sv, "proposal"sv, "won"sv, "lost"sv};
}

constexpr bool is_open(Stage stage) { return stage < Stage::won; }

// What leads and network contacts share.
struct Relation : Entity {
  using Base = Entity;
  std::string company;
  std::string email;
  std::string phone;
  std::optional<bool> overdue;

  static constexpr Field fields[]{field<&Relation::company>("company", ""), field<&Relation::email>("email", ""),
                                  field<&Relation::phone>("phone", ""), computed<&Relation::overdue>("overdue")};
};

// For either kind.
[[nodiscard]] Condition is_overdue(const Workspace& workspace);

struct Lead : Relation {
  using Base = Relation;
  std::string contact_name;
  std::string source;
  Stage stage = Stage::fresh;
  std::optional<std::int64_t> value_cents;
  std::optional<std::int64_t> probability;
  std::optional<Id> owner_id;
  std::optional<Instant> next_follow_up_at;
  std::string lost_reason;
  std::optional<std::int64_t> weighted_value_cents;
  // The follow-up, while the lead is open.
  std::optional<Instant> due_at;
  // Its last activity or change of stage.
  Instant idle_since;
  std::optional<Instant> closed_at;

  static constexpr std::string_view table = "lead";
  static constexpr Field fields[]{field<&Lead::contact_name>("contactName", ""),
                                  field<&Lead::source>("source", "", {.filter = true}),
                                  field<&Lead::stage>("stage", "", {.filter = true}),
                                  field<&Lead::value_cents>("valueCents", "", {.min = 0, .max = 2'000'000'000}),
                                  field<&Lead::probability>("probability", "Percent.", {.min = 0, .max = 100}),
                                  field<&Lead::owner_id>("ownerId", "", {.filter = true}),
                                  field<&Lead::next_follow_up_at>("nextFollowUpAt", "A date or local time."),
                                  field<&Lead::lost_reason>("lostReason", ""),
                                  computed<&Lead::weighted_value_cents>("weightedValueCents"),
                                  secret<&Lead::due_at>("dueAt"),
                                  computed<&Lead::idle_since>("idleSince"),
                                  computed<&Lead::closed_at>("closedAt")};
  static constexpr Layout layout{.columns = {"stage", "ownerId", "source", "email", "valueCents", "weightedValueCents",
                                             "dueAt", "idleSince", "closedAt", "createdAt"},
                                 .dated_by = "createdAt",
                                 .headings = {"company", "contactName"},
                                 .texts = {"email", "source", "lostReason"}};

  [[nodiscard]] const std::string& name() const { return company.empty() ? contact_name : company; }

  [[nodiscard]] Result<> check(Workspace& workspace, const Lead* before);
  [[nodiscard]] Result<> on_delete(Workspace& workspace) const;
  void present(Workspace& workspace, Detail detail);
};

enum class ActivityType : std::uint8_t { call, email, meeting, note };
constexpr auto choices(ActivityType) { return std::array{"call"sv, "email"sv, "meeting"sv, "note"sv}; }

struct Activity : Entity {
  using Base = Entity;
  Id lead_id = 0;
  ActivityType type = ActivityType::note;
  std::string text;
  std::optional<Instant> occurred_at;

  static constexpr std::string_view table = "activity";
  static constexpr Field fields[]{field<&Activity::lead_id>("leadId", "", {.required = true, .filter = true}),
                                  field<&Activity::type>("type", "", {.filter = true}),
                                  field<&Activity::text>("text", "", {.required = true, .min = 1, .max = 5000}),
                                  field<&Activity::occurred_at>("occurredAt", "Now, if not given.")};
  static constexpr Layout layout{
      .columns = {"leadId", "type", "occurredAt"}, .dated_by = "occurredAt", .texts = {"text"}};

  [[nodiscard]] Result<> check(Workspace& workspace, const Activity* before);
  [[nodiscard]] Result<> after_put(Workspace& workspace, const Activity* before) const;
};

struct Contact : Relation {
  using Base = Relation;
  std::string name;
  std::vector<std::string> tags;
  std::string notes;
  std::optional<Instant> last_contact_at;
  std::optional<std::int64_t> follow_up_days;
  std::optional<Instant> due_at;

  static constexpr std::string_view table = "contact";
  static constexpr Field fields[]{
      field<&Contact::name>("name", "", {.required = true, .min = 1}),
      field<&Contact::tags>("tags", "", {.max = 30}),
      field<&Contact::notes>("notes", "", {.max = 20'000}),
      field<&Contact::last_contact_at>("lastContactAt", ""),
      field<&Contact::follow_up_days>("followUpDays", "How often to get in touch.", {.min = 1, .max = 3650}),
      computed<&Contact::due_at>("dueAt")};
  static constexpr Layout layout{.columns = {"email", "dueAt", "lastContactAt"},
                                 .dated_by = "lastContactAt",
                                 .headings = {"name", "tags"},
                                 .texts = {"company", "email", "notes"},
                                 .left_out_of_lists = {"notes"}};

  [[nodiscard]] Result<> check(Workspace& workspace, const Contact* before);
  void present(Workspace& workspace, Detail detail);
};

}  // namespace portico::projects

#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "worker/packs/projects/time/time_entry.hpp"

namespace portico::projects {

struct HourlyRate : Entity {
  using Base = Entity;
  std::optional<Id> project_id;
  std::optional<Id> member_id;
  std::int64_t bill_cents = 0;
  std::optional<std::int64_t> cost_cents;
  // Empty for one that has always held.
  std::optional<Date> valid_from;

  static constexpr std::string_view table = "hourly_rate";
  static constexpr Field fields[]{
      field<&HourlyRate::project_id>("projectId", "", {.filter = true}),
      field<&HourlyRate::member_id>("memberId", "", {.filter = true}),
      field<&HourlyRate::bill_cents>("billCents", "", {.required = true}),
      field<&HourlyRate::cost_cents>("costCents", ""),
      field<&HourlyRate::valid_from>("validFrom", "By default always for a first rate, else today.")};
  static constexpr Layout layout{.columns = {"projectId", "memberId", "validFrom", "billCents", "costCents"}};

  // Replaces the rate for the same project, member and day.
  [[nodiscard]] static Result<HourlyRate> set(Workspace& workspace, JsonView arguments);
  [[nodiscard]] Result<> check(Workspace& workspace, const HourlyRate* before) const;
  [[nodiscard]] Result<> after_put(Workspace& workspace, const HourlyRate* before) const;
};

// All of an organisation's rates. The most specific one that holds on the day wins: for the project and the member,
// for the project, for the member, for all. One without a cost leaves that to the one that it displaces.
class Rates {
 public:
  struct Work {
    // 0 for none.
    Id project_id;
    Id member_id;
    Date date;
  };

  explicit Rates(Workspace& workspace);

  [[nodiscard]] std::optional<std::int64_t> bill_cents(const Work& work) const { return find(work, &Step::bill_cents); }
  [[nodiscard]] std::optional<std::int64_t> cost_cents(const Work& work) const { return find(work, &Step::cost_cents); }
  // Fills in the rates that the entry lacks.
  void freeze(TimeEntry& entry) const;

  [[nodiscard]] static std::string missing_for(std::int64_t minutes);

 private:
  struct Step {
    // 0 for all.
    Id member_id;
    Date valid_from;
    std::optional<std::int64_t> bill_cents;
    std::optional<std::int64_t> cost_cents;
  };
  // The members' first, each's latest first.
  using Steps = std::vector<Step>;

  [[nodiscard]] std::optional<std::int64_t> find(const Work& work, std::optional<std::int64_t> Step::* cents) const;

  Id first_id_;
  // Looked up for each time entry, so by position: a project's number within the organisation, and a member's id.
  std::vector<Steps> by_project_;
  std::vector<Steps> by_member_;
  Steps for_all_;
};

}  // namespace portico::projects

#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "shared/zone.hpp"
#include "worker/packs/projects/organization/profile.hpp"
#include "worker/tools/call.hpp"

namespace portico::projects {

// One member's view of one organisation, for one transaction. It is the only way to the organisation's records.
class Workspace {
 public:
  // Each organisation numbers each kind of record in a range of its own. So an id is unique in the tenant, shows by
  // itself whose it is, and tells nothing about what other organisations do.
  static constexpr Id ids_per_organization = 10'000'000;

  // For a tool that has a role.
  explicit Workspace(Call& from);
  // For a job, or the demo's data.
  Workspace(Context& within, Id organization, Id member = 0);

  [[nodiscard]] Id first_id() const { return (organization_id - 1) * ids_per_organization; }
  [[nodiscard]] bool holds(Id id) const { return id > first_id() && id < first_id() + ids_per_organization; }

  [[nodiscard]] const Profile& profile() const { return *profile_; }
  [[nodiscard]] Zone zone() const { return Zone::known(profile_->time_zone); }
  [[nodiscard]] Date today() const { return zone().date_of(store.now()); }
  [[nodiscard]] bool has_module(std::string_view module) const;

  // The error starts with `argument`.
  [[nodiscard]] Result<> check_member(Id id, std::string_view argument) const;
  [[nodiscard]] std::vector<Id> member_ids() const;
  // Their name, or else their email address.
  [[nodiscard]] std::string name_of_member(Id id) const;

  Context& context;
  Store& store;
  // Null outside a tool.
  Call* call = nullptr;
  Id organization_id;
  // The user's id; 0 for the admin key and for jobs.
  Id member_id;
  Role role = Role::admin;
  // They go out with the result.
  std::vector<std::string> warnings;

 private:
  std::shared_ptr<const Profile> profile_;
};

// Fails unless `first` is no later than `last`. The error starts with `last_argument`.
[[nodiscard]] Result<> check_order(std::optional<Date> first, std::optional<Date> last, std::string_view last_argument);

}  // namespace portico::projects

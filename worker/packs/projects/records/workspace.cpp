#include "worker/packs/projects/records/workspace.hpp"

#include <algorithm>

#include "shared/store/table.hpp"
#include "worker/identity/organization.hpp"
#include "worker/identity/user.hpp"

namespace portico::projects {

Workspace::Workspace(Call& from) : Workspace(from, from.caller.standing->organization_id, from.caller.user_id) {
  call = &from;
  role = from.caller.standing->role;
}

Workspace::Workspace(Context& within, Id organization, Id member)
    : context(within),
      store(within.store),
      organization_id(organization),
      member_id(member),
      profile_(load_profile(store, organization)) {}

bool Workspace::has_module(std::string_view module) const {
  return !std::ranges::contains(Table<Organization>(store).cached(organization_id)->modules_off, module);
}

Result<> Workspace::check_member(Id id, std::string_view argument) const {
  if (Table<Membership>(store).find("userId", id, organization_id)) return {};
  return fail(Code::not_found, argument, ": there is no member ", id, "; list_members names them");
}

std::vector<Id> Workspace::member_ids() const {
  std::vector<Id> ids;
  for (const auto all = Table<Membership>(store).all_cached(); const Membership& membership : *all) {
    if (membership.organization_id != organization_id) continue;
    if (Table<User>(store).cached(membership.user_id)->active) ids.push_back(membership.user_id);
  }
  return ids;
}

std::string Workspace::name_of_member(Id id) const {
  const auto user = Table<User>(store).cached(id);
  if (!user) return "";
  return user->name.empty() ? user->email : user->name;
}

Result<> check_order(std::optional<Date> first, std::optional<Date> last, std::string_view last_argument) {
  if (!first || !last || *first <= *last) return {};
  return fail(Code::invalid, last_argument, ": must not be before ", to_text(*first));
}

}  // namespace portico::projects

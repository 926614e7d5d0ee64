#include "worker/identity/organization.hpp"

#include <algorithm>

#include "shared/text/utf8.hpp"
#include "worker/identity/user.hpp"
#include "worker/tools/catalogue.hpp"
#include "worker/tools/record_tools.hpp"

namespace portico {
namespace {

std::vector<std::string> all_modules(const Catalogue& catalogue) {
  std::vector<std::string> modules;
  for (const Offer& offer : catalogue.offers()) {
    const auto module = offer.tool->about.module;
    if (!module.empty() && !std::ranges::contains(modules, module)) modules.emplace_back(module);
  }
  return modules;
}

std::shared_ptr<const Organization> find_organization(Store& store, std::string_view id_or_slug) {
  const Table<Organization> organizations(store);
  const auto id = parse_integer(id_or_slug);
  return id ? organizations.cached(*id) : organizations.find("slug", lower_case(id_or_slug));
}

// The projects door has a list_organizations of its own, for a member's view.
constexpr Tool actions[]{
    list_tool<Organization>("list_all_organizations", "users:read", "List the tenant's organisations."),
    create_tool<Organization>("create_organization", "users:write", "Add an organisation."),
    update_tool<Organization>("update_organization", "users:write", "Rename an organisation, or switch its modules."),
    list_tool<Membership>("list_memberships", "users:read", "List who has which role in which organisation."),
    create_tool<Membership>("create_membership", "users:write", "Give a user a role in an organisation."),
    update_tool<Membership>("update_membership", "users:write", "Change a role. It applies to the next request."),
    delete_tool<Membership>("delete_membership", "users:write", "Take a user out of an organisation."),
};

}  // namespace

Result<> check_slug(std::string_view slug) {
  if (std::ranges::all_of(slug, [](char c) { return is_lower(c) || is_digit(c) || c == '-'; })) return {};
  return fail(Code::invalid, "slug: must have only lower-case letters, digits and hyphens");
}

Result<> Organization::check(Call& call) const {
  TRY(check_slug(slug));
  if (parse_integer(slug)) return fail(Code::invalid, "slug: must not be a number, which would be taken for an id");
  const auto modules = all_modules(call.catalogue);
  for (const auto& module : modules_off) {
    if (!std::ranges::contains(modules, module))
      return fail(Code::invalid, "modulesOff: there is no module ", quote(module));
  }
  return {};
}

Result<> Membership::check(Call& call) const {
  TRY(load_record<User>(call, user_id, "userId"));
  TRY(load_record<Organization>(call, organization_id, "organizationId"));
  if (const auto before = Table<Membership>(call.store).get(id)) TRY(check_has_role(call.store, call.caller, *before));
  return check_has_role(call.store, call.caller, *this);
}

Result<> Membership::on_delete(Call& call) const { return check_has_role(call.store, call.caller, *this); }

Result<> check_has_role(Store& store, const Caller& actor, const Membership& membership) {
  if (actor.rights.is_everything()) return {};
  const auto own = Table<Membership>(store).find("userId", actor.user_id, membership.organization_id);
  if (own && own->role >= membership.role) return {};
  return fail(Code::forbidden, "this involves the role ", name_of(membership.role), " in organisation ",
              membership.organization_id, ", which you lack");
}

std::optional<Standing> find_standing(const Context& context, Id user_id, std::optional<Id> bound,
                                      std::string_view named) {
  const Table<Organization> organizations(context.store);
  const Table<Membership> memberships(context.store);
  if (!named.empty()) {
    const auto found = find_organization(context.store, named);
    if (!found || bound.value_or(found->id) != found->id) return std::nullopt;
    bound = found->id;
  }
  if (!bound) {
    const auto all = memberships.where("userId", user_id);
    if (all.size() != 1) return std::nullopt;
    bound = all.front().organization_id;
  }
  const auto membership = memberships.find("userId", user_id, *bound);
  if (!membership) return std::nullopt;
  return Standing{*bound, membership->role, organizations.cached(*bound)->modules_off};
}

std::optional<Standing> find_admin_standing(const Context& context, std::string_view named) {
  const auto all = Table<Organization>(context.store).all_cached();
  const auto found = find_organization(context.store, named.empty() && all->size() == 1 ? all->front().slug : named);
  if (!found) return std::nullopt;
  return Standing{found->id, Role::admin, found->modules_off};
}

std::span<const Tool> organization_actions() { return actions; }

}  // namespace portico

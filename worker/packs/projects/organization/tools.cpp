#include <algorithm>

#include "shared/store/table.hpp"
#include "shared/text/fold.hpp"
#include "worker/identity/organization.hpp"
#include "worker/identity/user.hpp"
#include "worker/packs/projects/areas.hpp"
#include "worker/packs/projects/organization/schedule.hpp"

namespace portico::projects {
namespace {

struct OrganizationSummary {
  Id id = 0;
  std::string name;
  std::string slug;
  Role role = Role::viewer;
  std::vector<std::string> modules;

  static constexpr Field fields[]{
      computed<&OrganizationSummary::id>("id"), computed<&OrganizationSummary::name>("name"),
      computed<&OrganizationSummary::slug>("slug"), computed<&OrganizationSummary::role>("role"),
      computed<&OrganizationSummary::modules>("modules")};
};

OrganizationSummary summary_of(Store& store, Id id, Role role) {
  const auto organization = Table<Organization>(store).cached(id);
  OrganizationSummary summary{id, organization->name, organization->slug, role};
  for (const Module& module : switchable_modules) {
    if (!std::ranges::contains(organization->modules_off, module.name)) summary.modules.emplace_back(module.name);
  }
  return summary;
}

struct ListOrganizations {
  static constexpr About about{.name = "list_organizations",
                               .summary = "List your organisations, each with its slug, your role and its modules.",
                               .scope = "read",
                               .effect = Effect::read};

  static Result<WholeList<OrganizationSummary>> run(Call& call) {
    const Caller& caller = call.caller;
    std::vector<OrganizationSummary> found;
    for (const Membership& membership : Table<Membership>(call.store).where("userId", caller.user_id)) {
      const Id id = membership.organization_id;
      if (caller.account_wide || (caller.standing && caller.standing->organization_id == id)) {
        found.push_back(summary_of(call.store, id, membership.role));
      }
    }
    return whole_list(std::move(found));
  }
};

struct OrganizationDetails : Profile {
  using Base = Profile;
  Id id = 0;
  std::string name;
  std::string slug;
  Role role = Role::viewer;
  std::vector<std::string> modules;
  Id member_id = 0;
  Date today;

  static constexpr Field fields[]{
      computed<&OrganizationDetails::id>("id"),           computed<&OrganizationDetails::name>("name"),
      computed<&OrganizationDetails::slug>("slug"),       computed<&OrganizationDetails::role>("role"),
      computed<&OrganizationDetails::modules>("modules"), computed<&OrganizationDetails::member_id>("memberId"),
      computed<&OrganizationDetails::today>("today")};
};

OrganizationDetails details_of(const Workspace& workspace) {
  auto [id, name, slug, role, modules] = summary_of(workspace.store, workspace.organization_id, workspace.role);
  return {workspace.profile(), id, std::move(name), std::move(slug), role, std::move(modules), workspace.member_id,
          workspace.today()};
}

struct GetOrganization {
  static constexpr About about = organization_module.reads(
      "get_organization", Role::viewer,
      "Get the organisation's settings and enabled modules, today's date there, and your own memberId and role.");

  static Result<OrganizationDetails> run(Workspace& workspace) { return details_of(workspace); }
};

struct Member : Schedule {
  using Base = Schedule;
  Id id = 0;
  std::string name;
  std::string email;
  Role role = Role::viewer;
  std::int64_t weekly_minutes = 0;

  static constexpr Field fields[]{computed<&Member::id>("id"), computed<&Member::name>("name"),
                                  computed<&Member::email>("email"), computed<&Member::role>("role"),
                                  computed<&Member::weekly_minutes>("weeklyMinutes")};
};

Member member_of(const Workspace& workspace, Id id) {
  auto schedule = Schedule::of(workspace, id);
  const auto weekly_minutes = schedule.weekly_minutes();
  return {std::move(schedule),
          id,
          workspace.name_of_member(id),
          Table<User>(workspace.store).cached(id)->email,
          Table<Membership>(workspace.store).find("userId", id, workspace.organization_id)->role,
          weekly_minutes};
}

struct ListMembers {
  std::string query;

  static constexpr About about = organization_module.reads(
      "list_members", Role::viewer,
      "List the team with ids, roles, working hours and absences. Use it to find a person's id by name.");
  static constexpr Field fields[]{field<&ListMembers::query>("query", "")};

  Result<WholeList<Member>> run(Workspace& workspace) const {
    const FoldedText wanted(query);
    std::vector<Member> members;
    for (const Id id : workspace.member_ids()) {
      auto member = member_of(workspace, id);
      FoldedText names;
      names.add_field(member.name);
      names.add_field(member.email);
      if (names.letters().contains(wanted.letters())) members.push_back(std::move(member));
    }
    return whole_list(std::move(members));
  }
};

Result<ToolOutcome> set_up_organization(Call& call, JsonView arguments) {
  auto profile = Workspace(call).profile();
  TRY(read_fields(arguments, type_of<Profile>.fields, &profile));
  TRY(save_profile(call.store, call.caller.standing->organization_id, profile));
  return to_json(details_of(Workspace(call)));
}

struct SetWorkingHours : Schedule {
  using Base = Schedule;
  std::optional<Id> member_id;

  static constexpr About about = organization_module.updates(
      "set_working_hours", Role::member, "Replace a member's working hours, absences and time zone.");
  static constexpr Field fields[]{
      field<&SetWorkingHours::member_id>("memberId", "You, unless given. Only managers set other members'.")};

  Result<Member> run(Workspace& workspace) const {
    const Id id = member_id.value_or(workspace.member_id);
    TRY(workspace.check_member(id, "memberId"));
    if (id != workspace.member_id && workspace.role < Role::manager) {
      return fail(Code::forbidden, "only a manager sets another member's working hours");
    }
    TRY(Schedule(*this).save(workspace, id));
    return member_of(workspace, id);
  }
};

constexpr Tool tools[]{tool<ListOrganizations>(), workspace_tool<GetOrganization>(), workspace_tool<ListMembers>()};

constexpr Tool actions[]{
    {portico::detail::checked(organization_module.updates(
         "set_up_organization", Role::admin,
         "Set an organisation's time zone, holidays and seller details. What is not given stays.")),
     [] { return parameters_of(type_of<Profile>); }, &set_up_organization},
    workspace_tool<SetWorkingHours>()};

}  // namespace

constexpr Area organization_area{tools, actions};

}  // namespace portico::projects

#include "worker/identity/user.hpp"

#include <algorithm>

#include "shared/text/utf8.hpp"
#include "worker/access/rights.hpp"
#include "worker/identity/organization.hpp"
#include "worker/identity/pass.hpp"
#include "worker/identity/session.hpp"
#include "worker/tools/record_tools.hpp"

namespace portico {
namespace {

std::vector<std::string> rights_of_groups(Store& store, const User& user) {
  std::vector<std::string> rights;
  for (const Id id : user.group_ids) {
    if (const auto group = Table<Group>(store).cached(id)) rights.append_range(group->rights);
  }
  // A change answers with what it changed, so whoever may write something may read it.
  constexpr std::string_view write = ":write";
  for (std::size_t i = 0, given = rights.size(); i < given; ++i) {
    if (rights[i].ends_with(write)) rights.push_back(rights[i].substr(0, rights[i].size() - write.size()) + ":read");
  }
  return rights;
}

Result<> check_covers(Store& store, const Caller& actor, const User& user) {
  if (actor.rights.is_everything()) return {};
  if (user.owner) return fail(Code::forbidden, "only an owner can do this for an owner");
  TRY(check_holds(actor, {"users:write"}));
  for (const auto& membership : Table<Membership>(store).where("userId", user.id))
    TRY(check_has_role(store, actor, membership));
  return check_holds(actor, rights_of_groups(store, user));
}

struct InvitedUser : IssuedPass {
  using Base = IssuedPass;
  User user;

  static constexpr Field fields[]{computed<&InvitedUser::user>("user")};
};

struct InviteUser : User {
  using Base = User;

  static constexpr About about{.name = "invite_user",
                               .summary =
                                   "Add a user. Hand them the link, with which they set their password once, "
                                   "within seven days.",
                               .scope = "users:write",
                               .effect = Effect::create};

  Result<InvitedUser> run(Call& call) const {
    TRY(check_is_not_support(call));
    const auto user = TRY(save_record<User>(call, *this));
    return InvitedUser{TRY(issue_password_link(call, call.caller.user_id, user.id, std::chrono::days(7))), user};
  }
};

struct CreatePasswordLink : RecordId {
  using Base = RecordId;

  static constexpr About about{.name = "create_password_link",
                               .summary =
                                   "Make a link with which a user sets a new password once, within a day. It "
                                   "replaces any earlier link.",
                               .scope = "users:write",
                               .effect = Effect::update};

  Result<IssuedPass> run(Call& call) const {
    TRY(check_is_not_support(call));
    TRY(check_may_act_for(call, TRY(load_record<User>(call, id))));
    return issue_password_link(call, call.caller.user_id, id, std::chrono::days(1));
  }
};

struct WhoAmI {
  static constexpr About about{.name = "who_am_i",
                               .summary = "Tell who is signed in, their rights and their organisations.",
                               .scope = self_scope,
                               .effect = Effect::read};

  static Result<RawJson> run(Call& call) {
    const Caller& caller = call.caller;
    JsonWriter out;
    out.begin_object().member("actor", caller.actor.name).optional_member("support", caller.actor.support);
    if (caller.user_id != 0) out.member("userId", caller.user_id);
    out.key("organizations").begin_array();
    for (const auto& membership : Table<Membership>(call.store).where("userId", caller.user_id)) {
      const auto organization = TRY(load_record<Organization>(call, membership.organization_id));
      out.begin_object().member("id", organization.id).member("name", organization.name);
      out.member("role", name_of(membership.role)).end_object();
    }
    out.end_array().key("rights").begin_array();
    for (const Right& right : all_rights(call.catalogue)) {
      if (caller.rights.contains(right.name)) out.value(right.name);
    }
    return out.end_array().end_object().take_json();
  }
};

struct ListRights {
  static constexpr About about{.name = "list_rights",
                               .summary = "List the rights that a group can have, by door.",
                               .scope = "users:read",
                               .effect = Effect::read};

  static Result<Page<Right>> run(Call& call) { return Page<Right>{all_rights(call.catalogue)}; }
};

constexpr Tool actions[]{
    tool<WhoAmI>(),
    list_tool<User>("list_users", "users:read", "List the users."),
    get_tool<User>("get_user", "users:read", "Read one user."),
    tool<InviteUser>(),
    update_tool<User>("update_user", "users:write",
                      "Change a user, or switch them off. It applies to their next request."),
    tool<CreatePasswordLink>(),
    tool<ListRights>(),
    list_tool<Group>("list_groups", "users:read", "List the groups of rights."),
    create_tool<Group>("create_group", "users:write", "Add a group of rights. You can give only rights that you hold."),
    update_tool<Group>("update_group", "users:write", "Change a group. It applies to its users' next request."),
    delete_tool<Group>("delete_group", "users:write", "Delete a group. Its users lose its rights."),
};

}  // namespace

Result<> Group::check(Call& call) const {
  const auto before = Table<Group>(call.store).get(id).value_or(Group{}).rights;
  const auto known = all_rights(call.catalogue);
  for (const auto& right : rights) {
    if (!std::ranges::contains(known, right, &Right::name) && !std::ranges::contains(before, right)) {
      return fail(Code::invalid, "rights: there is no right ", quote(right), "; list_rights names them");
    }
  }
  TRY(check_holds(call.caller, before));
  return check_holds(call.caller, rights);
}

Result<> Group::on_delete(Call& call) const {
  TRY(check_holds(call.caller, rights));
  const Table<User> users(call.store);
  for (auto& user : users.list()) {
    if (std::erase(user.group_ids, id) > 0) TRY(users.save(user));
  }
  return {};
}

Result<> User::check(Call& call) {
  const Table<User> users(call.store);
  email = TRY(read_email(email, "email"));
  for (const Id group : group_ids) TRY(load_record<Group>(call, group, "groupIds"));
  TRY(check_may_act_for(call, *this));
  const auto before = users.get(id);
  if (!before) return {};
  TRY(check_may_act_for(call, *before));

  const auto is_in_charge = [](const User& user) { return user.owner && user.active; };
  if (is_in_charge(*before) && !is_in_charge(*this) && std::ranges::count_if(users.list(), is_in_charge) == 1) {
    return fail(Code::conflict, "this is the only owner; make someone else an owner first");
  }
  if (email != before->email || !active) withdraw_password_links(call.store, id);
  if (!active) Table<Session>(call.store).erase_where("userId", id);
  return {};
}

Result<std::string> read_email(std::string_view text, std::string_view argument) {
  text = trim(text);
  const auto at = text.find('@');
  const bool has_both_parts = at != std::string_view::npos && at > 0 && at + 1 < text.size() && at == text.rfind('@');
  if (!has_both_parts || std::ranges::any_of(text, [](unsigned char c) { return c <= ' '; })) {
    return fail(Code::invalid, argument, ": must be an address such as mina@example.com");
  }
  return lower_case(text);
}

Selection<std::string> rights_of(Store& store, const User& user) { return {user.owner, rights_of_groups(store, user)}; }

Result<> check_may_act_for(const Call& call, const User& user) { return check_covers(call.store, call.caller, user); }

bool still_vouches_for(Store& store, Id maker_id, Id user_id) {
  if (maker_id == 0 || maker_id == user_id) return true;
  const auto maker = Table<User>(store).cached(maker_id);
  const auto user = Table<User>(store).cached(user_id);
  return maker && user && maker->active &&
         check_covers(store, {.user_id = maker_id, .rights = rights_of(store, *maker)}, *user);
}

Result<> check_is_not_support(const Call& call) {
  if (call.caller.actor.support.empty()) return {};
  return fail(Code::forbidden, "a support account cannot make access that outlasts its visit; ask the user to do this");
}

std::span<const Tool> user_actions() { return actions; }

}  // namespace portico

#include "worker/identity/user_key.hpp"

#include <algorithm>
#include <utility>

#include "worker/identity/endpoints.hpp"
#include "worker/identity/organization.hpp"
#include "worker/identity/user.hpp"
#include "worker/tools/record_tools.hpp"

namespace portico {
namespace {

constexpr std::string_view manage_keys = "menu_config_api";

Result<> check_may_manage(const Call& call, Id user_id) {
  if (user_id == call.caller.user_id) return {};
  // Before the look-up, so that a refusal does not tell which users exist.
  if (!call.caller.rights.contains("users:write"))
    return fail(Code::forbidden, "another user's key needs the right users:write");
  return check_may_act_for(call, TRY(load_record<User>(call, user_id, "userId")));
}

struct CreateUserKey : UserKey {
  using Base = UserKey;

  static constexpr About about{.name = "create_user_key",
                               .summary = "Make an sk_ key for one door. The key is shown this once.",
                               .scope = manage_keys,
                               .effect = Effect::create};

  Result<IssuedKey<UserKey>> run(Call& call) const {
    UserKey key = *this;  // NOLINT(cppcoreguidelines-slicing): the arguments are the record.
    key.user_id = user_id.value_or(call.caller.user_id);
    key.maker_id = call.caller.user_id;
    key.support = call.caller.actor.support;
    if (!key.support.empty()) {
      key.expires_at = std::min(expires_at.value_or(Instant::max()), call.store.now() + std::chrono::days(1));
    }
    if (key.user_id == 0) return fail(Code::invalid, "userId: is required, as the admin key is no user");
    TRY(check_may_manage(call, *key.user_id));

    if (expires_at && *expires_at <= call.store.now()) return fail(Code::invalid, "expiresAt: must be in the future");
    if (door != KeyDoor::projects && (!scopes.empty() || organization_id)) {
      return fail(Code::invalid, scopes.empty() ? "organizationId" : "scopes", ": only for the door projects");
    }
    if (door == KeyDoor::projects && scopes.empty())
      return fail(Code::invalid, "scopes: give any of read, write, delete");
    if (organization_id && !find_standing(call, *key.user_id, organization_id, "")) {
      return fail(Code::invalid, "organizationId: the user is not a member of that organisation");
    }
    return issue_user_key(call, std::move(key));
  }
};

struct RevokeUserKey : RecordId {
  using Base = RecordId;

  static constexpr About about{.name = "revoke_user_key",
                               .summary = "End a key for good. Its record stays.",
                               .scope = manage_keys,
                               .effect = Effect::remove};

  Result<UserKey> run(Call& call) const {
    auto key = TRY(load_record<UserKey>(call, id));
    TRY(check_may_manage(call, *key.user_id));
    key.revoked_at = key.revoked_at.value_or(call.store.now());
    return save_record(call, std::move(key));
  }
};

constexpr Tool actions[]{
    list_tool<UserKey>("list_user_keys", manage_keys,
                       "List your keys, or with users:write everyone's, without their secrets."),
    tool<CreateUserKey>(),
    tool<RevokeUserKey>(),
};

}  // namespace

Result<IssuedKey<UserKey>> issue_user_key(const Context& context, UserKey record) {
  const auto prefix = concat(UserKey::prefix, context.deployment.tenant, '_', *record.user_id, '_');
  const auto path = path_of(to_door(record.door));
  return issue_key(context, std::move(record), prefix, path);
}

std::span<const Tool> user_key_actions() { return actions; }

}  // namespace portico

#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "shared/store/record.hpp"
#include "worker/identity/issued_key.hpp"
#include "worker/tools/door.hpp"
#include "worker/tools/tool.hpp"

namespace portico {

enum class KeyDoor : std::uint8_t { booking, config, operations, projects };
constexpr auto choices(KeyDoor) { return std::array{"booking"sv, "config"sv, "operations"sv, "projects"sv}; }
constexpr Door to_door(KeyDoor door) {
  return std::array{Door::booking, Door::config, Door::operations, Door::projects}[std::to_underlying(door)];
}

// None implies another.
enum class ProjectScope : std::uint8_t { read, write, remove };
constexpr auto choices(ProjectScope) { return std::array{"read"sv, "write"sv, "delete"sv}; }

// `sk_<tenant>_<user>_<secret>`: one user's rights at one door. Only its hash is stored, and it is never deleted.
struct UserKey : Record {
  using Base = Record;
  static constexpr std::string_view prefix = "sk_";

  std::string name;
  std::optional<Id> user_id;
  KeyDoor door = KeyDoor::booking;
  std::vector<ProjectScope> scopes;
  std::optional<Id> organization_id;
  std::optional<Instant> expires_at;
  // To the minute.
  std::optional<Instant> last_used_at;
  std::optional<Instant> revoked_at;
  // The user who made it, 0 for the admin key; and the support account that acted as them.
  Id maker_id = 0;
  std::string support;
  std::string hint;
  std::string hash;

  static constexpr std::string_view table = "user_key";
  static constexpr Field fields[]{
      field<&UserKey::name>("name", "What it is for.", {.required = true, .min = 1, .max = 120}),
      field<&UserKey::user_id>("userId", "Whose rights it has. By default your own.", {.filter = true}),
      field<&UserKey::door>("door", "The one door that it opens.", {.filter = true}),
      field<&UserKey::scopes>("scopes", "Required for the projects door. None implies another.", {.max = 3}),
      field<&UserKey::organization_id>("organizationId", "For the projects door: only this organisation."),
      field<&UserKey::expires_at>("expiresAt", "When it stops working. By default never."),
      computed<&UserKey::last_used_at>("lastUsedAt"),
      computed<&UserKey::revoked_at>("revokedAt"),
      computed<&UserKey::maker_id>("makerId"),
      computed<&UserKey::support>("support"),
      computed<&UserKey::hint>("hint"),
      secret<&UserKey::hash>("hash")};
  static constexpr Index indexes[]{{.fields = {"hash"}, .unique = true}, {.fields = {"userId"}}};

  [[nodiscard]] bool visible_to(const Call& call) const {
    return user_id == call.caller.user_id || call.caller.rights.contains("users:write");
  }
};

[[nodiscard]] Result<IssuedKey<UserKey>> issue_user_key(const Context& context, UserKey record);

[[nodiscard]] std::span<const Tool> user_key_actions();

}  // namespace portico

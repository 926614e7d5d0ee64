#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "shared/store/record.hpp"
#include "worker/tools/tool.hpp"

namespace portico {

struct Group : Record {
  using Base = Record;
  std::string name;
  std::vector<std::string> rights;

  static constexpr std::string_view table = "group";
  static constexpr Field fields[]{
      field<&Group::name>("name", "Unique name.", {.required = true, .min = 1, .max = 80}),
      field<&Group::rights>("rights", "What its users may do; list_rights names them all.")};
  static constexpr Index indexes[]{{.fields = {"name"}, .unique = true}};

  [[nodiscard]] Result<> check(Call& call) const;
  [[nodiscard]] Result<> on_delete(Call& call) const;
};

// Users are switched off, never deleted, so that the logs keep their meaning.
struct User : Record {
  using Base = Record;
  // In lower case.
  std::string email;
  std::string name;
  bool active = true;
  bool owner = false;
  std::vector<Id> group_ids;
  // Empty until the invitation is accepted.
  std::string password_hash;

  static constexpr std::string_view table = "user";
  static constexpr Field fields[]{
      field<&User::email>("email", "What they sign in with.", {.required = true, .min = 3, .max = 254}),
      field<&User::name>("name", "Their name.", {.max = 120}),
      field<&User::active>("active", "Switched off, none of their sessions, keys or tokens work.", {.filter = true}),
      field<&User::owner>("owner", "An owner has every right, later ones too."),
      field<&User::group_ids>("groupIds", "The groups whose rights they have.", {.max = 100}),
      secret<&User::password_hash>("passwordHash")};
  static constexpr Index indexes[]{{.fields = {"email"}, .unique = true}};

  [[nodiscard]] Result<> check(Call& call);
};

// In lower case. The error starts with `argument`.
[[nodiscard]] Result<std::string> read_email(std::string_view text, std::string_view argument);

[[nodiscard]] Selection<std::string> rights_of(Store& store, const User& user);

// Whoever can change a user, reset their password or make them a key can do all that they can, and so must hold all of
// their rights and roles.
[[nodiscard]] Result<> check_may_act_for(const Call& call, const User& user);
// A link or key that one user made for another works only while that still holds. 0 stands for the admin key.
[[nodiscard]] bool still_vouches_for(Store& store, Id maker_id, Id user_id);

// For what would give a support account access that outlasts its session and no longer bears its name.
[[nodiscard]] Result<> check_is_not_support(const Call& call);

[[nodiscard]] std::span<const Tool> user_actions();

}  // namespace portico

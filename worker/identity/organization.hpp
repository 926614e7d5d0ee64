#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "shared/store/record.hpp"
#include "worker/tools/tool.hpp"

namespace portico {

// A part of a tenant with its own members and project work.
struct Organization : Record {
  using Base = Record;
  std::string name;
  std::string slug;
  std::vector<std::string> modules_off;

  static constexpr std::string_view table = "organization";
  static constexpr Field fields[]{
      field<&Organization::name>("name", "Its name.", {.required = true, .min = 1, .max = 120}),
      field<&Organization::slug>("slug", "Names it in X-Organization: lower-case letters, digits and hyphens.",
                                 {.required = true, .min = 1, .max = 40}),
      field<&Organization::modules_off>("modulesOff", "The modules whose tools nobody here may use.", {.max = 50})};
  static constexpr Index indexes[]{{.fields = {"slug"}, .unique = true}};

  [[nodiscard]] Result<> check(Call& call) const;
};

struct Membership : Record {
  using Base = Record;
  Id user_id = 0;
  Id organization_id = 0;
  Role role = Role::member;

  static constexpr std::string_view table = "membership";
  static constexpr Field fields[]{
      field<&Membership::user_id>("userId", "The member.", {.required = true, .filter = true}),
      field<&Membership::organization_id>("organizationId", "The organisation.", {.required = true, .filter = true}),
      field<&Membership::role>("role", "Each role may do all that the ones before it may.")};
  static constexpr Index indexes[]{{.fields = {"userId", "organizationId"}, .unique = true},
                                   {.fields = {"organizationId"}}};

  [[nodiscard]] Result<> check(Call& call) const;
  [[nodiscard]] Result<> on_delete(Call& call) const;
};

// Unless they are an owner, whoever gives or takes a role must have at least that role in that organisation.
[[nodiscard]] Result<> check_has_role(Store& store, const Caller& actor, const Membership& membership);

// The user's standing in the organisation that a request is about: the one that its credential is `bound` to, or that
// it has `named` by id or slug, or else the user's only one. Empty if these disagree, or the user is no member.
[[nodiscard]] std::optional<Standing> find_standing(const Context& context, Id user_id, std::optional<Id> bound,
                                                    std::string_view named);

// The admin key's: as an admin of the named organisation, or of the only one.
[[nodiscard]] std::optional<Standing> find_admin_standing(const Context& context, std::string_view named);

// The error starts with `slug`.
[[nodiscard]] Result<> check_slug(std::string_view slug);

[[nodiscard]] std::span<const Tool> organization_actions();

}  // namespace portico

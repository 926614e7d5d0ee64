#pragma once

#include <string_view>

#include "worker/packs/projects/records/entity.hpp"

// A field that holds ids is a link, known by its name. So no record type can forget to keep one inside its
// organisation.
namespace portico::projects {

inline constexpr std::string_view member_target = "member";

// The table that a field of this name links to, or `member_target`. Empty if it is no link.
[[nodiscard]] std::string_view link_target(std::string_view field);

// Each id that a caller has given in `value`, at any depth, must be in the organisation, unless `before` has it too.
[[nodiscard]] Result<> check_links(const Workspace& workspace, const Type& type, const void* value,
                                   const void* before = nullptr);

// Follows a record's deletion through the columns that link to it. Evidence forbids it, a record that requires the link
// or is of the type `taken_along` is deleted too, and any other loses the link.
[[nodiscard]] Result<> release_links_to(Workspace& workspace, const EntitySchema& schema, Id id,
                                        const EntitySchema* taken_along = nullptr);

}  // namespace portico::projects

#pragma once

#include "shared/json/json.hpp"
#include "worker/packs/projects/records/workspace.hpp"

// A time that a caller gives, such as a follow-up, is read and shown in the organisation's zone, so that it stays on
// the day that they meant.
namespace portico::projects {

[[nodiscard]] inline bool is_local_time(const Field& field) {
  const Type& type = *field.type;
  return field.rules.access == Access::given && type.kind == Kind::optional && type.element->kind == Kind::instant;
}

// For an object that `arguments` have been read into, which takes a time without an offset for UTC.
[[nodiscard]] Result<> read_local_times(const Workspace& workspace, JsonView arguments, const Type& type, void* object);

}  // namespace portico::projects

#include "worker/packs/projects/records/show.hpp"

#include <algorithm>

#include "shared/schema/write_json.hpp"
#include "worker/packs/projects/records/local_time.hpp"

namespace portico::projects {
namespace {

void write_members(JsonWriter& out, const Workspace& workspace, const Type& type, const void* object,
                   std::span<const std::string_view> left_out) {
  for (const Field& field : type.fields) {
    const void* member = field.in(object);
    if (field.rules.access == Access::secret || std::ranges::contains(left_out, field.name)) continue;
    if (field.type->kind == Kind::optional && field.type->size(member) == 0) continue;
    if (workspace.role < Role::manager && field.name.ends_with("Cents")) continue;
    if (is_local_time(field)) {
      out.member(field.name, workspace.zone().to_text(*as<std::optional<Instant>>(member)));
    } else {
      write_shown(out.key(field.name), workspace, *field.type, member);
    }
  }
}

}  // namespace

void write_shown(JsonWriter& out, const Workspace& workspace, const Type& type, const void* value,
                 std::span<const std::string_view> left_out) {
  if (type.kind == Kind::object) {
    write_members(out.begin_object(), workspace, type, value, left_out);
    out.end_object();
  } else if (type.kind == Kind::list) {
    out.begin_array();
    for (std::size_t at = 0; at < type.size(value); ++at)
      write_shown(out, workspace, *type.element, type.at(value, at));
    out.end_array();
  } else if (type.kind == Kind::optional && type.size(value) == 1) {
    write_shown(out, workspace, *type.element, type.at(value, 0));
  } else {
    write_value(out, type, value);
  }
}

RawJson show(const Workspace& workspace, const Type& type, const void* value) {
  JsonWriter out;
  write_members(out.begin_object(), workspace, type, value, {});
  if (!workspace.warnings.empty()) out.array_member("warnings", workspace.warnings);
  return out.end_object().take_json();
}

}  // namespace portico::projects

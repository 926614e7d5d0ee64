#include "worker/packs/projects/records/local_time.hpp"

namespace portico::projects {

Result<> read_local_times(const Workspace& workspace, JsonView arguments, const Type& type, void* object) {
  for (const Field& field : type.fields) {
    const auto text = is_local_time(field) ? arguments[field.name].text().value_or("") : "";
    if (text.empty()) continue;
    const auto zone = workspace.zone();
    const auto day = parse_date(text);
    as<std::optional<Instant>>(field.in(object)) = day ? zone.reaches(*day) : TRY(zone.parse(text, field.name));
  }
  return {};
}

}  // namespace portico::projects

#include "worker/packs/projects/records/patch.hpp"

#include <utility>

namespace portico::projects {
namespace {

struct Amendment {
  std::optional<std::int64_t> expected_version;
  std::vector<std::string> clear;

  static constexpr Field fields[]{field<&Amendment::expected_version>("expectedVersion", ""),
                                  field<&Amendment::clear>("clear", "Fields to empty.")};
};

}  // namespace

std::vector<Parameter> joined(std::vector<Parameter> parameters, const Type& more) {
  parameters.append_range(parameters_of(more));
  return parameters;
}

Result<> check_known(const Workspace& workspace, JsonView arguments) {
  std::vector<std::string_view> names;
  for (const Parameter& parameter : workspace.call->tool->parameters()) names.push_back(parameter.field.name);
  return read_fields(arguments, {}, nullptr, {.other_names = names});
}

Json other_than(const Type& type, JsonView arguments) {
  Json rest = arguments.without("");
  for (const Field& field : type.fields) {
    if (field.rules.access == Access::given && rest[field.name].exists()) rest = rest.without(field.name);
  }
  return rest;
}

std::vector<Parameter> setter_parameters(const Type& type) {
  auto parameters = parameters_of(type);
  for (auto& [field, default_value] : parameters) {
    field.rules.required = field.name == "projectId";
    default_value = nullptr;
  }
  return joined(std::move(parameters), type_of<Amendment>);
}

Result<> set_fields(JsonView arguments, const Type& type, void* object, const Entity& entity) {
  if (entity.id == 0) return read_fields(other_than(type_of<Amendment>, arguments), type.fields, object);
  auto [expected_version, clear] = TRY(from_json<Amendment>(arguments, {.ignore_unknown = true}));
  return RecordUpdate{{entity.id}, expected_version, std::move(clear)}.apply(arguments, type, object, entity.version);
}

}  // namespace portico::projects

#include "worker/packs/projects/records/tools.hpp"

#include "worker/packs/projects/records/local_time.hpp"
#include "worker/tools/record_arguments.hpp"

namespace portico::projects::detail {
namespace {

RawJson show_entity(Workspace& workspace, const EntitySchema& schema, void* object) {
  UntypedEntities(workspace, schema).present(object, Detail::alone);
  return show(workspace, schema.type(), object);
}

// The list of all tools goes into a model's context, so nothing is said twice: the create tool explains the fields.
std::vector<Parameter> without_explanations(std::vector<Parameter> parameters) {
  for (auto& [field, default_value] : parameters) {
    field.description = field.name == "clear" ? "Fields to empty." : "";
    field.rules = {.required = field.rules.required};
  }
  return parameters;
}

}  // namespace

std::vector<Parameter> id_parameters() { return without_explanations(parameters_of(type_of<RecordId>)); }

std::vector<Parameter> update_parameters(const Type& type) {
  return without_explanations(RecordUpdate::parameters(type));
}

Result<ToolOutcome> get_entity(Call& call, JsonView arguments, const EntitySchema& schema) {
  Workspace workspace(call);
  const auto object = schema.make();
  TRY(UntypedEntities(workspace, schema).load(TRY(from_json<RecordId>(arguments)).id, "id", object.get()));
  return show_entity(workspace, schema, object.get());
}

Result<ToolOutcome> create_entity(Call& call, JsonView arguments, const EntitySchema& schema) {
  Workspace workspace(call);
  const auto object = schema.make();
  TRY(read_fields(arguments, schema.type().fields, object.get()));
  TRY(read_local_times(workspace, arguments, schema.type(), object.get()));
  TRY(UntypedEntities(workspace, schema).save(object.get()));
  return show_entity(workspace, schema, object.get());
}

Result<ToolOutcome> update_entity(Call& call, JsonView arguments, const EntitySchema& schema) {
  Workspace workspace(call);
  const UntypedEntities entities(workspace, schema);
  const auto update = TRY(RecordUpdate::read(arguments));
  const auto object = schema.make();
  TRY(entities.load(update.id, "id", object.get()));
  TRY(update.apply(arguments, schema.type(), object.get(), schema.entity_in(object.get()).version));
  TRY(read_local_times(workspace, arguments, schema.type(), object.get()));
  TRY(entities.save(object.get()));
  return show_entity(workspace, schema, object.get());
}

Result<ToolOutcome> delete_entity(Call& call, JsonView arguments, const EntitySchema& schema) {
  Workspace workspace(call);
  const UntypedEntities entities(workspace, schema);
  const Id id = TRY(from_json<RecordId>(arguments)).id;
  const auto object = schema.make();
  TRY(entities.load(id, "id", object.get()));
  if (workspace.role < Role::manager && schema.entity_in(object.get()).created_by != workspace.member_id) {
    return fail(Code::forbidden, "members delete only what they have created; ask a manager");
  }
  TRY(entities.erase(id));
  return RawJson{concat(R"({"deleted":true,"id":)", id, '}')};
}

}  // namespace portico::projects::detail

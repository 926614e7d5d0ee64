#pragma once

#include <vector>

#include "worker/packs/projects/records/tools.hpp"
#include "worker/tools/record_arguments.hpp"

// For tools that take an entity's own fields as the plain ones do, but have further arguments or work.
namespace portico::projects {

// `run(Workspace&, JsonView)` returns the record to show.
template <auto run>
consteval Tool entity_tool(About about, std::vector<Parameter> (*parameters)()) {
  return {portico::detail::checked(about), parameters, [](Call& call, JsonView arguments) -> Result<ToolOutcome> {
            Workspace workspace(call);
            auto record = TRY(run(workspace, arguments));
            return show(workspace, Entities<decltype(record)>(workspace).presented(std::move(record)));
          }};
}

[[nodiscard]] std::vector<Parameter> joined(std::vector<Parameter> parameters, const Type& more);
// Refuses what the running tool does not take, so that its arguments can be read in parts.
[[nodiscard]] Result<> check_known(const Workspace& workspace, JsonView arguments);
// Without those that `type` takes.
[[nodiscard]] Json other_than(const Type& type, JsonView arguments);

// The record that `id` names with the arguments applied, not yet saved.
template <class T>
[[nodiscard]] Result<T> load_patched(Workspace& workspace, JsonView arguments) {
  TRY(check_known(workspace, arguments));
  const auto update = TRY(RecordUpdate::read(arguments));
  T record = TRY(Entities<T>(workspace).load(update.id));
  TRY(update.apply(arguments, type_of<T>, &record, record.version));
  return record;
}

struct OfProject {
  Id project_id = 0;

  static constexpr Field fields[]{field<&OfProject::project_id>("projectId", "", {.required = true})};
};

// Of a tool that creates a project's record or, if there is one, patches it.
[[nodiscard]] std::vector<Parameter> setter_parameters(const Type& type);
// `entity` is the base of `object`, and has no id if it is new.
[[nodiscard]] Result<> set_fields(JsonView arguments, const Type& type, void* object, const Entity& entity);

}  // namespace portico::projects

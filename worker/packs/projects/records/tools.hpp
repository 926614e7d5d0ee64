#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "worker/jobs/job.hpp"
#include "worker/packs/projects/records/entities.hpp"
#include "worker/packs/projects/records/links.hpp"
#include "worker/packs/projects/records/listing.hpp"
#include "worker/packs/projects/records/show.hpp"
#include "worker/tools/tool.hpp"

// How the workspace's tools are declared. The plain ones follow from an entity type. Any other is a struct as in
// tool.hpp, whose `run` takes a Workspace: its links are checked before, and its result goes through `show`.
namespace portico::projects {

// One area of the workspace, which an organisation can switch off.
struct Module {
  std::string_view name;

  [[nodiscard]] consteval About reads(std::string_view tool, Role role, std::string_view summary) const {
    return {.name = tool, .summary = summary, .scope = "read", .effect = Effect::read, .role = role, .module = name};
  }
  [[nodiscard]] consteval About updates(std::string_view tool, Role role, std::string_view summary) const {
    return {.name = tool, .summary = summary, .scope = "write", .effect = Effect::update, .role = role, .module = name};
  }
  [[nodiscard]] consteval About creates(std::string_view tool, Role role, std::string_view summary) const {
    auto about = updates(tool, role, summary);
    about.effect = Effect::create;
    about.retry_key = "idempotencyKey";
    return about;
  }
  [[nodiscard]] consteval About deletes(std::string_view tool, Role role, std::string_view summary) const {
    return {
        .name = tool, .summary = summary, .scope = "delete", .effect = Effect::remove, .role = role, .module = name};
  }
};

[[nodiscard]] consteval About calling_outside(About about) {
  about.open_world = true;
  return about;
}

[[nodiscard]] consteval About taking_file(About about, std::size_t most_bytes) {
  about.most_upload_bytes = most_bytes;
  return about;
}

// What one folder adds to the pack.
struct Area {
  std::span<const Tool> tools;
  // Only for the console: what a person must do.
  std::span<const Tool> actions;
  std::span<const EntitySchema* const> entities;
  std::span<const JobKind* const> jobs;
  // The demo's owner is the member. Areas add theirs in the pack's order.
  Result<> (*add_demo_data)(Workspace& workspace) = nullptr;
};

// A list tool's further filters are a declared struct like this one.
struct NoFilter {
  void narrow(Workspace& /*workspace*/, Conditions& /*conditions*/) const {}
};

// Whose records a list shows, where the type has a `reader`.
enum class Whose : std::uint8_t { own, everybodys };

namespace detail {

[[nodiscard]] std::vector<Parameter> id_parameters();
[[nodiscard]] std::vector<Parameter> update_parameters(const Type& type);
[[nodiscard]] Result<ToolOutcome> get_entity(Call& call, JsonView arguments, const EntitySchema& schema);
[[nodiscard]] Result<ToolOutcome> create_entity(Call& call, JsonView arguments, const EntitySchema& schema);
[[nodiscard]] Result<ToolOutcome> update_entity(Call& call, JsonView arguments, const EntitySchema& schema);
[[nodiscard]] Result<ToolOutcome> delete_entity(Call& call, JsonView arguments, const EntitySchema& schema);

template <class T, auto work>
Result<ToolOutcome> with_schema(Call& call, JsonView arguments) {
  return work(call, arguments, entity_schema<T>);
}

template <class T, class Filter, Whose whose>
Result<ToolOutcome> list_entities(Call& call, JsonView arguments) {
  Workspace workspace(call);
  Conditions conditions = whose == Whose::own ? Entities<T>(workspace).visible({}) : Conditions();
  TRY(from_json<Filter>(arguments, {.ignore_unknown = true})).narrow(workspace, conditions);
  return list_page(workspace, entity_schema<T>, arguments, type_of<Filter>, std::move(conditions));
}

template <class T>
Result<ToolOutcome> run_in_workspace(Call& call, JsonView arguments) {
  Workspace workspace(call);
  const T given = TRY(from_json<T>(arguments));
  TRY(check_links(workspace, type_of<T>, &given));
  auto result = TRY(given.run(workspace));
  if constexpr (std::is_constructible_v<ToolOutcome, decltype(result)>) {
    return result;
  } else {
    return show(workspace, result);
  }
}

}  // namespace detail

template <class T>
consteval Tool workspace_tool() {
  static_assert(T::about.role.has_value(), "only a role makes a tool about one organisation");
  Tool made{portico::detail::checked(T::about), [] { return parameters_of(type_of<T>); }, &detail::run_in_workspace<T>};
  if constexpr (requires { &T::record; }) made.record = &T::record;
  return made;
}

template <class T, class Filter = NoFilter, Whose whose = Whose::own>
consteval Tool listing(About about) {
  return {portico::detail::checked(about), [] { return list_parameters(entity_schema<T>, type_of<Filter>); },
          &detail::list_entities<T, Filter, whose>};
}

// The get, create, update or delete tool, as the effect says. Members delete only what they have created.
template <class T>
consteval Tool plain(About about) {
  using detail::with_schema;
  about = portico::detail::checked(about);
  if (about.effect == Effect::read) return {about, &detail::id_parameters, &with_schema<T, detail::get_entity>};
  if (about.effect == Effect::remove) return {about, &detail::id_parameters, &with_schema<T, detail::delete_entity>};
  if (about.effect == Effect::create) {
    return {about, [] { return parameters_of(type_of<T>); }, &with_schema<T, detail::create_entity>};
  }
  return {about, [] { return detail::update_parameters(type_of<T>); }, &with_schema<T, detail::update_entity>};
}

}  // namespace portico::projects

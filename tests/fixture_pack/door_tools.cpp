#include "tests/fixture_pack/door_tools.hpp"

namespace portico::testing {
namespace {

// Tells whom it ran for.
Result<ToolOutcome> tell_caller(Call& call, JsonView) {
  JsonWriter out;
  out.begin_object().member("userId", call.caller.user_id);
  if (const auto& standing = call.caller.standing) out.member("organizationId", standing->organization_id);
  return out.end_object().take_json();
}

consteval Tool probe(About about) {
  about.summary = "Tell who is calling.";
  return {detail::checked(about), [] { return std::vector<Parameter>(); }, &tell_caller};
}

constexpr Tool booking[]{
    probe({.name = "test_hours", .scope = "mcp:tools", .effect = Effect::read, .for_visitors = true}),
    probe({.name = "test_guest_search", .scope = "mcp:tools", .effect = Effect::read, .right = "test_guest_view"}),
};
constexpr Tool config[]{
    probe({.name = "test_table_plan", .scope = "mcp:tools", .effect = Effect::read, .right = "test_table_edit"}),
    probe({.name = "test_table_apply", .scope = "mcp:tools", .effect = Effect::update, .right = "test_table_edit"}),
};
constexpr Tool operations[]{
    probe({.name = "test_seat", .scope = "mcp:tools", .effect = Effect::update, .right = "test_guest_view"}),
};
constexpr Tool projects[]{
    probe({.name = "test_read_task",
           .scope = "read",
           .effect = Effect::read,
           .role = Role::viewer,
           .module = "test_tasks"}),
    probe({.name = "test_write_task",
           .scope = "write",
           .effect = Effect::create,
           .role = Role::member,
           .module = "test_tasks"}),
    probe({.name = "test_delete_project", .scope = "delete", .effect = Effect::remove, .role = Role::manager}),
};

}  // namespace

const Pack& door_fixtures() {
  static const Pack fixtures{.name = "door fixtures",
                             .toolsets = {{Door::booking, booking},
                                          {Door::config, config},
                                          {Door::operations, operations},
                                          {Door::projects, projects}}};
  return fixtures;
}

}  // namespace portico::testing

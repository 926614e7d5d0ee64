#include <algorithm>
#include <functional>
#include <set>

#include <doctest/doctest.h>

#include "shared/text/ascii.hpp"
#include "tests/worker/projects/agency.hpp"
#include "tests/worker/projects/expected_tools.hpp"
#include "worker/packs/projects/pack.hpp"

// These tests call through `Client`, so that they make no tool count as tested.
namespace portico::testing {
namespace {

using Chosen = std::function<bool(const ExpectedTool&)>;

const std::string list_request = args("'jsonrpc':'2.0','id':1,'method':'tools/list'");

Client key_of(Studio& studio, std::string_view user_id, std::string_view settings) {
  const auto key = studio.server.admin("create_user_key",
                                       args("'userId':", user_id, ",'name':'Agent','door':'projects',", settings));
  CHECK(key.error == "");
  return client_for(studio.server, key);
}

Client account_wide_key(Studio& studio, std::string_view user_id) {
  return key_of(studio, user_id, "'scopes':['read','write','delete']");
}

// The client is shown exactly the allowed tools, and any other is refused for the reason, before its arguments are
// read.
void check_access(const Client& client, const Chosen& is_allowed,
                  const std::function<std::string(const ExpectedTool&)>& lacks = {}) {
  std::multiset<std::string_view> allowed;
  for (const ExpectedTool& tool : expected_tools()) {
    if (is_allowed(tool)) {
      allowed.insert(tool.name);
    } else {
      const auto refusal = client.call(tool.name);
      CHECK(concat(at(refusal, "error.code"), ' ', reason(refusal)) ==
            concat("403 ", tool.name, " needs ", lacks(tool)));
    }
  }
  const auto names = client.tools();
  auto listed = split(names, ' ');
  std::ranges::sort(listed);
  CHECK(join(listed, " ") == join(allowed, " "));
}

// Only what every known client takes: one type each, items for arrays, strings in enums, no references or combinators.
void check_is_safe(JsonView schema, const std::string& place) {
  const auto keywords = split(
      "type description default properties required additionalProperties items enum format minimum maximum minLength "
      "maxLength minItems maxItems",
      ' ');
  for (const auto& [keyword, value] : schema.members()) {
    if (!std::ranges::contains(keywords, keyword)) FAIL_CHECK(concat(place, " has ", keyword));
  }
  const auto type = text(schema["type"]);
  CHECK_MESSAGE(std::ranges::contains(split("object array string integer number boolean", ' '), type), place);
  CHECK_MESSAGE((type == "object") == schema["properties"].is_object(), place);
  for (const auto choice : schema["enum"].items()) CHECK_MESSAGE(choice.text().has_value(), place);
  if (type == "array") check_is_safe(schema["items"], place + "[]");
  for (const auto& [name, property] : schema["properties"].members()) check_is_safe(property, concat(place, '.', name));
}

TEST_CASE("an admin is offered exactly the 114 tools: 55 read, 42 write and 17 delete") {
  Studio studio;
  const auto tools = expected_tools();
  const auto count = [&](std::string_view scope) { return std::ranges::count(tools, scope, &ExpectedTool::scope); };
  CHECK(concat(tools.size(), ' ', count("read"), ' ', count("write"), ' ', count("delete")) == "114 55 42 17");
  check_access(studio.owner.client, [](const ExpectedTool&) { return true; });
}

TEST_CASE("each role has its tools, and is refused all others") {
  Studio studio;
  const auto roles = split("viewer member manager admin", ' ');
  for (const auto role : roles) {
    check_access(
        studio.join(role, role).client,
        [&](const ExpectedTool& tool) { return std::ranges::find(roles, tool.role) <= std::ranges::find(roles, role); },
        [](const ExpectedTool& tool) { return concat("at least the role ", tool.role); });
  }
}

TEST_CASE("each scope has its tools, and implies no other") {
  Studio studio;
  for (const std::string_view scope : {"read", "write", "delete"}) {
    check_access(
        key_of(studio, "1", concat("'organizationId':1,'scopes':['", scope, "']")),
        [&](const ExpectedTool& tool) { return tool.scope == scope; },
        [](const ExpectedTool& tool) { return concat("the scope ", tool.scope); });
  }
}

TEST_CASE("a module that is switched off takes exactly its own tools along") {
  Studio studio;
  for (const auto module : split("tasks sprints time crm invoices budgeting knowledge goals", ' ')) {
    CHECK(studio.server.admin("update_organization", args("'id':1,'modulesOff':['", module, "']")).error == "");
    check_access(
        studio.owner.client, [&](const ExpectedTool& tool) { return tool.area != module; },
        [](const ExpectedTool& tool) { return concat("the module ", tool.area, ", which is switched off"); });
  }
  CHECK(studio.server.admin("update_organization", args("'id':1,'modulesOff':['organization']")).error != "");
}

TEST_CASE("the whole list is one page of under 80,000 bytes, in schemas that every client takes") {
  Studio studio;
  for (const bool account_wide : {false, true}) {
    const auto list = (account_wide ? account_wide_key(studio, "1") : studio.owner.client).post(list_request);
    CHECK(list.response.body.size() < 80'000);
    CHECK(concat(list["result"]["tools"].size(), at(list, "result.nextCursor")) == "114(absent)");
    for (const auto tool : list["result"]["tools"].items()) {
      const auto name = text(tool["name"]);
      const auto schema = tool["inputSchema"];
      CHECK_MESSAGE(at(schema, "type") == "object", name);
      CHECK_MESSAGE(schema["properties"]["organization"].exists() == account_wide, name);
      // Codex shortens a longer one.
      CHECK_MESSAGE(schema.dump().size() <= 5000, name);
      check_is_safe(schema, name);
    }
  }
}

TEST_CASE("Anna's account-wide key lists every tool, and each call has her rights in the organisation that it names") {
  Studio studio;
  const auto anna = studio.join("Anna", "viewer");
  const auto key = account_wide_key(studio, anna.id);
  const auto home = key.call("list_organizations").each("slug");
  CHECK(at(key.call("get_organization"), "slug") == home);
  const auto outsider = studio.outsider();
  CHECK(studio.server.admin("create_organization", args("'name':'Third','slug':'third'")).error == "");
  CHECK(studio.server.admin("create_membership", args("'userId':", anna.id, ",'organizationId':2,'role':'member'"))
            .error == "");
  CHECK(studio.server.admin("update_organization", args("'id':2,'modulesOff':['goals']")).error == "");
  check_access(key, [](const ExpectedTool&) { return true; });
  CHECK(key.call("list_organizations").each("role") == "viewer member");

  const auto in = [&](std::string_view organization, std::string_view tool, std::string_view more = "") {
    return key.call(tool, args("'organization':'", organization, "'", more));
  };
  CHECK(in("other", "create_task", ",'title':'Hers'").error == "");
  CHECK(outsider.client.call("list_tasks").each("title") + in("2", "list_tasks").each("title") == "HersHers");
  CHECK(at(in(home, "list_tasks"), "total") + at(in(home, "list_goals"), "total") == "00");
  CHECK(reason(in(home, "create_task", ",'title':'No'")) == "create_task needs at least the role member");
  CHECK(reason(in("other", "list_goals")) == "list_goals needs the module goals, which is switched off");
  for (const auto& refused : {key.call("list_tasks"), in("third", "list_tasks"), in("nowhere", "list_tasks")}) {
    CHECK(reason(refused) ==
          "list_tasks needs an organisation of which you are a member; name it in the argument organization");
  }

  // The header, or a key's own organisation, settles it.
  const auto as_viewer = key.post(list_request, {{"x-organization", home}});
  CHECK(as_viewer.dump() == anna.client.post(list_request).dump());
  CHECK(anna.client.call("list_tasks", args("'organization':'other'"))
            .error.starts_with("organization: unknown argument"));
  CHECK_FALSE(anna.client.post(list_request, {{"x-organization", "other"}}).dump().contains("list_tasks"));
}

TEST_CASE("a 2024-11-05 client meets project-manager 1.0.0: tools only, indented results, failures as errors") {
  Studio studio;
  const auto& client = studio.owner.client;
  const auto ask = [&](std::string_view method, std::string_view params, NamedValues headers = {}) {
    return client.post(args("'jsonrpc':'2.0','id':1,'method':'", method, "','params':{", params, '}'),
                       std::move(headers));
  };
  const auto hello =
      ask("initialize", "'protocolVersion':'2024-11-05','capabilities':{},'clientInfo':{'name':'old','version':'1'}");
  CHECK(values(hello["result"], "protocolVersion serverInfo.name serverInfo.version") ==
        "2024-11-05 project-manager 1.0.0");
  CHECK(hello["result"]["capabilities"]["tools"].exists());
  CHECK(values(hello["result"]["capabilities"], "resources prompts") == "(absent) (absent)");
  const auto notified = client.post(args("'jsonrpc':'2.0','method':'notifications/initialized'")).response;
  CHECK(concat(notified.status, notified.body) == "202");
  CHECK(at(ask("ping", ""), "result") == "{}");
  CHECK(at(ask("tools/call", "'name':'list_tasks'"), "result.content.0.text") ==
        "{\n  \"items\": [],\n  \"total\": 0,\n  \"nextCursor\": null\n}");

  const auto* missing = "'name':'get_task','arguments':{'id':7}";
  CHECK(values(ask("tools/call", missing), "result error.code error.message") == "(absent) 404 id: there is no task 7");
  CHECK(values(ask("tools/call", "'name':'create_task'"), "error.code error.message") == "-32602 title: is required");
  CHECK(values(ask("tools/call", missing, {{"mcp-protocol-version", "2025-06-18"}}), "error result.isError") ==
        "(absent) true");
}

TEST_CASE("what only a person may do cannot be reached with a workspace key, even an admin's") {
  Agency agency;
  const auto& client = agency.owner.client;
  std::size_t actions = 0;
  for (const auto& [door, tools] : projects::projects_pack().toolsets) {
    for (const Tool& tool : door == Door::console ? tools : std::span<const Tool>()) {
      const std::string name(tool.about.name);
      CHECK_MESSAGE(at(client.call(name), "error.code") == "-32602", name);
      const Client at_console{client.server, "/admin/api/" + name, client.key};
      CHECK_MESSAGE(at_console.post("{}").response.status == 401, name);
      ++actions;
    }
  }
  CHECK(actions > 30);

  const auto refused = [&](std::string_view tool, const auto&... arguments) {
    const auto error = client.call(tool, args(arguments...)).error;
    return error.substr(0, error.find(':'));
  };
  const auto entry = agency.log("2026-12-01", 60);
  CHECK(refused("update_time_entry", "'id':", entry, ",'status':'approved'") == "status");
  CHECK(refused("create_time_entry", agency.on_project(), ",'minutes':5,'memberId':1") == "memberId");
  CHECK(refused("list_time_entries", "'memberId':1") == "memberId");
  CHECK(refused("update_invoice", "'id':", agency.draft(line(100)), ",'lines':[", line(1), ']') == "lines");
  CHECK(refused("update_invoice", "'id':", agency.issue(line(100)), ",'status':'paid'") == "status");
}

}  // namespace
}  // namespace portico::testing

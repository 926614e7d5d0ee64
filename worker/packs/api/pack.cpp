#include "worker/packs/api/pack.hpp"

#include <utility>

#include "worker/packs/api/api.hpp"
#include "worker/packs/api/call/answer.hpp"
#include "worker/packs/api/call/relay.hpp"
#include "worker/packs/api/call/request.hpp"
#include "worker/packs/api/call/statement.hpp"
#include "worker/packs/api/definition.hpp"

namespace portico::api {
namespace {

Result<ToolOutcome> call_operation(Call& call, JsonView arguments) {
  const auto definition = Definition::find(call.store, call.tool->about.name);
  const auto api = TRY(AboutApi{definition->api_id}.api(call));
  if (const OutboundReply* reply = final_reply(call)) return read_answer(call, api, *reply);
  return relay(call, api, TRY(make_request(*definition, call.caller, arguments)));
}

std::vector<std::string> tool_names(Store& store) {
  // Unlike a single row, a range is also cached when it is empty.
  return *store.cached_range(std::string(ToolIndex::key), [&store] {
    std::vector<std::string> names;
    for (auto& entry : ToolIndex::read(store).entries) names.push_back(std::move(entry.name));
    return names;
  });
}

std::shared_ptr<const Tool> load_tool(Store& store, std::string_view name) {
  struct Loaded {
    // The tool's texts are views of it.
    std::shared_ptr<const Definition> definition;
    Tool tool;
  };
  const auto definition = Definition::find(store, name);
  if (!definition) return nullptr;
  // Nothing says that a POST only adds, so clients are told that any write may overwrite.
  constexpr std::array effects{Effect::read, Effect::update, Effect::remove};
  const auto impact = std::to_underlying(definition->impact);
  const About about{definition->name, definition->description, impact_scopes[impact], effects[impact], true};
  const auto loaded = std::make_shared<const Loaded>(
      definition, Tool{about, nullptr, &call_operation, &record_reply, definition->input_schema});
  return {loaded, &loaded->tool};
}

constexpr StoredTools stored_tools{impact_scopes, &tool_names, &load_tool};

}  // namespace

const Pack& api_pack() {
  static const Pack pack{.name = "api",
                         .toolsets = {{Door::console, api_actions()},
                                      {Door::console, import_actions()},
                                      {Door::console, operation_actions()}},
                         .serve = &serve_caller_keys,
                         .stored_tools = &stored_tools};
  return pack;
}

}  // namespace portico::api

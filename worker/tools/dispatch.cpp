#include "worker/tools/dispatch.hpp"

#include <utility>

#include "shared/schema/binary.hpp"

namespace portico {

Result<ToolOutcome> run_tool(Call& call, const Tool& tool, JsonView arguments) {
  auto outcome = tool.run(call, arguments);
  if (outcome && !std::holds_alternative<Ask>(*outcome)) {
    call.store.commit();
  } else {
    call.store.roll_back();
  }
  return outcome;
}

Fetch suspend(const Tool& tool, Fetch fetch, std::string transport_state) {
  fetch.state = pack(Suspension{std::string(tool.about.name), std::move(fetch.state), std::move(transport_state)});
  return fetch;
}

std::optional<ResumedCall> resume(Context& context, const Resumption& resumption) {
  if (resumption.replies.empty()) return std::nullopt;
  auto suspension = unpack<Suspension>(resumption.state).value_or(Suspension{});
  ResumedCall resumed{std::move(suspension.tool),
                      {std::move(suspension.tool_state), resumption.replies},
                      std::move(suspension.transport_state)};
  if (const Offer* offer = context.catalogue.find(resumed.tool); offer && offer->tool->record) {
    offer->tool->record(context, resumed.resumption);
    context.store.commit();
  }
  return resumed;
}

}  // namespace portico

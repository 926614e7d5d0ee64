#include "worker/tools/dispatch.hpp"

#include <utility>

#include "shared/schema/binary.hpp"
#include "worker/audit/log.hpp"
#include "worker/tools/replay.hpp"

namespace portico {

Result<ToolOutcome> run_tool(Call& call, Door door, const Tool& tool, JsonView arguments) {
  call.tool = &tool;
  auto outcome = tool.about.retry_key.empty() ? tool.run(call, arguments) : run_once(call, tool, arguments);
  auto subject = call.audit.take_subject();
  // Without a reply the next step would look like the first, and the tool would start over.
  if (const auto* fetch = outcome ? std::get_if<Fetch>(&*outcome) : nullptr; fetch && fetch->requests.empty()) {
    outcome = fail(Code::internal, tool.about.name, " waits for an outside call, but made none");
  }
  if (!outcome && outcome.error().code == Code::forbidden) {
    return fail(Code::forbidden, call.audit.refuse({door, "record", std::move(outcome.error().message),
                                                    call.caller.actor, tool.about.name, call.caller.visitor}));
  }
  const bool asks = outcome && std::holds_alternative<Ask>(*outcome);
  if (!outcome || asks) call.store.roll_back();

  AuditEntry entry{LogRow::of(door, call.caller.actor, tool.about.name),
                   door == Door::console ? ActorType::console : ActorType::mcp};
  if (outcome && subject) {
    entry.subject = std::move(subject->record);
    entry.change = std::move(subject->change);
  }
  if (!outcome) entry.outcome = CallOutcome::failed;
  if (asks || (outcome && std::holds_alternative<Fetch>(*outcome))) entry.outcome = CallOutcome::waiting;
  if (tool.about.effect == Effect::read) {
    call.audit.record_read(std::move(entry));
  } else {
    call.audit.record_change(std::move(entry));
  }
  call.store.commit();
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

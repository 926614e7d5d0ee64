#include "worker/mcp/methods.hpp"

#include <utility>

#include "shared/schema/binary.hpp"

namespace portico::mcp {
namespace {

std::vector<const Method*> all_methods(const Catalogue& catalogue) {
  std::vector<const Method*> methods;
  for (const Pack* pack : catalogue.packs()) methods.append_range(pack->methods);
  return methods;
}

Checked<Outcome> run(const Method& method, const Exchange& exchange, const Request& request, const ToolStep& step) {
  auto outcome =
      method.run(exchange.context, exchange.visit, request.params, step.resumed ? &step.resumed->resumption : nullptr);
  if (!outcome) {
    exchange.context.store.roll_back();
    if (outcome.error().code == Code::invalid) return fault(200, rpc::invalid_params, outcome.error().message);
    return std::unexpected(to_fault(outcome.error()));
  }
  if (auto* fetch = std::get_if<Fetch>(&*outcome)) {
    fetch->state = pack(Suspension{std::string(method.name), std::move(fetch->state), step.transport_state()});
    return std::move(*fetch);
  }
  ResultWriter out(request);
  const std::string_view object = std::get<RawJson>(*outcome).text;
  if (object.size() > "{}"sv.size()) out.raw(object.substr(1, object.size() - 2));
  return out.finish();
}

}  // namespace

void write_methods(JsonWriter& out, const Exchange& exchange) {
  auto methods = all_methods(exchange.context.catalogue);
  std::erase_if(methods,
                [&](const Method* method) { return !method->is_offered(exchange.context.store, exchange.visit); });
  if (methods.empty()) return;
  out.key("experimental").begin_object();
  for (const Method* method : methods) out.key(method->name).raw("{}");
  out.end_object();
}

std::optional<Checked<Outcome>> call_method(const Exchange& exchange, const Request& request, const ToolStep& step) {
  for (const Method* method : all_methods(exchange.context.catalogue)) {
    if (method->name == request.method &&
        (step.resumed || method->is_offered(exchange.context.store, exchange.visit))) {
      return run(*method, exchange, request, step);
    }
  }
  return std::nullopt;
}

}  // namespace portico::mcp

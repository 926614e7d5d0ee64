#include "worker/mcp/tool_call.hpp"

#include <utility>

#include "shared/text/utf8.hpp"
#include "worker/access/admit.hpp"
#include "worker/identity/authenticate.hpp"
#include "worker/mcp/input_request.hpp"
#include "worker/mcp/lean.hpp"

namespace portico::mcp {
namespace {

ResultWriter begin_text_result(const Request& request, std::string_view text) {
  // Escaping makes JSON text about a sixth longer.
  ResultWriter out(request, text.size() + text.size() / 4 + 4096);
  out.key("content").begin_array().begin_object().member("type", "text").member("text", text).end_object().end_array();
  return out;
}

// Gemini CLI makes structuredContent out of the text when there is none, and then fails the call unless that is an
// object. Its calls name neither it nor a revision; their one mark is a UUID as the progress token.
bool may_be_from_gemini(const Request& request) {
  constexpr std::size_t uuid_length = 36;
  return request.params["_meta"]["progressToken"].text().value_or("").size() == uuid_length;
}

Reply json_result(const Request& request, const Endpoint& endpoint, const RawJson& json) {
  auto out = request.door == Door::projects ? begin_text_result(request, indent(json.text))
                                            : begin_text_result(request, json.text);
  const bool is_object = json.text.starts_with('{');
  if ((endpoint.structured_content && request.revision >= Revision::v2025_06_18) ||
      (!is_object && may_be_from_gemini(request))) {
    // Legacy clients accept only an object here.
    if (is_object) {
      out.member("structuredContent", json);
    } else {
      out.key("structuredContent").begin_object().member("items", json).end_object();
    }
  }
  return out.finish();
}

// Models reliably see only failures that come as results, so all that a model can mend comes as one.
Checked<Outcome> failure_result(const Request& request, const Error& error) {
  switch (error.code) {
    case Code::unauthenticated:
    case Code::forbidden:
      return fault(200, rpc::forbidden, error.message);
    case Code::internal:
      return fault(200, rpc::internal_error, error.message);
    default:
      break;
  }
  if (request.door == Door::projects && request.revision == Revision::v2024_11_05) {
    return fault(200, error.code == Code::invalid ? rpc::invalid_params : http_status(error.code), error.message);
  }
  auto out = begin_text_result(request, error.message);
  out.member("isError", true);
  return out.finish();
}

Fault to_fault(const Exchange& exchange, Denial denial) {
  auto message = std::move(denial.error.message);
  if (!denial.missing_scopes.empty()) {
    const auto challenge = scope_challenge(exchange.context, exchange.visit, denial.missing_scopes);
    return {403, rpc::forbidden, std::move(message), {}, {{"www-authenticate", challenge}}};
  }
  return {200, denial.error.code == Code::not_found ? rpc::invalid_params : rpc::forbidden, std::move(message)};
}

Checked<Outcome> call_by_name(const Exchange& exchange, const Request& request, const ToolStep& step,
                              std::string_view name, JsonView arguments) {
  auto admitted = admit_call(exchange.context, exchange.visit, name);
  if (!admitted) return std::unexpected(to_fault(exchange, std::move(admitted).error()));

  const Tool& tool = **admitted;
  if (exchange.visit.endpoint.lean && request.params["name"].text() != lean::call_tool_for(tool)) {
    return failure_result(request, {Code::invalid, concat("name: run ", name, " with ", lean::call_tool_for(tool))});
  }
  Call call{exchange.context, exchange.visit.caller, nullptr, step.resumed ? &step.resumed->resumption : nullptr};
  call.dialogue = TRY(read_dialogue(call, request));
  auto outcome = run_tool(call, exchange.visit.endpoint.door, tool, arguments);
  if (!outcome) return failure_result(request, outcome.error());

  if (const auto* json = std::get_if<RawJson>(&*outcome)) return json_result(request, exchange.visit.endpoint, *json);
  if (auto* fetch = std::get_if<Fetch>(&*outcome)) return suspend(tool, std::move(*fetch), step.transport_state());
  if (const auto* ask = std::get_if<Ask>(&*outcome)) {
    if (request.revision == modern) return input_required(call, request, *ask);
    return failure_result(request, {Code::invalid, concat(name,
                                                          " has to ask you something, which takes a client that "
                                                          "speaks MCP ",
                                                          name_of(modern))});
  }
  ResultWriter out(request);
  out.member("content", std::get<ContentBlocks>(*outcome).json);
  return out.finish();
}

Checked<Outcome> call_in_organization(const Exchange& exchange, const Request& request, const ToolStep& step,
                                      std::string_view name, JsonView arguments) {
  const auto organization = arguments[organization_argument];
  if (!exchange.visit.caller.account_wide || !organization.exists()) {
    return call_by_name(exchange, request, step, name, arguments);
  }
  const auto named = organization.is_null() ? ""
                     : organization.text()  ? std::string(*organization.text())
                                            : organization.dump();
  const auto visit = visit_to_organization(exchange.context, exchange.visit, named);
  return call_by_name({exchange.context, visit, exchange.transport}, request, step, name,
                      arguments.without(organization_argument));
}

Checked<Outcome> call_leanly(const Exchange& exchange, const Request& request, const ToolStep& step,
                             std::string_view name, JsonView arguments) {
  if (const auto answer = lean::look_up(exchange.context, exchange.visit, name, arguments)) {
    if (!*answer) return failure_result(request, answer->error());
    return json_result(request, exchange.visit.endpoint, **answer);
  }
  if (!lean::is_call_tool(name)) {
    return fault(200, rpc::invalid_params, "unknown tool ", quote(name), "; in lean mode, start with search_tools");
  }
  const auto order = lean::read_order(arguments);
  if (!order) return failure_result(request, order.error());
  return call_in_organization(exchange, request, step, order->name, order->arguments);
}

}  // namespace

Checked<Outcome> call_tool(const Exchange& exchange, const Request& request, const ToolStep& step) {
  const auto name = request.params["name"].text();
  const auto arguments = request.params["arguments"];
  if (!name) return fault(200, rpc::invalid_params, "name: must be a string");
  if (arguments.is_given() && !arguments.is_object()) {
    return fault(200, rpc::invalid_params, "arguments: must be an object");
  }
  if (exchange.visit.endpoint.lean) return call_leanly(exchange, request, step, *name, arguments);
  return call_in_organization(exchange, request, step, *name, arguments);
}

}  // namespace portico::mcp

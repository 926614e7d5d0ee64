#include "worker/mcp/server.hpp"

#include <utility>

#include "shared/schema/binary.hpp"
#include "shared/text/utf8.hpp"
#include "worker/access/admit.hpp"
#include "worker/access/decide.hpp"
#include "worker/mcp/lean.hpp"
#include "worker/mcp/methods.hpp"
#include "worker/mcp/tool_call.hpp"

namespace portico::mcp {
namespace {

void write_capabilities(JsonWriter& out, const Exchange& exchange) {
  out.key("capabilities").begin_object().key("tools").raw("{}");
  write_methods(out, exchange);
  out.end_object();
}

// Private, because what is listed depends on the credential.
void write_cache_hints(JsonWriter& out) { out.member("ttlMs", 60'000).member("cacheScope", "private"); }

Reply initialize(const Exchange& exchange, const Request& request) {
  ResultWriter out(request);
  out.member("protocolVersion", name_of(request.revision));
  write_capabilities(out, exchange);
  out.write_server_info("serverInfo");
  auto reply = out.finish();
  reply.negotiated = request.revision;
  return reply;
}

Reply discover(const Exchange& exchange, const Request& request) {
  ResultWriter out(request);
  out.array_member("supportedVersions", choices(Revision{}));
  write_capabilities(out, exchange);
  write_cache_hints(out);
  return out.finish();
}

// Always one page: several clients never ask for a second.
Checked<Reply> list_tools(const Exchange& exchange, const Request& request) {
  if (const auto cursor = request.params["cursor"]; cursor.is_given() && cursor.text() != "") {
    return fault(200, rpc::invalid_params, "cursor: unknown; all tools come in the first page");
  }
  ResultWriter out(request, 8192);
  out.key("tools").begin_array();
  const auto& [context, visit, transport] = exchange;
  if (visit.endpoint.lean) {
    lean::write_tools(out, context, visit);
  } else {
    for (const Offer* offer : listed_offers(context, visit)) out.raw(offer->listing(visit.caller.account_wide));
  }
  out.end_array();
  if (request.revision == modern) write_cache_hints(out);
  return out.finish();
}

Checked<Outcome> answer(const Exchange& exchange, const Request& request, const ToolStep& step) {
  if (const auto admitted = admit_request(exchange.context, exchange.visit, step.resumed == nullptr); !admitted) {
    return std::unexpected(to_fault(admitted.error().error));
  }
  if (request.params.is_array()) return fault(200, rpc::invalid_params, "params: must be an object");
  const bool is_modern = request.revision == modern;
  if (request.method == "tools/call") return call_tool(exchange, request, step);
  if (request.method == "tools/list") return list_tools(exchange, request);
  if (request.method == "server/discover") return discover(exchange, request);
  if (request.method == "initialize" && !is_modern) return initialize(exchange, request);
  if (request.method == "ping" && !is_modern) return ResultWriter(request).finish();
  if (auto outcome = call_method(exchange, request, step)) return *std::move(outcome);
  // A legacy client would take 404 for a lost session.
  return fault(is_modern ? 404 : 200, rpc::method_not_found, "unknown method ", quote(request.method));
}

// A batch's answers wait in memory together, so no further call is run once they have this size.
constexpr std::size_t most_batch_answer_bytes = std::size_t{1024} * 1024;

enum class Company : std::uint8_t { alone, in_batch, in_full_batch };

Outcome serve_message(const Exchange& exchange, JsonView message, const ToolStep& step, Company company) {
  const auto outcome = [&]() -> Checked<Outcome> {
    const auto request = TRY(read_request(message, exchange.transport, exchange.visit.endpoint.door));
    if (!request) return Reply{.status = 202};
    if (company != Company::alone && (request->method == "initialize" || request->revision == modern)) {
      return fault(400, rpc::invalid_request, "this request cannot be part of a batch");
    }
    if (company == Company::in_full_batch) {
      return fault(400, rpc::invalid_request, "not run: the batch's answers are over 1 MiB; send it again separately");
    }
    return answer(exchange, *request, step);
  };
  auto result = outcome();
  return result ? *std::move(result) : error_reply(message["id"], result.error());
}

// How far a batch has come when one of its calls has to wait.
struct BatchProgress {
  std::int64_t next = 0;
  // Separated by commas.
  std::string responses;

  static constexpr Field fields[]{computed<&BatchProgress::next>("next"),
                                  computed<&BatchProgress::responses>("responses")};
};

Checked<Outcome> serve_batch(const Exchange& exchange, JsonView batch, const ResumedCall* resumed) {
  if (TRY(transport_revision(exchange.transport, exchange.visit.endpoint.door)) > Revision::v2025_03_26) {
    return fault(400, rpc::invalid_request, "this protocol version has no batches; send one message at a time");
  }
  if (batch.size() == 0 || batch.size() > most_batch_elements) {
    return fault(400, rpc::invalid_request, "a batch must have 1 to ", most_batch_elements, " messages");
  }

  auto progress = resumed ? unpack<BatchProgress>(resumed->transport_state).value_or(BatchProgress{}) : BatchProgress{};
  for (; std::cmp_less(progress.next, batch.size()); ++progress.next) {
    const ToolStep step{std::exchange(resumed, nullptr), [&] { return pack(progress); }};
    const auto company =
        progress.responses.size() > most_batch_answer_bytes ? Company::in_full_batch : Company::in_batch;
    auto outcome = serve_message(exchange, batch[static_cast<std::size_t>(progress.next)], step, company);
    auto* reply = std::get_if<Reply>(&outcome);
    if (reply == nullptr) return outcome;
    if (!reply->body.empty() && !progress.responses.empty()) progress.responses += ',';
    progress.responses += reply->body;
  }
  if (progress.responses.empty()) return Reply{.status = 202};
  return Reply{.body = concat('[', progress.responses, ']')};
}

}  // namespace

Outcome serve(const Exchange& exchange, std::string_view text, const std::optional<ResumedCall>& resumed) {
  const auto message = Json::parse(text);
  if (!message) return error_reply({}, {400, rpc::parse_error, message.error().message});
  const ResumedCall* waiting = resumed ? &*resumed : nullptr;
  if (!message->is_array())
    return serve_message(exchange, *message, {waiting, [] { return std::string(); }}, Company::alone);
  auto outcome = serve_batch(exchange, *message, waiting);
  return outcome ? *std::move(outcome) : error_reply({}, outcome.error());
}

}  // namespace portico::mcp

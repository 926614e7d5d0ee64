#include "worker/mcp/input_request.hpp"

#include "shared/bytes.hpp"
#include "shared/crypto.hpp"
#include "worker/identity/tenant.hpp"

namespace portico::mcp {
namespace {

constexpr std::chrono::minutes lifetime(10);

std::string binding(const Call& call, const Request& request) {
  const auto arguments = request.params["arguments"];
  ByteWriter out;
  out.text("request state").text(call.caller.credential).text(request.params["name"].dump());
  return out.text(arguments.size() == 0 ? "" : arguments.dump()).take();
}

Checked<std::string> secret_of(const Call& call) { return tenant_secret(call).transform_error(to_fault); }

Checked<std::string> open_state(const Call& call, const Request& request, JsonView sealed_text) {
  const auto sealed = from_base64url(sealed_text.text().value_or(""));
  const auto plain = unseal(TRY(secret_of(call)), binding(call, request), sealed.value_or(""));
  if (!plain)
    return fault(200, rpc::invalid_params, "requestState: was not issued for this call; start again without it");
  ByteReader in(*plain);
  if (Instant(Duration(in.signed_number())) < call.store.now()) {
    return fault(200, rpc::invalid_params, "requestState: has expired; start again without it");
  }
  return std::string(in.rest());
}

std::unexpected<Fault> missing_capability(const Question& question, const Dialogue& dialogue) {
  JsonWriter data;
  data.begin_object().key("requiredCapabilities").begin_object().key(question.capability).begin_object();
  // The bare capability means forms, unless the client has declared it with other modes only.
  const bool bare_is_enough = question.mode == "form" && !dialogue.client_capabilities[question.capability].exists();
  if (!question.mode.empty() && !bare_is_enough) data.key(question.mode).raw("{}");
  auto failure = fault(400, rpc::missing_capability, "this call needs the client capability ", question.capability);
  failure.error().data = data.end_object().end_object().end_object().take_json();
  return failure;
}

}  // namespace

Checked<Dialogue> read_dialogue(const Call& call, const Request& request) {
  if (request.revision != modern) return Dialogue{};
  Dialogue dialogue{request.client_capabilities(), request.params["inputResponses"]};
  if (dialogue.responses.is_given() && !dialogue.responses.is_object()) {
    return fault(200, rpc::invalid_params, "inputResponses: must be an object");
  }
  if (const auto state = request.params["requestState"]; state.is_given()) {
    dialogue.state = TRY(open_state(call, request, state));
  }
  return dialogue;
}

Checked<Reply> input_required(const Call& call, const Request& request, const Ask& ask) {
  ResultWriter out(request);
  out.key("inputRequests").begin_object();
  for (const Question& question : ask.questions) {
    if (!question.suits(call.dialogue)) return missing_capability(question, call.dialogue);
    out.untrusted_key(question.key).begin_object();
    out.member("method", question.method).member("params", question.params).end_object();
  }
  out.end_object();

  const auto expiry = (call.store.now() + lifetime).time_since_epoch().count();
  const auto plain = ByteWriter().signed_number(expiry).raw(ask.state).take();
  out.member("requestState",
             to_base64url(seal(call.store.host(), TRY(secret_of(call)), binding(call, request), plain)));
  return out.finish("input_required");
}

}  // namespace portico::mcp

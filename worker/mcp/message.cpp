#include "worker/mcp/message.hpp"

#include <string>

#include "shared/crypto.hpp"
#include "shared/text/ascii.hpp"
#include "shared/text/utf8.hpp"

namespace portico::mcp {
namespace {

constexpr std::string_view version_key = "io.modelcontextprotocol/protocolVersion";
constexpr std::string_view capabilities_key = "io.modelcontextprotocol/clientCapabilities";

std::unexpected<Fault> unsupported(std::string_view requested) {
  auto failure = fault(400, rpc::unsupported_version, "unsupported protocol version ", quote(requested));
  JsonWriter data;
  data.begin_object().array_member("supported", choices(Revision{}));
  data.member("requested", find_invalid_utf8(requested) ? "" : utf8_prefix(requested, 100));
  failure.error().data = data.end_object().take_json();
  return failure;
}

std::optional<std::string> decode_header(std::string_view value) {
  constexpr std::string_view opening = "=?base64?";
  constexpr std::string_view closing = "?=";
  if (!value.starts_with(opening) || !value.substr(opening.size()).ends_with(closing)) return std::string(value);
  return from_base64(value.substr(opening.size(), value.size() - opening.size() - closing.size()));
}

Checked<> check_header(const HttpRequest& http, std::string_view name, std::string_view in_body) {
  const auto header = http.header(name);
  if (!header) return fault(400, rpc::header_mismatch, "the header ", name, " is missing");
  const auto value = name == "mcp-name" ? decode_header(trim(*header)) : std::string(trim(*header));
  if (value != in_body) return fault(400, rpc::header_mismatch, "the header ", name, " must be ", quote(in_body));
  return {};
}

Checked<Revision> check_modern(const Request& request, const Transport& transport) {
  const auto version = request.params["_meta"][version_key].text();
  if (!version || !request.client_capabilities().is_object()) {
    return fault(400, rpc::invalid_params, "params._meta needs ", version ? capabilities_key : version_key);
  }
  if (transport.http) {
    TRY(check_header(*transport.http, "mcp-protocol-version", *version));
    TRY(check_header(*transport.http, "mcp-method", request.method));
    if (const auto name = request.params["name"].text(); name && request.method == "tools/call") {
      TRY(check_header(*transport.http, "mcp-name", *name));
    }
  }
  if (parse_revision(version) != modern) return unsupported(*version);
  return modern;
}

Checked<Revision> choose_revision(const Request& request, const Transport& transport) {
  const auto own_version = request.params["_meta"][version_key];
  if (own_version.exists() && parse_revision(own_version.text()).value_or(modern) == modern) {
    return check_modern(request, transport);
  }
  if (request.method == "initialize") {
    const auto wanted = parse_revision(request.params["protocolVersion"].text());
    return std::min(wanted.value_or(newest_legacy), newest_legacy);
  }
  if (request.method == "server/discover" || parse_revision(transport.version) == modern) {
    return check_modern(request, transport);
  }
  return transport_revision(transport, request.door);
}

}  // namespace

JsonView Request::client_capabilities() const { return params["_meta"][capabilities_key]; }

Checked<Revision> transport_revision(const Transport& transport, Door door) {
  // Neither revision has the header. The projects door promises the older one's errors, which both can read.
  if (!transport.version) return door == Door::projects ? Revision::v2024_11_05 : Revision::v2025_03_26;
  if (const auto revision = parse_revision(transport.version)) return *revision;
  return unsupported(*transport.version);
}

Checked<std::optional<Request>> read_request(JsonView message, const Transport& transport, Door door) {
  const auto invalid = [](std::string_view problem) { return fault(400, rpc::invalid_request, problem); };
  if (!message.is_object()) return invalid("a message must be a JSON object");
  if (message["jsonrpc"].text() != "2.0") return invalid(R"(jsonrpc: must be "2.0")");

  const auto method = message["method"];
  if (!method.exists() && (message["result"].exists() || message["error"].exists())) return std::nullopt;
  if (!method.text()) return invalid("method: must be a string");

  Request request{message["id"], *method.text(), message["params"], door};
  if (!request.id.exists()) return std::nullopt;
  if (!request.id.text() && !request.id.integer()) return invalid("id: must be a string or a whole number");
  if (request.params.is_given() && !request.params.is_object() && !request.params.is_array()) {
    return invalid("params: must be an object");
  }
  request.revision = TRY(choose_revision(request, transport));
  return request;
}

}  // namespace portico::mcp

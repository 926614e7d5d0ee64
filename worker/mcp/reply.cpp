#include "worker/mcp/reply.hpp"

#include "shared/http.hpp"
#include "worker/services/deployment.hpp"

namespace portico::mcp {
namespace {

void begin_response(JsonWriter& out, JsonView id) {
  out.begin_object().member("jsonrpc", "2.0").key("id");
  if (const auto number = id.integer()) {
    out.value(*number);
  } else if (const auto text = id.text()) {
    out.value(*text);
  } else {
    out.raw("null");
  }
}

}  // namespace

Fault to_fault(const Error& error) {
  const int status = http_status(error.code);
  if (status == rpc::unauthenticated || status == rpc::forbidden || status == rpc::too_many_calls)
    return {status, status, error.message, {}, headers_for(error)};
  return {status, status >= 500 ? rpc::internal_error : rpc::invalid_request, error.message};
}

Reply error_reply(JsonView id, const Fault& fault) {
  JsonWriter out;
  begin_response(out, id);
  out.key("error").begin_object().member("code", fault.code).member("message", fault.message);
  out.optional_member("data", fault.data).end_object();
  return {fault.status, out.end_object().take(), fault.headers};
}

ResultWriter::ResultWriter(const Request& request, std::size_t expected_bytes)
    : JsonWriter(expected_bytes), request_(request) {
  begin_response(*this, request.id);
  key("result").begin_object();
}

void ResultWriter::write_server_info(std::string_view name) {
  const bool is_workspace = request_.door == Door::projects;
  key(name).begin_object().member("name", is_workspace ? "project-manager" : "portico");
  member("version", is_workspace ? "1.0.0" : product_version).end_object();
}

Reply ResultWriter::finish(std::string_view result_type) {
  if (request_.revision == modern) {
    member("resultType", result_type).key("_meta").begin_object();
    write_server_info("io.modelcontextprotocol/serverInfo");
    end_object();
  }
  return {.body = end_object().end_object().take()};
}

}  // namespace portico::mcp

#pragma once

#include <expected>
#include <optional>
#include <string>

#include "shared/http.hpp"
#include "shared/json/json.hpp"
#include "shared/json/writer.hpp"
#include "worker/mcp/revision.hpp"
#include "worker/tools/door.hpp"

namespace portico::mcp {

// JSON-RPC reserves -32768 to -32000, so Portico's own codes are the HTTP statuses of the same meaning.
namespace rpc {
inline constexpr int parse_error = -32700;
inline constexpr int invalid_request = -32600;
inline constexpr int method_not_found = -32601;
inline constexpr int invalid_params = -32602;
inline constexpr int internal_error = -32603;
inline constexpr int header_mismatch = -32020;
inline constexpr int missing_capability = -32021;
inline constexpr int unsupported_version = -32022;
inline constexpr int unauthenticated = 401;
inline constexpr int forbidden = 403;
inline constexpr int too_many_calls = 429;
}  // namespace rpc

// A JSON-RPC error, and the status under which HTTP carries it.
struct Fault {
  int status;
  int code;
  std::string message;
  std::optional<RawJson> data;
  // For HTTP, when this is the whole answer.
  NamedValues headers;
};

template <class T = void>
using Checked = std::expected<T, Fault>;

template <class... Parts>
[[nodiscard]] std::unexpected<Fault> fault(int status, int code, const Parts&... message) {
  return std::unexpected(Fault{status, code, concat(message...)});
}

// A failure that comes before any message is looked at: credentials, size, configuration.
[[nodiscard]] Fault to_fault(const Error& error);

struct Request {
  JsonView id;
  std::string_view method;
  JsonView params;
  Door door = Door::integration;
  Revision revision = newest_legacy;

  [[nodiscard]] JsonView client_capabilities() const;
};

struct Reply {
  int status = 200;
  // Empty for notifications.
  std::string body;
  NamedValues headers;
  // What `initialize` agreed on.
  std::optional<Revision> negotiated;
};

[[nodiscard]] Reply error_reply(JsonView id, const Fault& fault);

// Writes a result between its envelope and the members that each era adds.
class ResultWriter : public JsonWriter {
 public:
  explicit ResultWriter(const Request& request, std::size_t expected_bytes = 256);

  void write_server_info(std::string_view name);
  [[nodiscard]] Reply finish(std::string_view result_type = "complete");

 private:
  const Request& request_;
};

}  // namespace portico::mcp

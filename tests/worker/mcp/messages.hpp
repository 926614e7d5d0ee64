#pragma once

#include <string>
#include <string_view>

#include "tests/support/test_server.hpp"

// MCP messages as clients of each era write them.
namespace portico::testing::rpc {

inline std::string request(std::string_view method, std::string_view params = "{}", std::string_view id = "1") {
  return concat(R"({"jsonrpc":"2.0","id":)", id, R"(,"method":")", method, R"(","params":)", params, '}');
}

inline std::string tool_call(std::string_view tool, std::string_view arguments = "{}", std::string_view id = "1") {
  return request("tools/call", concat(R"({"name":")", tool, R"(","arguments":)", arguments, '}'), id);
}

inline std::string initialize(std::string_view version) {
  return request("initialize", concat(R"({"protocolVersion":")", version, R"(","capabilities":{}})"));
}

inline constexpr std::string_view initialized = R"({"jsonrpc":"2.0","method":"notifications/initialized"})";

// The member of `params` that makes a request modern.
inline std::string meta(std::string_view capabilities = "{}", std::string_view version = "2026-07-28") {
  return concat(R"("_meta":{"io.modelcontextprotocol/protocolVersion":")", version,
                R"(","io.modelcontextprotocol/clientCapabilities":)", capabilities, '}');
}

inline NamedValues speaking(std::string version) { return {{"mcp-protocol-version", std::move(version)}}; }

inline NamedValues modern_headers(std::string method, std::string name = {}) {
  auto headers = speaking("2026-07-28");
  headers.emplace_back("mcp-method", std::move(method));
  if (!name.empty()) headers.emplace_back("mcp-name", std::move(name));
  return headers;
}

// The HTTP status, and the error's code if there is one: `200`, or `400 -32600`.
inline std::string verdict(const Answer& answer) {
  const auto code = answer["error"]["code"].integer();
  return code ? concat(answer.response.status, ' ', *code) : concat(answer.response.status);
}

}  // namespace portico::testing::rpc

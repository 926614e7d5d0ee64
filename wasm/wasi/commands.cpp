#include "wasm/wasi/commands.hpp"

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <cstdlib>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <fcntl.h>
#include <unistd.h>

#include "shared/http.hpp"
#include "shared/json/writer.hpp"
#include "shared/text/ascii.hpp"
#include "wasm/wasi/actions.hpp"
#include "wasm/wasi/documents.hpp"
#include "wasm/wasi/files.hpp"
#include "wasm/wasi/streams.hpp"
#include "worker/app/local.hpp"

namespace portico::wasi {
namespace {

// The whole response, which has a result.
Result<Json> ask(StdioSession& session, std::string_view method, std::string_view params) {
  const std::string request = concat(R"({"jsonrpc":"2.0","id":1,"method":")", method, R"(","params":)", params, '}');
  Json answer = parse_answer(session.answer(request).value_or(""));
  if (!answer["result"].exists()) return fail(Code::invalid, text_of(answer["error"]["message"]));
  return answer;
}

bool offers(StdioSession& session, std::string_view tool) {
  const Json answer = ask(session, "tools/list", "{}").value_or(Json());
  return std::ranges::any_of(answer["result"]["tools"].items(),
                             [tool](JsonView offered) { return offered["name"].text() == tool; });
}

// `json` must be one JSON value, because it is passed on as text.
Result<std::string> call_tool(StdioSession& session, std::string_view tool, std::string_view json) {
  const auto params = JsonWriter().begin_object().member("name", tool).key("arguments").raw(json).end_object().take();
  const Json answer = TRY(ask(session, "tools/call", params));
  std::string text;
  for (const JsonView block : answer["result"]["content"].items()) text += text_of(block["text"]);
  if (answer["result"]["isError"].boolean() == true) return fail(Code::invalid, text);
  return text;
}

Result<StdioSession> session_under_own_key(LocalServer& server, const Arguments& arguments) {
  std::string key = server.variable("PORTICO_KEY");
  if (key.empty()) {
    return fail(Code::unauthenticated, "set PORTICO_KEY to an endpoint's key, such as one in ",
                server.credentials_path());
  }
  StdioSession session(server.app(), std::move(key), arguments.endpoint);
  if (const Result<> access = session.check_access(); !access) {
    return fail(access.error().code, "PORTICO_KEY was refused: ", access.error().message);
  }
  return session;
}

Result<std::string> call_under_stored_keys(LocalServer& server, std::string_view tool, std::string json) {
  const Json credentials = TRY(server.credentials());
  for (const auto& [name, endpoint] : credentials["endpoints"].members()) {
    StdioSession session(server.app(), text_of(endpoint["key"]), "");
    if (endpoint["key"].exists() && offers(session, tool)) return call_tool(session, tool, json);
  }
  return call_action(server.app(), tool, TRY(admin_key(server)), std::move(json));
}

}  // namespace

Result<> init(LocalServer& server, const Arguments& arguments) {
  const Result<std::string> created =
      call_action(server.app(), "create_tenant", server.variable("PORTICO_OPERATOR_TOKEN"),
                  arguments.empty ? R"({"demo":"keys"})" : R"({"demo":"data"})");
  if (created) {
    TRY(write_document(server.credentials_path(), *created));
    return print(concat("Made the demo tenant. Its keys are in ", server.credentials_path()));
  }
  if (created.error().code != Code::conflict) return std::unexpected(created.error());
  if (!server.credentials()) {
    return fail(Code::conflict, arguments.state, " holds a tenant but not its keys. Remove it to start anew.");
  }
  return print(concat("The tenant exists already. Its keys are in ", server.credentials_path()));
}

Result<> serve_stdio(LocalServer& server, const Arguments& arguments) {
  StdioSession session = TRY(session_under_own_key(server, arguments));
  LineReader input(STDIN_FILENO, StdioSession::most_line_bytes + 1);
  while (const std::optional<std::string> line = TRY(input.next())) {
    if (std::optional<std::string> answer = session.answer(*line)) TRY(print(*std::move(answer)));
    // Nothing wakes a waiting process, and a client may well end it with a signal.
    if (!input.ready_within(std::chrono::seconds(1))) server.app().retire();
  }
  return {};
}

Result<> call(LocalServer& server, const Arguments& arguments) {
  const std::string& tool = arguments.operands[0];
  std::string json = arguments.operands.size() > 1 ? arguments.operands[1] : "{}";
  if (const auto parsed = Json::parse(json); !parsed) {
    return fail(Code::invalid, R"(the arguments must be JSON, as in '{"limit": 5}': )", parsed.error().message);
  }

  if (server.variable("PORTICO_KEY").empty() && arguments.endpoint.empty()) {
    return print(TRY(call_under_stored_keys(server, tool, std::move(json))));
  }
  StdioSession session = TRY(session_under_own_key(server, arguments));
  return print(TRY(call_tool(session, tool, json)));
}

Result<> import_statement(LocalServer& server, const Arguments& arguments) {
  HttpRequest request = action_request("import_statement", TRY(admin_key(server)), "application/octet-stream");
  std::vector<std::string> query;
  if (!arguments.account.empty()) query.push_back("account=" + percent_encode(arguments.account));
  if (!arguments.encoding.empty()) query.push_back("encoding=" + percent_encode(arguments.encoding));
  request.query = join(query, "&");

  std::optional<OpenFile> file;
  if (const std::string& path = arguments.operands[0]; path != "-") file.emplace(TRY(OpenFile::open(path, O_RDONLY)));
  const BodyReader read_body = [descriptor = file ? file->descriptor() : STDIN_FILENO](std::size_t size) {
    Result<std::string> bytes = read_up_to(descriptor, size);
    if (bytes) return *std::move(bytes);
    // Returning would pass the part that was read for the whole statement.
    report(bytes.error().message);
    std::exit(EXIT_FAILURE);
  };
  return print(TRY(body_of(serve_locally(server.app(), std::move(request), read_body))));
}

}  // namespace portico::wasi

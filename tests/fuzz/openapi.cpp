// An OpenAPI document, then after a line `~~` the arguments for its tools, and after another the API's answer.
#include <string>
#include <vector>

#include "shared/text/ascii.hpp"
#include "shared/text/concat.hpp"
#include "tests/fuzz/sandbox.hpp"
#include "tests/fuzz/targets.hpp"

namespace portico::fuzz {
namespace {

Json json_of(const HttpResponse& response) { return Json::parse(response.body).value_or(Json()); }

// One member of each item, as JSON.
std::vector<std::string> each(const HttpResponse& page, std::string_view member) {
  std::vector<std::string> values;
  const Json json = json_of(page);
  for (const auto item : json["items"].items()) values.push_back(item[member].dump());
  return values;
}

Sandbox& with_demo_tenant() {
  static Sandbox sandbox;
  if (!sandbox.credentials.exists()) {
    sandbox.create_tenant("keys");
    sandbox.act("create_api", R"({"name":"Shop","baseUrl":"https://shop.example"})");
    sandbox.checkpoint();
  }
  sandbox.go_back();
  return sandbox;
}

}  // namespace

void fuzz_openapi(std::string_view input) {
  Sandbox& sandbox = with_demo_tenant();
  const auto document = take_until(input, "\n~~\n");
  const auto arguments = take_until(input, "\n~~\n");
  sandbox.outside = [input] { return json_response(200, std::string(input)); };
  if (sandbox.act("import_api_document?apiId=1&tickReads=false", document).status != 200) return;

  const auto usable = each(sandbox.act("list_api_operations", R"({"apiId":1,"usable":true,"limit":2})"), "operation");
  if (usable.empty()) return;
  const auto picked =
      sandbox.act("pick_api_operations", concat(R"({"apiId":1,"operations":[)", join(usable, ","), "]}"));
  const auto tools = each(picked, "toolName");
  sandbox.act("update_integration", concat(R"({"id":1,"allTools":false,"tools":[)", join(tools, ","), "]}"));

  const auto ask = [&sandbox](std::string_view method, std::string_view params) {
    sandbox.post("/i/banking/mcp", sandbox.credentials["endpoints"]["banking"]["key"].text().value_or(""),
                 concat(R"({"jsonrpc":"2.0","id":1,"method":")", method, R"(","params":{)", params, "}}"));
  };
  ask("tools/list", "");
  for (const auto& tool : tools) {
    ask("tools/call", concat(R"("name":)", tool, R"(,"arguments":)", arguments.empty() ? "{}" : arguments));
  }
}

}  // namespace portico::fuzz

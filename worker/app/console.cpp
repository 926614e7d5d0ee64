#include "worker/app/console.hpp"

#include <utility>

#include "worker/access/decide.hpp"
#include "worker/app/create_tenant.hpp"
#include "worker/identity/authenticate.hpp"
#include "worker/services/body.hpp"
#include "worker/services/upload.hpp"
#include "worker/tools/dispatch.hpp"

namespace portico {
namespace {

Result<Json> arguments_in_body(std::string_view body) { return trim(body).empty() ? Json() : Json::parse(body); }

Result<Json> arguments_in_query(std::string_view query) {
  JsonWriter out;
  out.begin_object();
  for (const auto& [name, value] : TRY(parse_form(query))) out.untrusted_key(name).value(value);
  return Json::parse(out.end_object().take());
}

Result<StepOutcome> run_action(Call& call, const Tool& tool, JsonView arguments) {
  auto outcome = TRY(run_tool(call, tool, arguments));
  if (auto* json = std::get_if<RawJson>(&outcome)) return json_response(200, std::move(json->text));
  if (auto* blocks = std::get_if<ContentBlocks>(&outcome)) return json_response(200, std::move(blocks->json.text));
  if (auto* fetch = std::get_if<Fetch>(&outcome)) return suspend(tool, std::move(*fetch));
  return fail(Code::invalid, tool.about.name, " has to ask its user something, which takes an MCP client");
}

Result<StepOutcome> serve_tool(Context& context, std::string_view action, const Step& step) {
  const auto resumed = resume(context, step.resumption);
  const auto visit = TRY(authenticate_at_console(context, credential_of(step.request)));
  const Tool& tool = *TRY(choose_tool(context.catalogue, visit, action))->tool;
  Call call{context, visit.caller, nullptr, resumed ? &resumed->resumption : nullptr};

  if (tool.about.most_upload_bytes == 0) {
    if (auto missing = TRY(await_body(step))) return *std::move(missing);
    return run_action(call, tool, TRY(arguments_in_body(step.request.body)));
  }
  const auto arguments = TRY(arguments_in_query(step.request.query));
  auto upload = TRY(receive_upload(context.store, step, tool.about.most_upload_bytes));
  if (auto* missing = std::get_if<ReadBody>(&upload)) return std::move(*missing);
  call.upload = std::get<std::unique_ptr<Spool>>(upload).get();
  return run_action(call, tool, arguments);
}

Result<StepOutcome> serve_create_tenant(Context& context, const Step& step) {
  TRY(authenticate_operator(context, credential_of(step.request)));
  if (auto missing = TRY(await_body(step))) return *std::move(missing);
  return json_response(200, TRY(create_tenant(context, TRY(arguments_in_body(step.request.body)))).text);
}

}  // namespace

StepOutcome serve_console(Context& context, std::string_view action, const Step& step) {
  if (step.request.method != "POST") {
    auto response = error_response({Code::invalid, "console actions take POST"}, 405);
    response.headers.emplace_back("allow", "POST");
    return response;
  }
  auto outcome = action == "create_tenant" ? serve_create_tenant(context, step) : serve_tool(context, action, step);
  if (!outcome) outcome = error_response(outcome.error());
  if (auto* response = std::get_if<HttpResponse>(&*outcome)) {
    response->headers.emplace_back("cache-control", "no-store");
    if (response->status == 401)
      response->headers.emplace_back("www-authenticate", challenge(credential_of(step.request)));
  }
  return *std::move(outcome);
}

}  // namespace portico

#include "worker/app/console.hpp"

#include <utility>

#include "worker/access/admit.hpp"
#include "worker/app/gate.hpp"
#include "worker/identity/authenticate.hpp"
#include "worker/services/body.hpp"
#include "worker/services/upload.hpp"
#include "worker/tools/dispatch.hpp"

namespace portico {
namespace {

Result<Json> arguments_in_query(std::string_view query) {
  JsonWriter out;
  out.begin_object();
  for (const auto& [name, value] : TRY(parse_form(query))) out.untrusted_key(name).value(value);
  return Json::parse(out.end_object().take());
}

HttpResponse to_response(Download download) {
  return {200,
          {{"content-type", std::move(download.media_type)},
           {"content-disposition", concat("attachment; filename*=UTF-8''", percent_encode(download.file_name))},
           {"content-security-policy", "sandbox; default-src 'none'"},
           {"x-content-type-options", "nosniff"}},
          std::move(download.bytes)};
}

Result<StepOutcome> run_action(Call& call, const Tool& tool, JsonView arguments) {
  auto outcome = TRY(run_tool(call, Door::console, tool, arguments));
  if (auto* json = std::get_if<RawJson>(&outcome)) return json_response(200, std::move(json->text));
  if (auto* blocks = std::get_if<ContentBlocks>(&outcome)) return json_response(200, std::move(blocks->json.text));
  if (auto* download = std::get_if<Download>(&outcome)) return to_response(std::move(*download));
  if (auto* fetch = std::get_if<Fetch>(&outcome)) return suspend(tool, std::move(*fetch));
  return fail(Code::invalid, tool.about.name, " has to ask its user something, which takes an MCP client");
}

Result<StepOutcome> serve_tool(Context& context, std::string_view action, const Step& step) {
  const auto resumed = resume(context, step.resumption);
  const auto visit = TRY(authenticate_at_console(context, step.request));
  const auto admitted = admit_request(context, visit, !resumed && step.resumption.state.empty()).and_then([&] {
    return admit_call(context, visit, action);
  });
  if (!admitted) return std::unexpected(admitted.error().error);
  const Tool& tool = **admitted;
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

}  // namespace

StepOutcome serve_console(Context& context, std::string_view action, const Step& step) {
  if (step.request.method != "POST") {
    auto response = error_response({Code::invalid, "console actions take POST"}, 405);
    response.headers.emplace_back("allow", "POST");
    return response;
  }
  auto at_gate = serve_gate(context, action, step);
  auto outcome = at_gate ? *std::move(at_gate) : serve_tool(context, action, step);
  if (!outcome) outcome = error_response(outcome.error());
  if (auto* response = std::get_if<HttpResponse>(&*outcome)) {
    response->headers.emplace_back("cache-control", "no-store");
    if (response->status == 401)
      response->headers.emplace_back("www-authenticate", challenge(context, console_path, Knock::of(step.request)));
  }
  return *std::move(outcome);
}

}  // namespace portico

#include "worker/services/http_call.hpp"

#include <utility>

#include "worker/access/admit.hpp"
#include "worker/identity/authenticate.hpp"
#include "worker/services/body.hpp"
#include "worker/services/upload.hpp"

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

Result<StepOutcome> run(Call& call, Door door, const Tool& tool, JsonView arguments) {
  auto outcome = TRY(run_tool(call, door, tool, arguments));
  if (auto* json = std::get_if<RawJson>(&outcome)) return json_response(200, std::move(json->text));
  if (auto* blocks = std::get_if<ContentBlocks>(&outcome)) return json_response(200, std::move(blocks->json.text));
  if (auto* download = std::get_if<Download>(&outcome)) return to_response(std::move(*download));
  if (auto* fetch = std::get_if<Fetch>(&outcome)) return suspend(tool, std::move(*fetch));
  return fail(Code::invalid, tool.about.name, " has to ask its user something, which takes an MCP client");
}

}  // namespace

Result<StepOutcome> serve_http_call(Context& context, const Visit& visit, std::string_view name, const Step& step,
                                    const std::optional<ResumedCall>& resumed, const ArgumentSource& source) {
  const auto admitted = admit_request(context, visit, !resumed && step.resumption.state.empty()).and_then([&] {
    return admit_call(context, visit, name);
  });
  if (!admitted) return std::unexpected(admitted.error().error);
  const Tool& tool = **admitted;
  Call call{context, visit.caller, nullptr, resumed ? &resumed->resumption : nullptr};

  if (tool.about.most_upload_bytes == 0) {
    if (auto missing = TRY(await_body(step))) return *std::move(missing);
    const auto in_body = TRY(arguments_in_body(step.request.body));
    return run(call, visit.endpoint.door, tool, source ? TRY(source(tool, in_body)) : in_body);
  }
  const auto arguments = TRY(arguments_in_query(step.request.query));
  auto upload = TRY(receive_upload(context.store, step, tool.about.most_upload_bytes));
  if (auto* missing = std::get_if<ReadBody>(&upload)) return std::move(*missing);
  call.upload = std::get<std::unique_ptr<Spool>>(upload).get();
  return run(call, visit.endpoint.door, tool, arguments);
}

StepOutcome finish_http_call(const Context& context, std::string_view path, const HttpRequest& request,
                             Result<StepOutcome> outcome) {
  if (!outcome) outcome = error_response(outcome.error());
  if (auto* response = std::get_if<HttpResponse>(&*outcome)) {
    response->headers.emplace_back("cache-control", "no-store");
    if (response->status == 401)
      response->headers.emplace_back("www-authenticate", challenge(context, path, Knock::of(request)));
  }
  return *std::move(outcome);
}

}  // namespace portico

#include "worker/packs/booking/rest/rest.hpp"

#include <algorithm>
#include <utility>

#include "shared/text/utf8.hpp"
#include "worker/identity/authenticate.hpp"
#include "worker/identity/endpoints.hpp"
#include "worker/packs/booking/rest/openapi.hpp"
#include "worker/packs/booking/rest/routes.hpp"
#include "worker/services/http_call.hpp"

namespace portico::booking::rest {
namespace {

// The arguments in the path, as a query; empty if it is not this route's.
std::optional<std::string> match(const Route& route, std::string_view path) {
  const auto wanted = split(route.path, '/');
  const auto given = split(path, '/');
  if (wanted.size() != given.size()) return std::nullopt;
  std::string query;
  for (std::size_t i = 0; i < wanted.size(); ++i) {
    if (wanted[i].starts_with('{') && !given[i].contains('&')) {
      query += concat(wanted[i].substr(1, wanted[i].size() - 2), '=', given[i], '&');
    } else if (wanted[i] != given[i]) {
      return std::nullopt;
    }
  }
  return query;
}

Result<NamedValues> arguments_outside_body(const Tool& tool, const HttpRequest& request, std::string_view in_path) {
  auto arguments = TRY(parse_form(concat(in_path, request.query)));
  if (find_value(arguments, token_argument)) {
    return fail(Code::invalid, token_argument, ": must be in the header Manage-Token, and not in the URL");
  }
  const std::pair<std::string_view, std::string_view> headers[]{{"manage-token", token_argument},
                                                                {"idempotency-key", tool.about.retry_key}};
  for (const auto& [header, name] : headers) {
    const auto value = request.header(header).transform(trim);
    if (!value || name.empty()) continue;
    if (find_invalid_utf8(*value)) return fail(Code::invalid, header, ": must be UTF-8");
    arguments.emplace_back(name, *value);
  }
  return arguments;
}

Result<Json> merge(const NamedValues& outside, JsonView in_body) {
  if (in_body.exists() && !in_body.is_object()) return fail(Code::invalid, "the body must be a JSON object");
  JsonWriter out;
  out.begin_object();
  for (const auto& [name, value] : in_body.members()) out.untrusted_key(name).raw(value.dump());
  for (const auto& [name, value] : outside) {
    const JsonView rival = in_body[name];
    if (find_value(outside, name) != value || (rival.is_given() && rival.text() != value && rival.dump() != value)) {
      return fail(Code::invalid, quote(name), ": is given twice, with different values");
    }
    out.untrusted_key(name).value(value);
  }
  return Json::parse(out.end_object().take());
}

Result<StepOutcome> call(Context& context, const Route& route, std::string_view in_path, const Step& step) {
  const auto resumed = resume(context, step.resumption);
  const auto visit = TRY(authenticate_at_mcp(context, path_of(Door::booking), Knock::of(step.request)));
  const auto arguments = [&](const Tool& tool, JsonView in_body) -> Result<Json> {
    return merge(TRY(arguments_outside_body(tool, step.request, in_path)), in_body);
  };
  auto outcome = TRY(serve_http_call(context, visit, route.tool, step, resumed, arguments));
  if (auto* response = std::get_if<HttpResponse>(&outcome)) response->status = route.status;
  return outcome;
}

Result<StepOutcome> route_request(Context& context, std::string_view path, const Step& step) {
  const auto& method = step.request.method;
  const auto rest = path.substr(tools_path.size());
  std::vector<std::string_view> allowed;
  if (rest == "openapi.json") {
    if (method == "GET") return json_response(200, openapi_document(context));
    allowed = {"GET"};
  } else if (path.starts_with(tools_path)) {
    if (method == "POST") return call(context, {.tool = rest}, "", step);
    allowed = {"POST"};
  } else {
    for (const Route& route : routes) {
      const auto in_path = match(route, rest);
      if (in_path && route.method == method) return call(context, route, *in_path, step);
      if (in_path) allowed.push_back(route.method);
    }
  }
  if (allowed.empty()) return fail(Code::not_found, "no such route; see ", resources_path, "openapi.json");
  auto response = error_response({Code::invalid, "this path takes " + join(allowed, " or ")}, 405);
  response.headers.emplace_back("allow", join(allowed, ", "));
  return response;
}

}  // namespace

std::optional<StepOutcome> serve(Context& context, std::string_view path, const Step& step) {
  if (!path.starts_with(tools_path) && !path.starts_with(resources_path)) return std::nullopt;
  return finish_http_call(context, path_of(Door::booking), step.request, route_request(context, path, step));
}

}  // namespace portico::booking::rest

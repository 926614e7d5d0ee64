#include "worker/mcp/http.hpp"

#include <algorithm>
#include <utility>

#include "shared/store/single.hpp"
#include "shared/text/utf8.hpp"
#include "worker/audit/log.hpp"
#include "worker/identity/authenticate.hpp"
#include "worker/identity/endpoints.hpp"
#include "worker/services/body.hpp"

namespace portico::mcp {
namespace {

HttpResponse to_response(Reply reply) {
  if (reply.body.empty()) return {reply.status};
  auto response = json_response(reply.status, std::move(reply.body));
  response.headers.append_range(std::move(reply.headers));
  return response;
}

HttpResponse refuse(const Fault& fault) { return to_response(error_reply({}, fault)); }

HttpResponse preflight() {
  return {204,
          {{"access-control-allow-methods", "GET, POST, DELETE"},
           {"access-control-allow-headers",
            "Authorization, Content-Type, X-API-KEY, X-Organization, Last-Event-ID, Mcp-Protocol-Version, Mcp-Method, "
            "Mcp-Name, Mcp-Session-Id"},
           {"access-control-max-age", "7200"}}};
}

bool is_allowed(const Context& context, std::string_view path, const std::string& origin) {
  return std::ranges::contains(context.deployment.allowed_origins, origin) ||
         (without_lean(path) == visitor_path &&
          std::ranges::contains(load_single<DoorSettings>(context.store)->widget_origins, origin));
}

HttpResponse refuse_origin(Context& context, std::string_view path, const HttpRequest& request) {
  auto message =
      concat("the origin ", quote(request.header("origin").value_or("")), " is not in ",
             without_lean(path) == visitor_path ? "the door settings' widgetOrigins" : "PORTICO_ALLOWED_ORIGINS");
  const Actor stranger{.address = request.client_address};
  return refuse({403, rpc::forbidden, context.audit.refuse({door_at(path), "origin", std::move(message), stranger})});
}

StepOutcome serve_allowed_origin(Context& context, std::string_view path, const Step& step) {
  const HttpRequest& request = step.request;
  if (request.method == "OPTIONS") return preflight();
  const auto resumed = resume(context, step.resumption);

  const auto knock = Knock::of(request);
  const auto visit = authenticate_at_mcp(context, path, knock);
  if (!visit) {
    auto fault = to_fault(visit.error());
    fault.headers = {{"www-authenticate", challenge(context, path, knock)}};
    return refuse(fault);
  }
  return serve_visit(context, *visit, step, resumed);
}

}  // namespace

StepOutcome serve_visit(Context& context, const Visit& visit, const Step& step,
                        const std::optional<ResumedCall>& resumed) {
  const HttpRequest& request = step.request;
  if (request.method != "POST") {
    return refuse({405, rpc::invalid_request, "use POST; there are no streams or sessions", {}, {{"allow", "POST"}}});
  }
  if (media_type(request.header("content-type").value_or("application/json")) != "application/json") {
    return refuse({415, rpc::invalid_request, "Content-Type: must be application/json"});
  }
  auto missing_body = await_body(step);
  if (!missing_body) return refuse(to_fault(missing_body.error()));
  if (*missing_body) return **std::move(missing_body);

  const Transport transport{&request, request.header("mcp-protocol-version").transform(trim)};
  auto outcome = serve({context, visit, transport}, request.body, resumed);
  if (auto* reply = std::get_if<Reply>(&outcome)) return to_response(std::move(*reply));
  return std::get<Fetch>(std::move(outcome));
}

StepOutcome serve_http(Context& context, std::string_view path, const Step& step) {
  const auto origin = step.request.header("origin");
  const bool is_refused = origin && !is_allowed(context, path, lower_case(*origin));
  if (is_refused && without_lean(path) != visitor_path) return refuse_origin(context, path, step.request);
  // A page may read its refusal at the visitors' endpoint, so that the widget can say what is wrong.
  auto outcome = is_refused && step.request.method != "OPTIONS" ? refuse_origin(context, path, step.request)
                                                                : serve_allowed_origin(context, path, step);
  if (auto* response = std::get_if<HttpResponse>(&outcome); response && origin) {
    response->headers.emplace_back("access-control-allow-origin", *origin);
    response->headers.emplace_back("access-control-expose-headers", "WWW-Authenticate, Retry-After");
    response->headers.emplace_back("vary", "Origin");
  }
  return outcome;
}

}  // namespace portico::mcp

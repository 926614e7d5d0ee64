#include "worker/oauth/server.hpp"

#include <utility>

#include "shared/store/single.hpp"
#include "worker/identity/tenant.hpp"
#include "worker/oauth/clients.hpp"
#include "worker/oauth/flows.hpp"
#include "worker/services/body.hpp"

namespace portico::oauth {
namespace {

constexpr std::string_view well_known = "/.well-known/";
constexpr std::size_t most_request_bytes = std::size_t{16} * 1024;

Verdict<StepOutcome> serve_token(Exchange& exchange) {
  const auto type = TRY(exchange.required("grant_type"));
  if (type == "authorization_code") return json_response(200, TRY(exchange_code(exchange)).text);
  if (type == "refresh_token") return json_response(200, TRY(exchange_refresh_token(exchange)).text);
  if (type == device_grant) return json_response(200, TRY(exchange_device_code(exchange)).text);
  return refuse("unsupported_grant_type", "grant_type must be authorization_code, refresh_token or ", device_grant);
}

// A path that apps post to.
struct Route {
  std::string_view path;
  Verdict<StepOutcome> (*serve)(Exchange& exchange);
  bool takes_form = true;
};

constexpr Route routes[]{{"/token", &serve_token},
                         {"/revoke", &serve_revocation},
                         {"/device_authorization", &serve_device_authorization},
                         {"/register", &serve_registration, false}};

Verdict<StepOutcome> read_and_serve(Exchange& exchange, const Route& route) {
  const HttpRequest& request = exchange.step.request;
  if (!check_body_size(request, request.body.size(), most_request_bytes)) {
    return refuse("invalid_request", "the body is too large: at most ", most_request_bytes, " bytes are accepted here");
  }
  if (exchange.step.more_body) return ReadBody{most_request_bytes + 1};
  if (route.takes_form) {
    auto form = parse_form(request.body);
    if (!form || request.body.starts_with('{')) {
      return refuse("invalid_request", "the body must be application/x-www-form-urlencoded, in UTF-8");
    }
    exchange.take_parameters(*std::move(form));
    TRY(exchange.check_none_repeated());
  }
  return route.serve(exchange);
}

HttpResponse refusal_response(const Exchange& exchange, Refusal refusal) {
  const bool is_waiting = refusal.error == "authorization_pending" || refusal.error == "slow_down";
  if (!is_waiting) refusal = exchange.logged(std::move(refusal));
  JsonWriter out;
  out.begin_object().member("error", refusal.error).member("error_description", refusal.description);
  auto response = json_response(refusal.status(), out.end_object().take());
  if (response.status == 401) response.headers.emplace_back("www-authenticate", R"(Basic realm="portico")");
  if (response.status == 429) response.headers.emplace_back("retry-after", "60");
  return response;
}

StepOutcome serve_route(Context& context, const Route& route, const Step& step) {
  Exchange exchange(context, step);
  auto outcome = read_and_serve(exchange, route);
  if (!outcome) return refusal_response(exchange, std::move(outcome).error());
  context.store.commit();
  return *std::move(outcome);
}

// `route` is null for discovery.
StepOutcome serve_app(Context& context, const Route* route, std::string_view path, const Step& step) {
  const std::string& method = step.request.method;
  const std::string allowed = route ? "POST, OPTIONS" : "GET, HEAD, OPTIONS";
  if (method == "OPTIONS") {
    // The wildcard does not cover Authorization.
    return HttpResponse{204,
                        {{"access-control-allow-methods", allowed},
                         {"access-control-allow-headers", "authorization, content-type, mcp-protocol-version, *"},
                         {"access-control-max-age", "86400"}}};
  }
  if (!find_single<Tenant>(context.store))
    return error_response({Code::not_found, "nothing is served under this host name"});
  if (route && method == "POST") return serve_route(context, *route, step);
  if (!route && (method == "GET" || method == "HEAD")) return serve_discovery(context, path.substr(well_known.size()));
  auto response = json_response(405, concat(R"({"error":"invalid_request","error_description":"use )", allowed, "\"}"));
  response.headers.emplace_back("allow", allowed);
  return response;
}

}  // namespace

std::optional<StepOutcome> serve(Context& context, std::string_view path, const Step& step) {
  if (path == "/authorize") return pages::serve(context, step, &serve_authorize);
  if (path == device_page) return pages::serve(context, step, &serve_device_page);

  const Route* route = std::ranges::find(routes, path, &Route::path);
  if (route == std::end(routes)) route = nullptr;
  if (!route && !path.starts_with(well_known)) return std::nullopt;
  auto outcome = serve_app(context, route, path, step);
  if (auto* response = std::get_if<HttpResponse>(&outcome)) {
    // None of these paths reads a cookie, so any web page may call them.
    response->headers.emplace_back("access-control-allow-origin", "*");
    response->headers.emplace_back("cache-control", "no-store");
    response->headers.emplace_back("pragma", "no-cache");
  }
  return outcome;
}

}  // namespace portico::oauth

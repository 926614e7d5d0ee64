// Dynamic client registration (RFC 7591). It only introduces an app: access takes a user's consent.
#include "worker/oauth/clients.hpp"
#include "worker/oauth/flows.hpp"
#include "worker/oauth/policy.hpp"

namespace portico::oauth {
namespace {

// For a method that is not implemented, the answer names `none` instead, as the RFC allows.
std::string_view accepted_method(JsonView metadata) {
  const auto method = metadata["token_endpoint_auth_method"].text().value_or("");
  if (method.empty()) return "client_secret_basic";
  return method == "client_secret_basic" || method == "client_secret_post" ? method : "none";
}

// Strict clients fail on null and on empty texts, so what has no value is left out.
std::string describe(const Client& client, std::string_view method, std::string_view secret) {
  JsonWriter out;
  out.begin_object().member("client_id", client.client_id);
  out.member("client_id_issued_at",
             std::chrono::floor<std::chrono::seconds>(client.created_at.time_since_epoch()).count());
  if (!secret.empty()) out.member("client_secret", secret).member("client_secret_expires_at", 0);
  out.member("client_name", client.name).array_member("redirect_uris", client.redirect_uris);
  const bool has_code_flow = !client.redirect_uris.empty();
  out.key("grant_types").begin_array();
  if (has_code_flow) out.value("authorization_code");
  out.value("refresh_token");
  if (client.device_flow) out.value(device_grant);
  out.end_array().key("response_types").raw(has_code_flow ? R"(["code"])" : "[]");
  return out.member("token_endpoint_auth_method", method).end_object().take();
}

}  // namespace

Verdict<StepOutcome> serve_registration(Exchange& exchange) {
  TRY(check_registration_is_open(exchange));
  const auto metadata = Json::parse(exchange.step.request.body).value_or(Json());
  auto client = TRY(read_metadata(metadata));
  if (client.name.empty()) client.name = "Unnamed app";
  TRY(throttle_stranger(exchange));
  const auto method = accepted_method(metadata);
  const auto secret = issue_credentials(exchange.store.host(), client, method != "none");
  TRY(add_unclaimed(exchange.store, client));
  return json_response(201, describe(client, method, secret));
}

}  // namespace portico::oauth

// The authorization code grant, always with PKCE.
#include <algorithm>
#include <utility>

#include "shared/crypto.hpp"
#include "shared/store/table.hpp"
#include "shared/text/ascii.hpp"
#include "worker/oauth/clients.hpp"
#include "worker/oauth/consent_page.hpp"
#include "worker/oauth/document.hpp"
#include "worker/oauth/flows.hpp"
#include "worker/oauth/grant.hpp"
#include "worker/oauth/policy.hpp"
#include "worker/oauth/uri.hpp"

namespace portico::oauth {
namespace {

using pages::Page;

// Long enough to paste the code into a terminal by hand.
constexpr std::chrono::minutes code_lifetime{5};

Verdict<std::string> redirect_of(const Exchange& exchange, const Client& client) {
  TRY(exchange.check_not_repeated("redirect_uri"));
  const auto requested = exchange["redirect_uri"];
  if (requested.empty() && client.redirect_uris.size() == 1) return client.redirect_uris.front();
  const auto matches = [&](const std::string& registered) { return redirect_matches(registered, requested); };
  if (std::ranges::any_of(client.redirect_uris, matches)) return std::string(requested);
  return refuse("invalid_request", "redirect_uri is missing, or is not one that the app has registered");
}

Verdict<> check_parameters(const Exchange& exchange) {
  TRY(exchange.check_none_repeated());
  if (TRY(exchange.required("response_type")) != "code") {
    return refuse("unsupported_response_type", "response_type must be code");
  }
  const auto digest = from_base64url(exchange["code_challenge"]);
  if (exchange["code_challenge_method"] != "S256" || !digest || digest->size() != 32) {
    return refuse("invalid_request",
                  "PKCE is required: code_challenge_method S256, and a code_challenge in base64url without padding");
  }
  return {};
}

std::string way_back(const Exchange& exchange, const Petition& petition, NamedValues answer) {
  if (!exchange["state"].empty()) answer.emplace_back("state", exchange["state"]);
  answer.emplace_back("iss", exchange.deployment.base_url);
  return pages::with_query(petition.redirect_uri, answer);
}

// Anyone can register any address. Sending strangers there unasked would lend this host's name to phishing links
// (RFC 9700 section 4.11.2), so they get a page with a link instead.
HttpResponse report_to_app(const Page& page, const Exchange& exchange, const Petition& petition, Refusal refusal) {
  refusal = exchange.logged(std::move(refusal));
  auto address =
      way_back(exchange, petition, {{"error", std::string(refusal.error)}, {"error_description", refusal.description}});
  const bool trusted = !petition.client.expires_at ||
                       Uri::parse(address.substr(0, address.find('?'))).value_or(Uri{}).is_loopback() ||
                       page.intends("deny");
  return trusted ? pages::see_other(std::move(address)) : show_refusal(page, refusal, address);
}

Verdict<StepOutcome> answer_with_code(Exchange& exchange, const Petition& petition, Grant grant) {
  auto code = random_secret(exchange.store.host());
  grant.code_hash = hash_secret(code);
  grant.code_challenge = exchange["code_challenge"];
  grant.expires_at = exchange.store.now() + code_lifetime;
  TRY(Table<Grant>(exchange.store).save(grant));
  exchange.store.commit();
  return pages::see_other(way_back(exchange, petition, {{"code", std::move(code)}}));
}

// What it refuses is shown to the user, and never sent to the app.
Verdict<StepOutcome> authorize(const Page& page, Exchange& exchange) {
  TRY(exchange.check_not_repeated("client_id"));
  // A POST answers what a GET has shown, so it must not meet a newer document.
  if (exchange.step.request.method != "POST") {
    if (auto fetch = TRY(update_document(exchange))) return *std::move(fetch);
  }
  Petition petition{.client = TRY(known_client(exchange, exchange["client_id"])),
                    .scope = std::string(exchange["scope"])};
  petition.redirect_uri = TRY(redirect_of(exchange, petition.client));

  auto requested = requested_endpoint(exchange);
  if (!requested) return report_to_app(page, exchange, petition, std::move(requested).error());
  petition.endpoints = TRY(admitting_endpoints(exchange, petition, *requested));
  if (auto sound = check_parameters(exchange); !sound) {
    return report_to_app(page, exchange, petition, std::move(sound).error());
  }

  auto user = pages::require_user(page, introduce(page, petition.client));
  if (!user) return std::move(user).error();
  auto answer = TRY(ask_for_consent(page, exchange, *user, petition));
  if (auto* question = std::get_if<HttpResponse>(&answer)) return std::move(*question);
  if (auto* grant = std::get_if<Grant>(&answer)) return answer_with_code(exchange, petition, std::move(*grant));
  return report_to_app(page, exchange, petition, {"access_denied", "the user declined"});
}

bool proves(std::string_view verifier, const Grant& grant) {
  const auto is_unreserved = [](char c) { return is_alphanumeric(c) || "-._~"sv.contains(c); };
  return verifier.size() >= 43 && verifier.size() <= 128 && std::ranges::all_of(verifier, is_unreserved) &&
         equal_secrets(to_base64url(sha256(verifier)), grant.code_challenge);
}

}  // namespace

StepOutcome serve_authorize(const Page& page) {
  Exchange exchange(page.context, page.step, page.query);
  auto outcome = authorize(page, exchange);
  return outcome ? *std::move(outcome) : show_refusal(page, exchange.logged(std::move(outcome).error()));
}

Verdict<RawJson> exchange_code(Exchange& exchange) {
  const auto client = TRY(authenticate_client(exchange));
  const auto grant = Table<Grant>(exchange.store).find("codeHash", hash_secret(TRY(exchange.required("code"))));
  if (!grant || grant->app_id != client.id) return refuse("invalid_grant", "the code is unknown, or is another app's");
  attribute(exchange, *grant);
  if (!proves(TRY(exchange.required("code_verifier")), *grant)) {
    return refuse("invalid_grant", "code_verifier must have 43 to 128 characters, and match the code_challenge");
  }
  // OAuth 2.1 lets an app leave it out, since PKCE does its job.
  if (const auto sent = exchange["redirect_uri"];
      !sent.empty() && Uri::parse(sent) != Uri::parse(grant->redirect_uri)) {
    return refuse("invalid_grant", "redirect_uri differs from the one that the code was sent to");
  }
  // Only now, or whoever saw the code in a browser's history could end the connection.
  if (grant->is_redeemed()) {
    revoke(exchange, *grant);
    return refuse("invalid_grant", "the code was used before, so its tokens are now revoked; sign in again");
  }
  return redeem(exchange, *grant);
}

}  // namespace portico::oauth

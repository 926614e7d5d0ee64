// The device authorization grant (RFC 8628), for machines without a browser.
#include <algorithm>
#include <utility>

#include "shared/crypto.hpp"
#include "shared/store/table.hpp"
#include "shared/text/ascii.hpp"
#include "worker/identity/endpoints.hpp"
#include "worker/identity/throttle.hpp"
#include "worker/oauth/clients.hpp"
#include "worker/oauth/consent_page.hpp"
#include "worker/oauth/document.hpp"
#include "worker/oauth/flows.hpp"
#include "worker/oauth/grant.hpp"
#include "worker/oauth/policy.hpp"
#include "worker/oauth/sweep.hpp"

namespace portico::oauth {
namespace {

using pages::Html;
using pages::Page;
using pages::Tone;

constexpr std::chrono::seconds lifetime{600};
constexpr std::chrono::seconds poll_interval{5};
constexpr std::size_t longest_scope = 1000;

// Without vowels, so that no word comes up.
std::string random_user_code(Host& host) {
  constexpr std::string_view alphabet = "BCDFGHJKLMNPQRSTVWXZ";
  std::string code;
  while (code.size() < 8) {
    const auto draw = static_cast<unsigned char>(random_bytes(host, 1).front()) % 32U;
    if (draw < alphabet.size()) code += alphabet[draw];
  }
  return code;
}

// `WDJB-MJHT`, however it was typed.
std::string tidy_user_code(std::string_view typed) {
  auto code = upper_case(typed);
  std::erase_if(code, [](char c) { return !is_alphanumeric(c); });
  return code.insert(code.size() / 2, "-");
}

// A plain hash of so short a code could be reversed by trying them all.
std::string hash_user_code(const Context& context, std::string_view code) {
  return hash_secret(concat(code, ' ', context.deployment.secret));
}

HttpResponse show_code_form(const Page& page, const Html& problem = {}, int status = 200) {
  const auto body = pages::html(
      R"({}{}<form action="{}"><label class="field">Code<input class="code" name="user_code" value="{}" )"
      R"(placeholder="XXXX-XXXX" autocomplete="off" autocapitalize="characters" spellcheck="false" required autofocus>)"
      R"(</label><button type="submit">{}</button></form>)",
      page.paragraph(
          {"Enter the code that your device shows. Never enter one that someone has sent you.",
           "Geben Sie den Code ein, den Ihr Gerät anzeigt – niemals einen, den Ihnen jemand geschickt hat."}),
      problem, device_page, page.parameter("user_code"), page.say({"Continue", "Weiter"}));
  return page.show({"Connect a device", "Gerät verbinden"}, body, status);
}

HttpResponse show_outcome(const Page& page, bool allowed) {
  const auto body = page.paragraph({"You can close this page and return to your device.",
                                    "Sie können diese Seite schließen und zu Ihrem Gerät zurückkehren."});
  if (allowed) return page.show({"Device connected", "Gerät verbunden"}, body);
  return page.show({"Access denied", "Zugriff abgelehnt"}, body);
}

HttpResponse refuse_user_code(const Page& page, const Exchange& exchange, const Throttle& guesses) {
  guesses.count(exchange.store);
  exchange.store.commit();
  auto problem = page.notice(
      Tone::bad, {"This code is wrong or has expired. Check it, or start again on your device.",
                  "Dieser Code ist falsch oder abgelaufen. Prüfen Sie ihn oder beginnen Sie am Gerät neu."});
  problem += page.details(exchange.logged({"invalid_user_code", "no device waits with this code"}).description);
  return show_code_form(page, problem, 400);
}

Verdict<HttpResponse> verify(const Page& page, Exchange& exchange, const pages::SignedIn& user) {
  Store& store = exchange.store;
  const Throttle guesses{concat("oauth user code ", user.user_id), 10, std::chrono::minutes(15)};
  if (guesses.is_spent(store)) return refuse("temporarily_unavailable", "too many wrong codes; wait 15 minutes");
  const auto code = tidy_user_code(page.parameter("user_code"));
  const auto found = Table<DeviceRequest>(store).find("userCodeHash", hash_user_code(exchange, code));
  const auto client = found && found->expires_at > store.now() ? Table<Client>(store).get(found->app_id) : std::nullopt;
  if (!client) return refuse_user_code(page, exchange, guesses);

  const auto requested = endpoint_by_identity(exchange, found->endpoint);
  if (!requested && !found->endpoint.empty()) return refuse("invalid_target", "the endpoint has been deleted");
  Petition petition{.client = *client, .scope = found->scope, .user_code = code};
  petition.endpoints = TRY(admitting_endpoints(exchange, petition, requested));
  auto answer = TRY(ask_for_consent(page, exchange, user, petition));
  if (auto* question = std::get_if<HttpResponse>(&answer)) return std::move(*question);

  DeviceRequest request = *found;
  request.user_code_hash.clear();
  if (auto* grant = std::get_if<Grant>(&answer)) {
    grant->expires_at = request.expires_at;
    request.grant_id = TRY(Table<Grant>(store).add(*grant)).id;
  } else {
    std::ignore = exchange.logged({"access_denied", "the user declined"});
  }
  TRY(Table<DeviceRequest>(store).save(request));
  store.commit();
  return pages::see_other(concat(device_page, "?outcome=", request.grant_id == 0 ? "denied" : "allowed"));
}

Verdict<RawJson> keep_waiting(Store& store, DeviceRequest request) {
  // A second's leeway, since requests that leave on time do not arrive on time.
  if (store.now() < request.polled_at + poll_interval - std::chrono::seconds(1)) {
    return refuse("slow_down", "ask at most every ", poll_interval.count(), " seconds");
  }
  request.polled_at = store.now();
  TRY(Table<DeviceRequest>(store).save(request));
  store.commit();
  return refuse("authorization_pending", "the user has not answered yet");
}

}  // namespace

Verdict<StepOutcome> serve_device_authorization(Exchange& exchange) {
  Store& store = exchange.store;
  if (auto fetch = TRY(update_document(exchange))) return *std::move(fetch);
  const auto client = TRY(authenticate_client(exchange));
  // Or anyone could show users a consent page in the name of a well-known web app.
  if (!client.device_flow) return refuse("unauthorized_client", "the app's grant_types do not include ", device_grant);
  if (exchange["scope"].size() > longest_scope)
    return refuse("invalid_scope", "at most ", longest_scope, " characters");
  const auto requested = TRY(requested_endpoint(exchange));
  TRY(admitting_endpoints(exchange, {.client = client}, requested));
  TRY(throttle_stranger(exchange));

  const auto device_code = random_secret(store.host());
  const auto user_code = tidy_user_code(random_user_code(store.host()));
  const Table<DeviceRequest> requests(store);
  const auto request = TRY(requests.add({{{}, hash_secret(device_code), store.now() + lifetime},
                                         hash_user_code(exchange, user_code),
                                         client.id,
                                         requested ? requested->identity : "",
                                         std::string(exchange["scope"])}));
  requests.erase(request.id - most_unclaimed);
  schedule_sweep(store);

  const auto address = concat(exchange.deployment.base_url, device_page);
  JsonWriter out;
  out.begin_object().member("device_code", device_code).member("user_code", user_code);
  out.member("verification_uri", address)
      .member("verification_uri_complete", concat(address, "?user_code=", user_code));
  out.member("expires_in", lifetime.count()).member("interval", poll_interval.count());
  return json_response(200, out.end_object().take());
}

StepOutcome serve_device_page(const Page& page) {
  auto user = pages::require_user(
      page, page.paragraph({"Sign in to connect your device.", "Melden Sie sich an, um Ihr Gerät zu verbinden."}));
  if (!user) return std::move(user).error();
  if (const auto outcome = page.parameter("outcome"); !outcome.empty()) return show_outcome(page, outcome == "allowed");
  if (page.parameter("user_code").empty()) return show_code_form(page);
  Exchange exchange(page.context, page.step);
  exchange.actor = user->actor;
  auto response = verify(page, exchange, *user);
  return response ? *std::move(response) : show_refusal(page, exchange.logged(std::move(response).error()));
}

Verdict<RawJson> exchange_device_code(Exchange& exchange) {
  Store& store = exchange.store;
  const auto client = TRY(authenticate_client(exchange));
  const auto request = Table<DeviceRequest>(store).find("hash", hash_secret(TRY(exchange.required("device_code"))));
  if (!request || request->app_id != client.id) {
    return refuse("invalid_grant", "the device code is unknown, used or another app's");
  }
  if (request->expires_at <= store.now()) return refuse("expired_token", "the device code has expired; start again");
  if (!request->user_code_hash.empty()) return keep_waiting(store, *request);
  const auto grant = Table<Grant>(store).get(request->grant_id);
  if (!grant) return refuse("access_denied", "the user declined");
  attribute(exchange, *grant);
  Table<DeviceRequest>(store).erase(request->id);
  return redeem(exchange, *grant);
}

}  // namespace portico::oauth

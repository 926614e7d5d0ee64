#include "worker/packs/projects/google/client.hpp"

#include <algorithm>
#include <utility>

#include "shared/crypto.hpp"
#include "shared/store/single.hpp"
#include "worker/pages/page.hpp"
#include "worker/services/outside.hpp"
#include "worker/services/secrets.hpp"

namespace portico::projects {
namespace {

OutboundRequest form_request(std::string url, const NamedValues& fields) {
  return {.method = "POST",
          .url = std::move(url),
          .headers = {{"content-type", "application/x-www-form-urlencoded"}, {"accept", "application/json"}},
          .body = pages::with_query("", fields).substr(1),
          .most_response_bytes = 64'000};
}

}  // namespace

Result<std::shared_ptr<const GoogleClient>> GoogleClient::load(Store& store) {
  if (auto client = find_single<GoogleClient>(store)) return client;
  return fail(Code::not_available, "not_configured: Google is not set up; an administrator does that in the console");
}

std::string GoogleClient::identity() const {
  return hash_secret(concat(client_id, ' ', accounts_url, ' ', oauth_url, ' ', calendar_url, ' ', analytics_url));
}

Result<OutboundRequest> GoogleClient::token_request(const Context& context, NamedValues grant) const {
  grant.emplace_back("client_id", client_id);
  grant.emplace_back("client_secret", TRY(open_secret(context, identity(), sealed_secret)));
  return form_request(oauth_url + "/token", grant);
}

OutboundRequest GoogleClient::revocation(std::string_view token) const {
  return form_request(oauth_url + "/revoke", {{"token", std::string(token)}});
}

std::string google_redirect_uri(const Context& context) {
  return concat(context.deployment.base_url, google_callback_path);
}

Result<GoogleTokens> read_tokens(const OutboundReply& reply, Instant now) {
  const auto answer = Json::parse(reply.response.body).value_or(Json());
  const int status = reply.response.status;
  if (status == 400 && answer["error"].text() == "invalid_grant") {
    return fail(Code::conflict, "Google no longer honours this consent");
  }
  if (status == 400 || status == 401) {
    return fail(Code::invalid, "Google refused the OAuth client; an administrator must check its id and secret");
  }
  if (status == 429) return too_many_requests(reply, "Google", now);
  TRY(check_reply(reply, "Google", "the OAuth client"));
  auto token = read_api_key(answer["access_token"].text().value_or(""), "");
  if (!token) return fail(Code::not_available, "Google's answer holds no access token");
  const std::chrono::seconds lifetime(std::clamp<std::int64_t>(answer["expires_in"].integer().value_or(0), 0, 86'400));
  return GoogleTokens{*std::move(token), now + lifetime, std::string(answer["refresh_token"].text().value_or("")),
                      std::string(answer["scope"].text().value_or(""))};
}

}  // namespace portico::projects

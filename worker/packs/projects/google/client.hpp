#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "shared/schema/field.hpp"
#include "shared/step.hpp"
#include "worker/services/context.hpp"

namespace portico::projects {

inline constexpr std::string_view google_callback_path = "/google/callback";

// The tenant's OAuth client, which all of its organisations share.
struct GoogleClient {
  std::string client_id;
  std::string accounts_url = "https://accounts.google.com";
  std::string oauth_url = "https://oauth2.googleapis.com";
  std::string calendar_url = "https://www.googleapis.com/calendar/v3";
  std::string analytics_url = "https://analyticsdata.googleapis.com/v1beta";
  std::string sealed_secret;

  static constexpr std::string_view key = "google/client";
  static constexpr Field fields[]{
      field<&GoogleClient::client_id>("clientId", "Of a client of the type Web application, from Google Cloud.",
                                      {.required = true, .max = 200}),
      field<&GoogleClient::accounts_url>("accountsUrl", "Where members consent. Change it only for tests."),
      field<&GoogleClient::oauth_url>("oauthUrl", "Where tokens come from. Change it only for tests."),
      field<&GoogleClient::calendar_url>("calendarUrl", "The Calendar API. Change it only for tests."),
      field<&GoogleClient::analytics_url>("analyticsUrl", "The Analytics Data API. Change it only for tests."),
      secret<&GoogleClient::sealed_secret>("sealedSecret")};

  // Fails with `not_configured`.
  [[nodiscard]] static Result<std::shared_ptr<const GoogleClient>> load(Store& store);

  // Stands for the id and the addresses. Secrets are sealed for it, so a change cannot send them somewhere else.
  [[nodiscard]] std::string identity() const;

  // `grant` is the form without the client's credentials.
  [[nodiscard]] Result<OutboundRequest> token_request(const Context& context, NamedValues grant) const;
  [[nodiscard]] OutboundRequest revocation(std::string_view token) const;
};

[[nodiscard]] std::string google_redirect_uri(const Context& context);

struct GoogleTokens {
  std::string access_token;
  Instant expires_at;
  // Both may be empty.
  std::string refresh_token;
  std::string scopes;
};

// Fails with `conflict` if Google no longer honours the grant, and with `invalid` if it refuses the client.
[[nodiscard]] Result<GoogleTokens> read_tokens(const OutboundReply& reply, Instant now);

}  // namespace portico::projects

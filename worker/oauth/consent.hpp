#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "worker/access/endpoint.hpp"
#include "worker/oauth/exchange.hpp"
#include "worker/oauth/records.hpp"
#include "worker/pages/sign_in.hpp"

// Asking the user. Nothing is stored while they decide: the POST checks the whole request again.
namespace portico::oauth {

// What an app asks for.
struct Petition {
  Client client;
  std::string scope;
  // Exactly one of these two is set.
  std::string redirect_uri;
  std::string user_code;
  // The user chooses if there are several.
  std::vector<Endpoint> endpoints;
};

// The requested endpoint, or without one all that admit the app. Refuses if that leaves none.
[[nodiscard]] Verdict<std::vector<Endpoint>> admitting_endpoints(Exchange& exchange, const Petition& petition,
                                                                 const std::optional<Endpoint>& requested);

struct Declined {};

// A page that asks; or the answer. The caller saves a Grant and commits.
using Consent = std::variant<HttpResponse, Declined, Grant>;

[[nodiscard]] Verdict<Consent> ask_for_consent(const pages::Page& page, Exchange& exchange, const pages::SignedIn& user,
                                               const Petition& petition);

}  // namespace portico::oauth

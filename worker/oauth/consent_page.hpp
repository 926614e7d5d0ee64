#pragma once

#include <string_view>
#include <vector>

#include "worker/oauth/consent.hpp"
#include "worker/tools/pack.hpp"

// How the user is asked, and what they are told.
namespace portico::oauth {

// What consent to one endpoint would give.
struct Prospect {
  const Endpoint& endpoint;
  std::vector<std::string> scopes;
  std::vector<const Tool*> tools;
  // To choose from: one organisation, and any of the accounts.
  std::vector<Grantable> organizations;
  std::vector<Grantable> accounts;
};

// For the sign-in page.
[[nodiscard]] pages::Html introduce(const pages::Page& page, const Client& client);

[[nodiscard]] HttpResponse show_endpoints(const pages::Page& page, const Petition& petition);

// After a POST, it is shown because a choice is missing.
[[nodiscard]] HttpResponse show_consent(const pages::Page& page, const pages::SignedIn& user, const Petition& petition,
                                        const Prospect& prospect);

// `way_back` is an address that tells the app.
[[nodiscard]] HttpResponse show_refusal(const pages::Page& page, const Refusal& refusal,
                                        std::string_view way_back = "");

}  // namespace portico::oauth

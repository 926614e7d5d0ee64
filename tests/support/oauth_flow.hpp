#pragma once

#include <string>
#include <string_view>

#include "tests/support/people.hpp"

namespace portico::testing {

// Opens a page, or with a form posts to it. `target` is a path with its query.
HttpResponse open_page(Browser& browser, std::string_view target, const NamedValues& form = {});

// A parameter of the address that a response redirects to.
[[nodiscard]] std::string redirected(const HttpResponse& response, std::string_view name);

// An OAuth app. Each `changes` replaces parameters of the usual request, or with an empty value leaves them out.
// An answer's `error` is the OAuth error code.
struct OAuthApp {
  static constexpr std::string_view verifier = "a-code-verifier-of-at-least-43-characters-in-all";

  TestServer* server;
  std::string path = "/i/banking/mcp";
  std::string redirect_uri = "https://app.example/callback";
  std::string id;
  std::string secret;

  // By default as a public app with its `redirect_uri`.
  Answer register_itself(std::string metadata = "");
  [[nodiscard]] std::string authorize_url(const NamedValues& changes = {}) const;
  // `choices` are further fields of the consent form.
  [[nodiscard]] std::string code(Browser& browser, const NamedValues& changes = {}, NamedValues choices = {}) const;
  Answer post(std::string_view to, const NamedValues& changes, NamedValues headers = {}) const;
  Answer redeem(std::string_view code, const NamedValues& changes = {}) const;
  Answer refresh(JsonView tokens, const NamedValues& changes = {}) const;
  [[nodiscard]] Client client(JsonView tokens) const;
};

// An MCP client for the browser's user, through registration, consent and the code exchange.
// `choices` is for `organization` and `account`, by id.
[[nodiscard]] Client oauth_token(Browser& browser, std::string_view path, std::string_view scope = "",
                                 NamedValues choices = {});

}  // namespace portico::testing

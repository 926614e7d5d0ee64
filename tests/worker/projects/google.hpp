#pragma once

#include <deque>
#include <functional>
#include <set>
#include <string>

#include "tests/support/outside.hpp"
#include "tests/worker/projects/studio.hpp"

namespace portico::testing {

// Of an address's query, or of a form.
[[nodiscard]] std::string parameter(std::string_view address, std::string_view name);

// A member who is also signed in in a browser.
struct Colleague : Teammate {
  std::string name;
  Browser browser;
};

// A studio whose outside calls reach a Google that issues, checks, expires and revokes tokens. An account there goes
// by its owner's name.
struct GoogleStudio : Studio {
  GoogleStudio();
  GoogleStudio(const GoogleStudio&) = delete;

  [[nodiscard]] Colleague hire(const std::string& name, std::string_view role = "member");
  // The query with which Google sends the browser back, once the user has allowed all but the `withheld` scope.
  [[nodiscard]] std::string consent(Colleague& who, std::string_view arguments = "{}", std::string_view withheld = "");
  // How it ended, as the redirect says.
  std::string come_back(const Colleague& who, std::string query);
  void connect(Colleague& who, std::string_view arguments = "{}");

  // Answers what comes with a valid token.
  std::function<OutboundReply(const std::string& account, const OutboundRequest&)> api;
  // Each answers one request to the token endpoint in its place.
  std::deque<OutboundReply> token_faults;
  std::set<std::string> access_tokens;
  std::set<std::string> refresh_tokens;
  // Each request's last path segment.
  std::string traffic;

 private:
  [[nodiscard]] OutboundReply serve(const OutboundRequest& request);
  [[nodiscard]] OutboundReply issue_tokens(std::string_view form);

  std::string challenge_;
  std::string scopes_;
  int issued_ = 0;
};

}  // namespace portico::testing

#include "tests/worker/projects/google.hpp"

#include <utility>

#include <doctest/doctest.h>

#include "shared/crypto.hpp"
#include "shared/text/ascii.hpp"

namespace portico::testing {
namespace {

// A token is its account's name, a dot, and more.
std::string account_of(std::string_view token) { return std::string(token.substr(0, token.find('.'))); }

}  // namespace

std::string parameter(std::string_view address, std::string_view name) {
  const auto fields = parse_form(address.substr(address.find('?') + 1)).value_or(NamedValues());
  return std::string(find_value(fields, name).value_or(""));
}

GoogleStudio::GoogleStudio() {
  server.network = [this](const OutboundRequest& request) { return serve(request); };
  CHECK(console("set_google_client", args("'clientId':'portico.apps','clientSecret':'s3cret&='")).error == "");
}

Colleague GoogleStudio::hire(const std::string& name, std::string_view role) {
  const Person person(server, name);
  CHECK(console("create_membership", args("'organizationId':1,'userId':", person.id, ",'role':'", role, "'")).error ==
        "");
  return {{person.key(R"("door":"projects","organizationId":1,"scopes":["read","write"])"), person.id},
          name,
          person.browser};
}

std::string GoogleStudio::consent(Colleague& who, std::string_view arguments, std::string_view withheld) {
  const auto url = at(who.browser.post("start_google_connection", std::string(arguments)), "url");
  CHECK(url.starts_with("https://accounts.google.com/o/oauth2/v2/auth?response_type=code&client_id=portico.apps&"));
  CHECK(parameter(url, "access_type") + parameter(url, "prompt") + parameter(url, "code_challenge_method") ==
        "offlineconsentS256");
  challenge_ = parameter(url, "code_challenge");
  const auto asked = parameter(url, "scope");
  auto scopes = split(asked, ' ');
  std::erase_if(scopes, [&](std::string_view scope) { return !withheld.empty() && scope.ends_with(withheld); });
  scopes_ = portico::join(scopes, " ");
  return concat("state=", parameter(url, "state"), "&code=", who.name);
}

std::string GoogleStudio::come_back(const Colleague& who, std::string query) {
  const auto response = server.send({"GET", "/google/callback", std::move(query), {{"cookie", who.browser.cookie}}});
  return parameter(response.header("location").value_or(""), "result");
}

void GoogleStudio::connect(Colleague& who, std::string_view arguments) {
  CHECK(come_back(who, consent(who, arguments)) == "connected");
  traffic.clear();
}

OutboundReply GoogleStudio::issue_tokens(std::string_view form) {
  if (parameter(form, "client_id") + parameter(form, "client_secret") != "portico.appss3cret&=") {
    return answered(401, args("'error':'invalid_client'"));
  }
  const bool refreshes = parameter(form, "grant_type") == "refresh_token";
  const bool is_valid = refreshes ? refresh_tokens.contains(parameter(form, "refresh_token"))
                                  : to_base64url(sha256(parameter(form, "code_verifier"))) == challenge_ &&
                                        parameter(form, "redirect_uri") == "https://portico.example/google/callback";
  if (!is_valid) return answered(400, args("'error':'invalid_grant'"));
  const auto account = account_of(parameter(form, refreshes ? "refresh_token" : "code"));
  const auto access = *access_tokens.insert(concat(account, ".access", ++issued_)).first;
  const auto more = refreshes ? ""
                              : concat(",'scope':'", scopes_, "','refresh_token':'",
                                       *refresh_tokens.insert(concat(account, ".refresh", issued_)).first, "'");
  return answered(200, args("'access_token':'", access, "','expires_in':3599", more));
}

OutboundReply GoogleStudio::serve(const OutboundRequest& request) {
  const auto address = request.url.substr(0, request.url.find('?'));
  traffic += (traffic.empty() ? "" : " ") + address.substr(address.rfind('/') + 1);
  if (address == "https://oauth2.googleapis.com/revoke") {
    return answered(refresh_tokens.erase(parameter(request.body, "token")) == 1 ? 200 : 400, "{}");
  }
  if (address == "https://oauth2.googleapis.com/token") {
    if (token_faults.empty()) return issue_tokens(request.body);
    auto fault = std::move(token_faults.front());
    token_faults.pop_front();
    return fault;
  }
  const std::string token(find_value(request.headers, "authorization").value_or("Bearer ").substr(7));
  return access_tokens.contains(token) ? api(account_of(token), request) : answered(401, "{}");
}

}  // namespace portico::testing

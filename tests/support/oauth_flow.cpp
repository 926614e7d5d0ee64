#include "tests/support/oauth_flow.hpp"

#include <utility>

#include <doctest/doctest.h>

#include "shared/crypto.hpp"

namespace portico::testing {
namespace {

std::string encode(NamedValues fields, const NamedValues& changes = {}) {
  std::erase_if(fields, [&](const auto& field) { return find_value(changes, field.first).has_value(); });
  fields.append_range(changes);
  std::string encoded;
  for (const auto& [name, value] : fields) {
    if (!value.empty()) encoded += concat(encoded.empty() ? "" : "&", name, '=', percent_encode(value));
  }
  return encoded;
}

Answer oauth_answer(HttpResponse response) {
  auto answer = to_answer(std::move(response));
  answer.error = text(answer["error"]);
  return answer;
}

}  // namespace

HttpResponse open_page(Browser& browser, std::string_view target, const NamedValues& form) {
  const auto query = std::min(target.find('?'), target.size());
  auto response = browser.server->send({form.empty() ? "GET" : "POST",
                                        std::string(target.substr(0, query)),
                                        std::string(target.substr(std::min(query + 1, target.size()))),
                                        {{"cookie", browser.cookie}, {"origin", browser.origin}},
                                        encode(form),
                                        browser.address});
  if (const auto set = response.header("set-cookie"); set && !form.empty())
    browser.cookie = set->substr(0, set->find(';'));
  return response;
}

std::string redirected(const HttpResponse& response, std::string_view name) {
  const auto location = response.header("location").value_or("");
  return std::string(find_value(*parse_form(location.substr(location.find('?') + 1)), name).value_or(""));
}

Answer OAuthApp::register_itself(std::string metadata) {
  if (metadata.empty()) {
    metadata = concat(R"({"client_name":"Assistant","token_endpoint_auth_method":"none","redirect_uris":[")",
                      redirect_uri, "\"]}");
  }
  auto answer = oauth_answer(server->send({"POST", "/register", "", {}, std::move(metadata)}));
  id = text(answer["client_id"]);
  secret = text(answer["client_secret"]);
  return answer;
}

std::string OAuthApp::authorize_url(const NamedValues& changes) const {
  return "/authorize?" + encode({{"response_type", "code"},
                                 {"client_id", id},
                                 {"redirect_uri", redirect_uri},
                                 {"code_challenge", to_base64url(sha256(verifier))},
                                 {"code_challenge_method", "S256"},
                                 {"resource", concat(TestServer::base_url, path)},
                                 {"state", "s t&ate"}},
                                changes);
}

std::string OAuthApp::code(Browser& browser, const NamedValues& changes, NamedValues choices) const {
  open_page(browser, authorize_url(changes));
  choices.emplace_back("intent", "allow");
  return redirected(open_page(browser, authorize_url(changes), choices), "code");
}

Answer OAuthApp::post(std::string_view to, const NamedValues& changes, NamedValues headers) const {
  return oauth_answer(server->send({"POST", std::string(to), "", std::move(headers),
                                    encode({{"client_id", id}, {"client_secret", secret}}, changes)}));
}

Answer OAuthApp::redeem(std::string_view code, const NamedValues& changes) const {
  return post("/token", *parse_form(encode({{"grant_type", "authorization_code"},
                                            {"code", std::string(code)},
                                            {"code_verifier", std::string(verifier)},
                                            {"redirect_uri", redirect_uri}},
                                           changes)));
}

Answer OAuthApp::refresh(JsonView tokens, const NamedValues& changes) const {
  NamedValues form{{"grant_type", "refresh_token"}, {"refresh_token", text(tokens["refresh_token"])}};
  form.append_range(changes);
  return post("/token", form);
}

Client OAuthApp::client(JsonView tokens) const { return {server, path, text(tokens["access_token"])}; }

Client oauth_token(Browser& browser, std::string_view path, std::string_view scope, NamedValues choices) {
  OAuthApp app{browser.server, std::string(path)};
  app.register_itself();
  const auto tokens = app.redeem(app.code(browser, {{"scope", std::string(scope)}}, std::move(choices)));
  CHECK_MESSAGE(tokens.error == "", tokens.response.body);
  return app.client(tokens);
}

}  // namespace portico::testing

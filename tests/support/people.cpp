#include "tests/support/people.hpp"

#include <utility>

#include <doctest/doctest.h>

#include "shared/text/ascii.hpp"
#include "tests/fixture_pack/door_tools.hpp"
#include "worker/packs/banking/pack.hpp"

namespace portico::testing {

ServerOptions with_door_tools(std::string tenant) {
  ServerOptions options{.tenant = std::move(tenant), .variables = {{"PORTICO_CONFIG_DOOR", "open"}}};
  options.packs = {&banking::banking_pack(), &door_fixtures()};
  return options;
}

std::string text(JsonView value) { return std::string(value.text().value_or("")); }

std::string reason(const Answer& answer) { return answer.error.substr(0, answer.error.find(" (reference ")); }

Answer Browser::post(std::string_view action, std::string body) {
  const auto parts = split(action, '?');
  HttpRequest request{"POST",
                      concat("/admin/api/", parts.front()),
                      std::string(parts.size() > 1 ? parts.back() : ""),
                      {{"cookie", "theme=dark; " + cookie}},
                      std::move(body),
                      address};
  if (!origin.empty()) request.headers.emplace_back("origin", origin);
  auto answer = to_answer(server->send(std::move(request)));
  if (const auto set = answer.response.header("set-cookie")) cookie = set->substr(0, set->find(';'));
  return answer;
}

Answer Browser::sign_in(std::string_view email, std::string_view password) {
  return post("sign_in", concat(R"({"email":")", email, R"(","password":")", password, "\"}"));
}

Person::Person(TestServer& server, std::string_view name, std::string_view rights)
    : email(concat(name, "@example.com")), browser{&server} {
  const auto group = server.admin("create_group", concat(R"({"name":")", name, R"(","rights":)", rights, '}'));
  group_id = group["id"].dump();
  const auto invited = server.admin("invite_user", concat(R"({"email":")", email, R"(","groupIds":[)", group_id, "]}"));
  id = invited["user"]["id"].dump();
  const auto accepted = browser.post(
      "set_password", concat(R"({"token":)", invited["token"].dump(), R"(,"password":")", password, "\"}"));
  CHECK(group.error + invited.error + accepted.error == "");
}

void Person::set_rights(std::string_view rights) const {
  CHECK(browser.server->admin("update_group", concat(R"({"id":)", group_id, R"(,"rights":)", rights, '}')).error == "");
}

Client Person::key(std::string_view settings) const {
  const auto issued = browser.server->admin(
      "create_user_key", concat(R"({"name":"Assistant","userId":)", id, settings.empty() ? "" : ",", settings, '}'));
  CHECK(issued.error == "");
  return client_for(*browser.server, issued);
}

Answer as_operator(TestServer& server, std::string_view action, std::string body) {
  return Client{&server, concat("/admin/api/", action), std::string(TestServer::operator_token)}.post(std::move(body));
}

}  // namespace portico::testing

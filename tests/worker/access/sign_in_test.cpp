#include <doctest/doctest.h>

#include "tests/support/people.hpp"

namespace portico::testing {
namespace {

using namespace std::chrono_literals;

std::string with_password(JsonView link, std::string_view password) {
  return concat(R"({"token":)", link["token"].dump(), R"(,"password":")", password, "\"}");
}

TEST_CASE("the owner signs in, acts only from the tenant's own pages, and signs out") {
  TestServer server;
  Browser browser{&server};
  CHECK(browser.post("list_users").response.status == 401);
  const auto signed_in = browser.sign_in(" Owner@Example.com", text(server.credentials["owner"]["password"]));
  CHECK(signed_in.response.header("set-cookie")
            .value_or("")
            .ends_with("; Path=/; Max-Age=43200; Secure; HttpOnly; SameSite=Lax"));
  CHECK(browser.cookie.starts_with("__Host-"));
  CHECK(browser.post("list_users").each("email") == "owner@example.com");
  CHECK(!browser.post("list_users").response.body.contains("argon2"));

  for (const auto* origin : {"https://shop.portico.example", "null", ""}) {
    Browser elsewhere{&server, "", origin, browser.cookie};
    CHECK(elsewhere.post("list_users").response.status == 403);
    CHECK(elsewhere.post("sign_out").response.status == 403);
  }
  Browser copy = browser;
  browser.post("sign_out");
  CHECK(copy.post("list_users").response.status == 401);
}

TEST_CASE("a session ends after twelve hours") {
  TestServer server;
  Person mina(server, "mina");
  server.wait(12h - 1s);
  CHECK(text(mina.browser.post("who_am_i")["actor"]) == mina.email);
  server.wait(1s);
  CHECK(mina.browser.post("who_am_i").response.status == 401);
}

TEST_CASE("guessing is throttled alike whether or not the account exists, and does not lock its owner out") {
  TestServer server;
  const Person mina(server, "mina");
  std::vector<std::string> stories;
  for (const std::string_view email : {"mina@example.com", "nobody@example.com"}) {
    Browser stranger{&server, "192.0.2.1"};
    auto& story = stories.emplace_back();
    for (int guess = 0; guess < 6; ++guess) {
      server.restart();
      const auto answer = stranger.sign_in(email, "a wrong password");
      story += concat(answer.response.status, answer.error, answer.response.header("retry-after").value_or(""));
    }
    CHECK(story.contains("429too many failed sign-ins"));
  }
  CHECK(stories[0] == stories[1]);

  CHECK(Browser{&server, "192.0.2.1"}.sign_in(mina.email, Person::password).response.status == 429);
  CHECK(Browser{&server, "198.51.100.7"}.sign_in(mina.email, Person::password).error == "");
  server.wait(15min);
  CHECK(Browser{&server, "192.0.2.1"}.sign_in(mina.email, Person::password).error == "");
}

TEST_CASE("a reset link works once, for a day, replaces earlier ones and ends other sessions") {
  TestServer server;
  Person mina(server, "mina");
  const auto new_link = [&] { return server.admin("create_password_link", concat(R"({"id":)", mina.id, '}')); };
  Browser phone{&server};
  const auto expired = new_link();
  server.wait(24h);
  CHECK(phone.post("set_password", with_password(expired, "a brand new password")).response.status == 401);

  mina.browser.sign_in(mina.email, Person::password);
  const auto replaced = new_link();
  const auto link = new_link();
  CHECK(phone.post("set_password", with_password(replaced, "a brand new password")).response.status == 401);
  CHECK(phone.post("set_password", with_password(link, "short")).error == "password: must have 12 to 256 characters");
  CHECK(phone.post("set_password", with_password(link, "a brand new password")).error == "");
  CHECK(phone.post("set_password", with_password(link, "another new password")).response.status == 401);
  CHECK(mina.browser.post("who_am_i").response.status == 401);
  CHECK(mina.browser.sign_in(mina.email, Person::password).response.status == 401);
  CHECK(mina.browser.sign_in(mina.email, "a brand new password").error == "");
}

TEST_CASE("support enters once by ticket, can do nothing until it switches, and is then named beside the user") {
  TestServer server;
  Person mina(server, "mina", R"(["integrations:write"])");
  const auto new_ticket = [&] {
    return concat(R"({"token":)",
                  as_operator(server, "create_support_ticket", R"({"email":"help@provider.example"})")["token"].dump(),
                  '}');
  };
  CHECK(server.admin("create_support_ticket", R"({"email":"help@provider.example"})").response.status == 401);
  Browser support{&server};
  const auto late = new_ticket();
  server.wait(5min);
  CHECK(support.post("enter_with_ticket", late).response.status == 401);

  const auto ticket = new_ticket();
  CHECK(TestServer({.tenant = "other"}).send({"POST", "/admin/api/enter_with_ticket", "", {}, ticket}).status == 401);
  CHECK(support.post("enter_with_ticket", ticket).error == "");
  CHECK(Browser{&server}.post("enter_with_ticket", ticket).response.status == 401);
  CHECK(reason(support.post("who_am_i")) == "a support account must switch to a user first, with switch_user");

  CHECK(mina.browser.post("switch_user", R"({"email":"owner@example.com"})").response.status == 403);
  CHECK(support.post("switch_user", R"({"email":"mina@example.com"})").error == "");
  CHECK(support.post("list_users").response.status == 403);
  CHECK(support.post("create_integration", R"({"name":"A","slug":"a"})").error == "");
  const auto trail = server.admin("list_audit_entries", R"({"tool":"create_integration"})");
  CHECK(trail.each("actor") + ' ' + trail.each("support") == "mina@example.com help@provider.example");
}

TEST_CASE("Mina manages users but cannot reach a right that she lacks") {
  TestServer server;
  Person mina(server, "mina", R"(["users:write","menu_config_api","accounts:read"])");
  const Person omar(server, "omar", R"(["logs:read"])");
  const std::pair<const char*, std::string> attempts[]{
      {"create_group", R"({"name":"More","rights":["logs:read"]})"},
      {"update_group", concat(R"({"rights":["users:write","logs:read"],"id":)", mina.group_id, '}')},
      {"update_user", concat(R"({"owner":true,"id":)", mina.id, '}')},
      {"update_user", concat(R"({"groupIds":[)", omar.group_id, R"(],"id":)", mina.id, '}')},
      {"update_user", R"({"id":1,"email":"mina2@example.com"})"},
      {"invite_user", concat(R"({"email":"x@example.com","groupIds":[)", omar.group_id, "]}")},
      {"create_password_link", R"({"id":1})"},
      {"create_password_link", concat(R"({"id":)", omar.id, '}')},
      {"create_user_key", concat(R"({"name":"K","userId":)", omar.id, '}')},
      {"create_membership", concat(R"({"organizationId":1,"role":"admin","userId":)", mina.id, '}')},
      {"delete_membership", R"({"id":1})"},
      {"revoke_user_key", R"({"id":1})"},
      {"delete_group", concat(R"({"id":)", omar.group_id, '}')}};
  for (const auto& [action, arguments] : attempts) {
    const auto answer = mina.browser.post(action, arguments);
    CHECK_MESSAGE(answer.response.status == 403, std::string(action), arguments);
    CHECK(answer.error.contains("(reference SEC-"));
  }
  CHECK(mina.browser.post("create_group", R"({"name":"Readers","rights":["accounts:read"]})").error == "");
  CHECK(server.admin("update_user", R"({"id":1,"active":false})").error ==
        "this is the only owner; make someone else an owner first");
}

TEST_CASE("support cannot make access that outlasts its visit") {
  TestServer server;
  Browser support{&server};
  const auto ticket = as_operator(server, "create_support_ticket", R"({"email":"help@provider.example"})");
  support.post("enter_with_ticket", concat(R"({"token":)", ticket["token"].dump(), '}'));
  support.post("switch_user", R"({"email":"owner@example.com"})");
  CHECK(support.post("create_password_link", R"({"id":1})").response.status == 403);
  CHECK(support.post("invite_user", R"({"email":"x@example.com","owner":true})").response.status == 403);
  CHECK(support.post("create_integration_key", R"({"integrationId":1})").response.status == 403);
  CHECK(support.post("regenerate_integration_key", R"({"id":1})").response.status == 403);
  CHECK(text(support.post("create_user_key", R"({"name":"Probe"})")["expiresAt"]) == "2027-01-05T09:30:00.000Z");
}

TEST_CASE("a link or key that Mina made for Omar stops working once he can do more than she can") {
  TestServer server;
  Person mina(server, "mina", R"(["users:write","menu_config_api"])");
  const Person omar(server, "omar");
  const auto link = mina.browser.post("create_password_link", concat(R"({"id":)", omar.id, '}'));
  const auto key =
      client_for(server, mina.browser.post("create_user_key", concat(R"({"name":"K","userId":)", omar.id, '}')));
  CHECK(key.post("{}").response.status == 400);
  omar.set_rights(R"(["transactions:read"])");
  CHECK(Browser{&server}.post("set_password", with_password(link, "a brand new password")).response.status == 401);
  CHECK(reason(key.post("{}")) == "whoever made the key can no longer act for its user");
}

TEST_CASE("the operator replaces a lost admin key") {
  TestServer server;
  const auto key = text(as_operator(server, "replace_admin_key")["adminKey"]);
  CHECK(server.admin("list_users").response.status == 401);
  CHECK(Client{&server, "/admin/api/list_audit_entries", key}.post("{}").each("tool") ==
        "replace_admin_key create_tenant");
}

}  // namespace
}  // namespace portico::testing

#include "shared/text/ascii.hpp"
#include "tests/support/rows_read.hpp"
#include "tests/worker/oauth/scene.hpp"

namespace portico::testing {
namespace {

using namespace std::chrono_literals;

TEST_CASE_FIXTURE(Scene, "a code works once, for its app, verifier and redirect; a valid replay revokes its tokens") {
  const auto code = app.code(owner);
  OAuthApp other{&server};
  other.register_itself();
  CHECK(other.redeem(code).error == "invalid_grant");
  CHECK(app.redeem(code, {{"redirect_uri", "https://app.example/other"}}).error == "invalid_grant");
  const auto tokens = app.redeem(code);
  CHECK(app.redeem(code, {{"code_verifier", std::string(43, 'x')}}).error == "invalid_grant");
  CHECK(other.refresh(tokens).error == "invalid_grant");
  CHECK(works(tokens));
  CHECK(app.redeem(code).response.body.contains("reference SEC-"));
  CHECK(!works(tokens));
  const auto late = app.code(owner);
  server.wait(5min);
  CHECK(app.redeem(late).error == "invalid_grant");
}

TEST_CASE_FIXTURE(Scene, "a refresh reads no more rows however many integrations there are") {
  const auto rows_for_refresh = [&] {
    const auto tokens = connect();
    server.restart();
    return rows_read_by([&] { CHECK(app.refresh(tokens).error == ""); });
  };
  const auto with_few = rows_for_refresh();
  for (int team = 0; team < 30; ++team)
    CHECK(server.admin("create_integration", concat(R"({"name":"Team","slug":"team-)", team, "\"}")).error == "");
  CHECK(rows_for_refresh() <= with_few);
}

TEST_CASE_FIXTURE(Scene, "an access token opens one endpoint, for an hour") {
  const auto tokens = connect();
  CHECK(Client{&server, "/mcp", text(tokens["access_token"])}.post("{}").response.status == 401);
  CHECK(Client{&server, app.path, text(tokens["refresh_token"])}.post("{}").response.status == 401);
  server.wait(1h);
  CHECK(!works(tokens));
  CHECK(works(app.refresh(tokens)));
}

TEST_CASE_FIXTURE(Scene, "each change of policy bites on existing tokens and at consent") {
  const auto tokens = connect();
  configure(R"("redirectDomains":["app.example"])");
  CHECK(works(tokens));
  SUBCASE("OAuth off") { configure(R"("oauth":false)"); }
  SUBCASE("registration off") { configure(R"("registration":false)"); }
  SUBCASE("domain removed") { configure(R"("redirectDomains":["pp.example"])"); }
  SUBCASE("app revoked") { server.admin("revoke_oauth_app", R"({"id":1})"); }
  CHECK(!works(tokens));
  CHECK(app.refresh(tokens).error.starts_with("invalid_"));
  CHECK(ask().status == 400);
}

TEST_CASE_FIXTURE(Scene, "a stranger's app gets round neither the redirect domains nor the user's click") {
  CHECK_FALSE(ask({{"resource", "https://elsewhere.example/mcp"}}).header("location"));
  app.register_itself(
      R"({"grant_types":["urn:ietf:params:oauth:grant-type:device_code"],"token_endpoint_auth_method":"none"})");
  const auto start = [this] {
    return app.post("/device_authorization", {{"resource", "https://portico.example/i/banking/mcp"}});
  };
  configure(R"("redirectDomains":["localhost"])");
  CHECK(start().error == "unauthorized_client");
  configure(R"("redirectDomains":["device:"])");
  CHECK(start().error == "");
}

TEST_CASE_FIXTURE(Scene, "a registered app needs its secret, and opens only its own endpoint") {
  configure(R"("registration":false)");
  const auto made = server.admin(
      "register_oauth_app",
      R"({"name":"ERP","endpoint":"/i/banking/mcp","confidential":true,"redirectUris":["https://app.example/callback"]})");
  app.id = text(made["clientId"]);
  CHECK(ask({{"resource", "https://portico.example/mcp"}}).body.contains("registered for another endpoint"));
  const auto code = app.code(owner, {{"resource", ""}});
  CHECK(app.redeem(code).error == "invalid_client");
  app.secret = text(made["clientSecret"]);
  const auto tokens = app.redeem(code);
  CHECK(works(tokens));
  CHECK(app.refresh(tokens, {{"client_id", ""}, {"client_secret", ""}}).error == "invalid_client");
  CHECK(!server.admin("list_oauth_apps").response.body.contains(app.secret));
}

TEST_CASE_FIXTURE(Scene, "a connection is ended by its app or its user, and by nobody else") {
  const auto tokens = connect();
  OAuthApp other{&server};
  other.register_itself();
  CHECK(other.post("/revoke", {{"token", text(tokens["refresh_token"])}}).response.status == 200);
  Person jon(server, "jon");
  CHECK(jon.browser.post("list_my_oauth_connections").each("id") == "");
  CHECK(jon.browser.post("revoke_my_oauth_connection", R"({"id":1})").response.status == 404);
  CHECK(jon.browser.post("revoke_oauth_connection", R"({"id":1})").response.status == 403);
  CHECK(owner.post("list_my_oauth_connections").each("appName") == "Assistant");
  CHECK(works(tokens));
  SUBCASE("app") { app.post("/revoke", {{"token", text(tokens["refresh_token"])}}); }
  SUBCASE("user") { owner.post("revoke_my_oauth_connection", R"({"id":1})"); }
  CHECK(!works(tokens));
  CHECK(app.refresh(tokens).error == "invalid_grant");
}

TEST_CASE_FIXTURE(Scene, "a device gets tokens once its user agrees, and codes cannot be guessed") {
  const std::string grant = "urn:ietf:params:oauth:grant-type:device_code";
  CHECK(app.post("/device_authorization", {}).error == "unauthorized_client");
  app.register_itself(concat(R"({"grant_types":[")", grant, "\"]}"));
  const auto device = app.post("/device_authorization", {{"resource", concat(TestServer::base_url, app.path)}});
  const auto poll = [&] {
    return app.post("/token", {{"grant_type", grant}, {"device_code", text(device["device_code"])}});
  };
  const auto page = "/device?user_code=" + text(device["user_code"]);
  CHECK(poll().error == "authorization_pending");
  CHECK(poll().error == "slow_down");
  SUBCASE("allowed") {
    CHECK(open_page(owner, page, {{"intent", "allow"}}).status == 303);
    CHECK(works(poll()));
    CHECK(poll().error == "invalid_grant");
  }
  SUBCASE("denied") {
    open_page(owner, page, {{"intent", "deny"}});
    CHECK(poll().error == "access_denied");
  }
  SUBCASE("guessed") {
    for (int guess = 0; guess < 10; ++guess) CHECK(open_page(owner, "/device?user_code=BBBB-BBBB").status == 400);
    CHECK(open_page(owner, page).status == 429);
    server.wait(10min);
    CHECK(poll().error == "expired_token");
  }
}

TEST_CASE_FIXTURE(Scene, "one address cannot register apps without end") {
  int accepted = 1;
  for (; accepted < 400 && app.register_itself().response.status == 201; ++accepted) server.wait(1s);
  CHECK(accepted == 300);
}

TEST_CASE_FIXTURE(Scene, "an app's name stays text, and another site cannot consent or use the server to redirect") {
  app.register_itself(R"({"client_name":"<script>\"\u202e\r\nx","redirect_uris":["https://app.example/callback"]})");
  CHECK(ask().body.contains("<bdi>&#60;script&#62;&#34; x</bdi>"));
  Browser stranger{&server};
  CHECK(open_page(stranger, app.authorize_url({{"response_type", "token"}})).status == 400);
  CHECK(app.code(stranger) == "");
  owner.origin = "https://evil.portico.example";
  CHECK(open_page(owner, app.authorize_url(), {{"intent", "allow"}}).status == 403);
}

TEST_CASE("Mina shares one bank account; Jon is told that he would get no tool") {
  Scene scene({.demo = "data"});
  scene.configure(R"("chooseAccounts":true)");
  CHECK(scene.app.code(scene.owner, {}, {{"account", "999"}}) == "");
  CHECK(oauth_token(scene.owner, scene.app.path, "", {{"account", "2"}}).call("get_accounts").size() == 1);
  Person jon(scene.server, "jon");
  const auto page = open_page(jon.browser, scene.app.authorize_url()).body;
  CHECK((page.contains("would get no tool") && !page.contains(R"(name="account")")));
}

TEST_CASE_FIXTURE(Scene, "consent at the projects door takes one of the user's own organisations, and is audited") {
  server.admin("create_organization", R"({"name":"Elsewhere","slug":"elsewhere"})");
  app.path = "/api/mcp";
  CHECK(app.code(owner) == "");
  CHECK(app.code(owner, {}, {{"organization", "2"}}) == "");
  const auto tokens = app.redeem(app.code(owner, {}, {{"organization", "1"}}));
  CHECK(server.admin("list_oauth_connections").each("organizationId") == "1");
  app.post("/revoke", {{"token", text(tokens["refresh_token"])}});
  CHECK(server.admin("list_audit_entries", R"({"client":"Assistant"})").each("tool") == "oauth_revoke oauth_consent");
}

TEST_CASE_FIXTURE(Scene, "nothing is stored for a tenant that does not exist") {
  server.host.rows.clear();
  server.restart();
  CHECK(app.register_itself().response.status == 404);
  CHECK(app.redeem("code").response.status == 404);
  CHECK(ask().status == 404);
  CHECK(open_page(owner, "/signin", {{"intent", "sign_in"}}).status == 404);
  CHECK(server.host.rows.empty());
}

TEST_CASE_FIXTURE(Scene, "support enters by its ticket, and consents only after switching, for one day") {
  const auto link = "/support?token=" +
                    text(as_operator(server, "create_support_ticket", R"({"email":"sam@provider.example"})")["token"]);
  Browser sam{&server};
  CHECK(open_page(sam, link).status == 200);
  CHECK(open_page(sam, link, {{"intent", "enter"}}).status == 303);
  CHECK(open_page(sam, app.authorize_url(), {{"intent", "allow"}}).body.contains("Switch to a user first"));
  open_page(sam, "/support", {{"intent", "switch"}, {"email", text(server.credentials["owner"]["email"])}});
  const auto tokens = app.redeem(app.code(sam));
  CHECK(works(tokens));
  server.wait(24h);
  CHECK(app.refresh(tokens).error == "invalid_grant");
}

TEST_CASE_FIXTURE(Scene, "Lea accepts her invitation on a page in her language") {
  const auto link = "/password?token=" + text(server.admin("invite_user", R"({"email":"lea@example.com"})")["token"]);
  Browser lea{&server};
  CHECK(server.send({"GET", "/signin", "", {{"accept-language", "fr, en;q=0.5, de-CH;q=0.75"}}})
            .body.contains("Anmelden"));
  CHECK(open_page(lea, link + "&lang=de").body.contains("Neues Passwort"));
  CHECK(open_page(lea, link, {{"intent", "set_password"}, {"password", "short"}}).status == 400);
  CHECK(open_page(lea, link, {{"intent", "set_password"}, {"password", "long enough for this"}}).status == 303);
  CHECK(open_page(lea, "/signin").body.contains("signed in as <b>lea@example.com"));
  CHECK(open_page(lea, link).body.contains("no longer works"));
}

TEST_CASE_FIXTURE(Scene, "storage and logs hold no code, token or client secret") {
  app.register_itself(R"({"redirect_uris":["https://app.example/callback"]})");
  const auto code = app.code(owner);
  const auto first = app.redeem(code);
  const auto second = app.refresh(first);
  CHECK(works(second));
  auto dump = join(server.host.logged, " ");
  for (const auto& [key, value] : server.host.rows) dump += key + value;
  for (const auto& secret :
       {code, app.secret, text(first["refresh_token"]), text(second["refresh_token"]), text(second["access_token"])}) {
    CHECK((secret.size() >= 64 && !dump.contains(secret.substr(4, 24))));
  }
}

}  // namespace
}  // namespace portico::testing

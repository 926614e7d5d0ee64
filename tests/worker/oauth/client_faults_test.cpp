// What real clients send, and must get.
#include "tests/worker/oauth/scene.hpp"
#include "worker/oauth/uri.hpp"

namespace portico::testing {
namespace {

using namespace std::chrono_literals;

const std::string document_url = "https://app.example/client.json";

OutboundReply document(std::string_view more = "") {
  return {Delivery::answered,
          {200,
           {},
           concat(R"({"client_id":")", document_url,
                  R"(","client_name":"Chat","redirect_uris":["https://app.example/callback"])", more, '}')}};
}

TEST_CASE_FIXTURE(Scene, "a loopback redirect may change its port, and nothing else") {
  app.register_itself(R"({"redirect_uris":["http://localhost/callback","http://[::1]:80/","https://app.example/cb"]})");
  for (const auto* uri : {"http://localhost:58135/callback", "http://[::1]:4000/"}) {
    app.redirect_uri = uri;
    CHECK(works(connect()));
  }
  for (const auto* uri : {"http://localhost:1/other", "http://127.0.0.1/callback", "https://app.example:8443/cb",
                          "http://localhost:1@evil.example/callback", "http://localhost:1/callback?x"}) {
    CHECK(ask({{"redirect_uri", uri}}).status == 400);
  }
}

TEST_CASE_FIXTURE(Scene, "an editor registers its own scheme; dangerous addresses are refused") {
  app.redirect_uri = "cursor://anysphere.cursor-mcp/oauth/callback";
  CHECK(app.register_itself(
               concat(R"({"redirect_uris":[")", app.redirect_uri,
                      R"(","https://www.cursor.com/agents/mcp/oauth/callback","http://localhost:8787/callback"]})"))
            .response.status == 201);
  CHECK(works(connect()));
  for (const auto* uri : {"JavaScript://x/%0aalert(1)", "data:/text", "file:///etc", "https://a.example/#x",
                          "http://a.example/", "http://localhost.a.example/", R"(https://a.example/\r\nset-cookie:x)",
                          R"(https://a.example/\"><b>)", R"(https://a.example\\@b.example/)", ""}) {
    app.redirect_uri = uri;
    CHECK_MESSAGE(app.register_itself().error == "invalid_redirect_uri", uri);
  }
}

TEST_CASE_FIXTURE(Scene, "registration keeps the supported grants, fills in defaults and sends no null") {
  const auto answer = app.register_itself(R"({"redirect_uris":["https://app.example/callback"],"logo_uri":"","scope":"",
      "client_name":null,"grant_types":["authorization_code","urn:ietf:params:oauth:grant-type:jwt-bearer"]})");
  CHECK(answer["grant_types"].dump() == R"(["authorization_code","refresh_token"])");
  CHECK(answer["token_endpoint_auth_method"].text() == "client_secret_basic");
  CHECK(answer["client_secret_expires_at"].integer() == 0);
  for (const auto& [name, value] : answer.members()) CHECK((value.is_given() && value.text() != ""));
}

TEST_CASE_FIXTURE(Scene,
                  "a document that names private_key_jwt is a public client, on two devices, until switched off") {
  int fetches = 0;
  server.forgetful = true;
  server.network = [&](const OutboundRequest& request) {
    ++fetches;
    CHECK(request.most_response_bytes == 5120);
    return document(R"(,"token_endpoint_auth_method":"private_key_jwt")");
  };
  app.id = document_url;
  const auto laptop = connect();
  const auto phone = connect();
  CHECK((works(laptop) && works(phone)));
  CHECK(fetches == 1);
  server.admin("update_oauth_settings", R"({"metadataDocuments":false})");
  CHECK(get("/.well-known/oauth-authorization-server")["client_id_metadata_document_supported"].boolean() == false);
  CHECK(!works(laptop));
}

TEST_CASE_FIXTURE(Scene, "a document behind a bot challenge is served from the last valid or the owner's copy") {
  OutboundReply reply{Delivery::answered, {403}};
  server.network = [&](const OutboundRequest&) { return reply; };
  app.id = document_url;
  CHECK(ask().body.contains("status 403"));
  SUBCASE("last valid") {
    reply = document(R"(,"client_secret":"x")");
    CHECK(ask().body.contains("cannot use a client secret"));
    reply = document();
    CHECK(ask().status == 200);
    server.wait(2h);
    reply.response.status = 403;
  }
  SUBCASE("the owner's") {
    server.admin("save_oauth_client_document",
                 concat(R"({"clientId":")", document_url,
                        R"(","name":"Chat","redirectUris":["https://app.example/callback"]})"));
  }
  CHECK(works(connect()));
}

TEST_CASE_FIXTURE(Scene, "a document that its publisher withdrew is no longer trusted") {
  OutboundReply reply = document();
  server.network = [&](const OutboundRequest&) { return reply; };
  app.id = document_url;
  CHECK(ask().status == 200);
  server.wait(2h);
  reply.response.status = 404;
  CHECK(ask().body.contains("status 404"));
  app.id = "https://app.example:8443/client.json";
  CHECK(ask().body.contains("must be https, with a public host name"));
}

TEST_CASE("no document is fetched from a private address, however it is spelled") {
  for (const auto* host : {"localhost",
                           "LOCALHOST.",
                           "a.localhost",
                           "127.0.0.1",
                           "127.1",
                           "2130706433",
                           "0x7f.0x1",
                           "0177.0.0.1",
                           "10.0.0.1.",
                           "169.254.169.254",
                           "[::1]",
                           "[::ffff:10.0.0.1]",
                           "[fe80::1]",
                           "%31%30.0.0.1",
                           "１０.０.０.１",
                           "db.internal",
                           "printer.local",
                           "intranet",
                           "a.example@10.0.0.1",
                           "10.0.0.1\\.a.example",
                           ""}) {
    CHECK_MESSAGE(!oauth::is_document_url(concat("https://", host, "/client.json")), host);
  }
  for (const auto* url : {"http://a.example/c", "https://a.example/", "https://a.example/../c"})
    CHECK(!oauth::is_document_url(url));
  CHECK(oauth::is_document_url("https://claude.ai/oauth/claude-code-client-metadata"));
}

TEST_CASE_FIXTURE(Scene, "a registration that was used is kept for ever, and an unused one is pruned") {
  const auto tokens = connect();
  OAuthApp unused{&server};
  unused.register_itself();
  server.wait(std::chrono::days(92));
  CHECK(app.refresh(tokens).error == "invalid_grant");
  CHECK(unused.redeem("code").response.status == 401);
  CHECK(unused.redeem("code").error == "invalid_client");
  for (const auto& [key, value] : server.host.rows)
    CHECK((!key.starts_with("row/oauth_") || key.starts_with("row/oauth_app/")));
}

TEST_CASE_FIXTURE(Scene, "a resource may gain a slash or a query; a bare origin lets the user choose") {
  for (const auto* resource :
       {"https://portico.example/i/banking/mcp/", "HTTPS://Portico.Example:443/i/banking/mcp?a=b"}) {
    CHECK(works(app.redeem(app.code(owner, {{"resource", resource}}), {{"resource", resource}})));
  }
  CHECK(ask({{"resource", "https://portico.example"}}).body.contains("endpoint=integration%2F1"));
  CHECK(app.code(owner, {{"resource", ""}}) == "");
  CHECK(works(connect({{"resource", ""}, {"endpoint", "integration/1"}})));
}

TEST_CASE_FIXTURE(Scene, "a refresh inherits the resource, and a refused one does not use the token up") {
  const auto tokens = connect({{"scope", "accounts:read categories:read"}});
  CHECK(app.refresh(tokens, {{"resource", "https://portico.example/mcp"}}).error == "invalid_target");
  CHECK(app.refresh(tokens, {{"scope", "transactions:read"}}).error == "invalid_scope");
  server.wait(10min);
  const auto narrow = app.refresh(tokens, {{"scope", "categories:read"}, {"client_id", ""}});
  CHECK(narrow["scope"].text() == "mcp:tools categories:read");
  CHECK(!works(narrow));
  CHECK(works(app.refresh(narrow)));
}

TEST_CASE_FIXTURE(Scene, "parallel refreshes get one successor, and later reuse revokes the connection") {
  const auto first = connect();
  const auto second = app.refresh(first);
  server.wait(100s);
  server.restart();
  CHECK(app.refresh(first)["refresh_token"].text() == second["refresh_token"].text());
  const auto third = app.refresh(second);
  CHECK(app.refresh(first)["refresh_token"].text() == third["refresh_token"].text());
  server.wait(30s);
  CHECK(works(third));
  CHECK(app.refresh(first).error == "invalid_grant");
  CHECK(!works(third));
  CHECK(app.refresh(third).error == "invalid_grant");
}

TEST_CASE_FIXTURE(Scene, "unknown scopes are dropped, and none means all") {
  configure(R"("scopes":["mcp:tools","accounts:read","categories:read"])");
  for (const auto* scope : {"openid email profile", "offline_access", ""}) {
    const auto tokens = connect({{"scope", scope}});
    CHECK(tokens["scope"].text() == "mcp:tools accounts:read categories:read");
    CHECK(works(app.refresh(tokens, {{"scope", scope}})));
  }
}

TEST_CASE_FIXTURE(Scene, "every way back is a 303 with state and iss, from a page without form-action") {
  const auto policy = std::string(ask().header("content-security-policy").value_or(""));
  CHECK((policy.contains("frame-ancestors 'none'") && !policy.contains("form-action")));
  const std::pair<HttpResponse, std::string> answers[]{
      {open_page(owner, app.authorize_url(), {{"intent", "allow"}}), ""},
      {open_page(owner, app.authorize_url(), {{"intent", "deny"}}), "access_denied"},
      {ask({{"code_challenge_method", "plain"}}), "invalid_request"},
      {ask({{"code_challenge", ""}}), "invalid_request"},
      {ask({{"response_type", "token"}}), "unsupported_response_type"},
      {ask({{"resource", "https://other.example/mcp"}}), "invalid_target"}};
  for (const auto& [response, error] : answers) {
    CHECK(response.status == 303);
    CHECK(redirected(response, "error") == error);
    CHECK(redirected(response, "state") == "s t&ate");
    CHECK(redirected(response, "iss") == TestServer::base_url);
  }
}

TEST_CASE_FIXTURE(Scene, "discovery answers at the root and under an endpoint's path, to any web page") {
  for (const std::string path : {"", "/i/banking/mcp"}) {
    CHECK(get("/.well-known/oauth-authorization-server" + path)["issuer"].text() == TestServer::base_url);
    const auto resource = get("/.well-known/oauth-protected-resource" + path);
    CHECK(resource["resource"].text() == concat(TestServer::base_url, path));
    CHECK(resource.response.header("access-control-allow-origin") == "*");
  }
  configure(R"("oauth":false)");
  CHECK(get("/.well-known/oauth-protected-resource/i/banking/mcp").response.status == 404);
}

}  // namespace
}  // namespace portico::testing

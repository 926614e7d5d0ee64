#pragma once

#include <string>
#include <string_view>

#include <doctest/doctest.h>

#include "tests/support/oauth_flow.hpp"

namespace portico::testing {

// The owner is signed in, and an app has registered itself.
struct Scene {
  explicit Scene(ServerOptions options = {}) : server(std::move(options)) {
    owner.sign_in(text(server.credentials["owner"]["email"]), text(server.credentials["owner"]["password"]));
    app.register_itself();
  }

  Answer connect(const NamedValues& changes = {}) { return app.redeem(app.code(owner, changes)); }
  HttpResponse ask(const NamedValues& changes = {}) { return open_page(owner, app.authorize_url(changes)); }
  bool works(JsonView tokens) const { return app.client(tokens).call("get_accounts").error.empty(); }
  Answer get(std::string path) { return to_answer(server.send({"GET", std::move(path)})); }
  void configure(std::string_view settings) {
    CHECK(server.admin("update_integration", concat(R"({"id":1,)", settings, '}')).error == "");
  }

  TestServer server;
  Browser owner{&server};
  OAuthApp app{&server};
};

}  // namespace portico::testing

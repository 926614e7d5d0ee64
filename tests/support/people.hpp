#pragma once

#include <string>
#include <string_view>

#include "tests/support/test_server.hpp"

namespace portico::testing {

// A demo tenant with fixtures in place of the booking and project tools, with both locks open.
[[nodiscard]] ServerOptions with_door_tools(std::string tenant = "main");

// Keeps its cookie, and says where its requests come from.
struct Browser {
  TestServer* server;
  std::string address;
  std::string origin{TestServer::base_url};
  std::string cookie;

  Answer post(std::string_view action, std::string body = "{}");
  Answer sign_in(std::string_view email, std::string_view password);
};

// An invited user with a group of their own, who has set a password and is signed in.
struct Person {
  static constexpr std::string_view password = "correct horse battery";

  // `rights` is a JSON array.
  Person(TestServer& server, std::string_view name, std::string_view rights = "[]");

  void set_rights(std::string_view rights) const;
  // `settings` are further members of create_user_key's arguments, such as `"door":"config"`.
  [[nodiscard]] Client key(std::string_view settings = "") const;

  std::string email;
  std::string id;
  std::string group_id;
  Browser browser;
};

Answer as_operator(TestServer& server, std::string_view action, std::string body = "{}");

// The text of a JSON string.
[[nodiscard]] std::string text(JsonView value);

// An error without its reference.
[[nodiscard]] std::string reason(const Answer& answer);

}  // namespace portico::testing

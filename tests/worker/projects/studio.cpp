#include "tests/worker/projects/studio.hpp"

#include <set>
#include <utility>

#include <doctest/doctest.h>

#include "shared/text/ascii.hpp"

namespace portico::testing {
namespace {

std::set<std::string, std::less<>>& called_tools() {
  static std::set<std::string, std::less<>> names;
  return names;
}

}  // namespace

std::string at(JsonView answer, std::string_view path) {
  for (const auto step : split(path, '.')) {
    const auto index = parse_integer(step);
    answer = index ? answer[static_cast<std::size_t>(*index)] : answer[step];
  }
  if (!answer.exists()) return "(absent)";
  return answer.text() ? text(answer) : answer.dump();
}

Answer Teammate::call(std::string_view tool, std::string_view arguments) const {
  auto answer = client.call(tool, arguments);
  if (answer.error.empty()) called_tools().emplace(tool);
  return answer;
}

std::string Teammate::make(std::string_view tool, std::string_view arguments) const {
  const auto answer = call(tool, arguments);
  CHECK_MESSAGE(answer.error == "", std::string(tool), std::string(arguments));
  return at(answer, "id");
}

Studio::Studio(ServerOptions options) : server(std::move(options)), owner{server.client("projects"), "1"} {}

Teammate Studio::join(std::string_view name, std::string_view role, std::string_view organization) {
  // Without a password, whose hash would take most of a test's time.
  const auto invited = server.admin("invite_user", args("'email':'", name, "@example.com','name':'", name, "'"));
  const auto id = at(invited, "user.id");
  const auto where = concat("'userId':", id, ",'organizationId':", organization);
  CHECK(server.admin("create_membership", args(where, ",'role':'", role, "'")).error == "");
  const auto key = server.admin("create_user_key",
                                args(where, ",'name':'Agent','door':'projects','scopes':['read','write','delete']"));
  return {client_for(server, key), id};
}

Teammate Studio::outsider() {
  return join("outsider", "admin",
              at(server.admin("create_organization", args("'name':'Other','slug':'other'")), "id"));
}

Answer Studio::console(std::string_view action, std::string body, std::string organization) {
  const auto mark = std::min(action.find('?'), action.size());
  return to_answer(server.send({"POST",
                                concat("/admin/api/", action.substr(0, mark)),
                                std::string(action.substr(std::min(mark + 1, action.size()))),
                                {{"authorization", "Bearer " + text(server.credentials["adminKey"])},
                                 {"x-organization", std::move(organization)}},
                                std::move(body)}));
}

bool was_called(std::string_view tool) { return called_tools().contains(tool); }

}  // namespace portico::testing

#include <fstream>
#include <sstream>

#include <doctest/doctest.h>

#include "shared/text/ascii.hpp"
#include "tests/worker/banking/analysis/bank.hpp"

namespace portico::banking::bank {
namespace {

std::string read_skill(std::string_view name) {
  std::ostringstream text;
  text << std::ifstream(concat("docs/skills/", name, "/SKILL.md")).rdbuf();
  return text.str();
}

TEST_CASE("each skill has valid front matter, and calls only tools and arguments that exist") {
  Books books;
  const auto listed = books.client().post(R"({"jsonrpc":"2.0","id":1,"method":"tools/list"})");
  const auto arguments_of = [&](std::string_view name) {
    for (const auto tool : listed["result"]["tools"].items()) {
      if (tool["name"].text() == name) return tool["inputSchema"]["properties"];
    }
    return JsonView();
  };
  for (const std::string_view name : {"reconciliation", "month-end", "liquidity"}) {
    const auto skill = read_skill(name);
    const auto head = concat("---\nname: ", name, "\ndescription: ");
    CHECK(skill.starts_with(head));
    const auto description = skill.substr(std::min(head.size(), skill.size()), skill.find("\n---\n") - head.size());
    CHECK((description.size() <= 1024 && !description.contains('\n') && !description.contains(": ")));

    // All code in a skill is a call: `tool(argument, argument)`.
    const auto pieces = split(skill, '`');
    CHECK(pieces.size() > 4);
    for (std::size_t i = 1; i < pieces.size(); i += 2) {
      const auto call = split(pieces[i].substr(0, pieces[i].size() - 1), '(');
      for (const auto argument : split(call.back(), ','))
        CHECK_MESSAGE(arguments_of(call.front())[trim(argument)].exists(), std::string(pieces[i]));
    }
  }
}

}  // namespace
}  // namespace portico::banking::bank

#include <algorithm>

#include <doctest/doctest.h>

#include "shared/text/ascii.hpp"
#include "tests/support/people.hpp"
#include "tests/support/rows_read.hpp"

namespace portico::testing {
namespace {

using namespace std::chrono_literals;

// Each call leaves a row. Every `rare`th one creates a group.
void keep_busy(TestServer& server, int calls, int rare) {
  for (int call = 1; call <= calls; ++call) {
    if (call % rare == 0) {
      CHECK(server.admin("create_group", concat(R"({"name":"Group )", server.host.rows.size(), "\"}")).error == "");
    } else {
      server.admin("update_oauth_settings");
    }
    server.host.time += 10ms;
  }
}

// The ids on all pages, of two rows each.
std::vector<std::string> pages_of(TestServer& server, std::string_view filters) {
  std::vector<std::string> ids;
  for (std::string cursor = "0"; !cursor.empty();) {
    const auto page =
        server.admin("list_audit_entries", concat(R"({"limit":2,"cursor":")", cursor, "\",", filters, '}'));
    for (const JsonView row : page["items"].items()) ids.push_back(row["id"].dump());
    cursor = text(page["nextCursor"]);
  }
  return ids;
}

TEST_CASE("a search of the audit trail finds every rare row without reading the common ones") {
  TestServer server;
  keep_busy(server, 2100, 256);
  const auto ids = pages_of(server, R"("tool":"create_group","outcome":"ok")");
  REQUIRE(ids.size() == 8);
  for (std::size_t index = 1; index < ids.size(); ++index)
    CHECK(*parse_integer(ids[index - 1]) - *parse_integer(ids[index]) == 256);
  CHECK(pages_of(server, R"("tool":"create_group","outcome":"failed")").empty());

  server.restart();
  CHECK(rows_read_by([&] { server.admin("list_audit_entries", R"({"tool":"create_group"})"); }) < 120);
}

TEST_CASE("what helps to search the audit trail goes when its rows do") {
  TestServer server;
  const auto rows_at_first = server.host.rows.size();
  keep_busy(server, 1100, 1100);
  const auto is_digest = [](const auto& row) { return row.first.contains("digest"); };
  CHECK(std::ranges::count_if(server.host.rows, is_digest) == 2);
  server.wait(std::chrono::days(402));
  CHECK(std::ranges::count_if(server.host.rows, is_digest) == 0);
  CHECK(server.host.rows.size() < rows_at_first + 10);

  keep_busy(server, 500, 100);
  CHECK(pages_of(server, R"("tool":"create_group")").size() == 5);
}

}  // namespace
}  // namespace portico::testing

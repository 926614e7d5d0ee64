#include <algorithm>
#include <span>

#include <doctest/doctest.h>

#include "shared/text/ascii.hpp"
#include "tests/support/test_server.hpp"
#include "tests/worker/mcp/lean_requests.hpp"

namespace portico::testing {
namespace {

struct Tally {
  int first = 0;
  int in_top_five = 0;
  std::string misses;
};

Tally search_for(std::span<const PlainRequest> english, std::span<const PlainRequest> german) {
  TestServer server;
  const auto tools = server.client("projects").tools();
  const auto names = split(tools, ' ');
  CHECK(names.size() >= 114);
  Tally tally;
  for (const auto requests : {english, german}) {
    for (const auto& [words, tool] : requests) {
      CHECK_MESSAGE(std::ranges::contains(names, tool), tool);
      const auto found =
          server.client("lean").call("search_tools", concat(R"({"limit":5,"query":")", words, R"("})")).each("name");
      const bool is_found = std::ranges::contains(split(found, ' '), tool);
      tally.first += (found + ' ').starts_with(concat(tool, ' ')) ? 1 : 0;
      tally.in_top_five += is_found ? 1 : 0;
      if (!is_found) tally.misses += concat('\n', words, ": ", found);
    }
  }
  return tally;
}

TEST_CASE("for nine in ten plainly worded requests, the right tool is among the first five found") {
  const auto [first, in_top_five, misses] = search_for(english_requests, german_requests);
  MESSAGE(in_top_five, " of 60 in the top five, ", first, " first");
  CHECK_MESSAGE(in_top_five >= 54, misses);
}

// Its misses are never shown, so that nobody tunes the search on them.
TEST_CASE("for eight in ten requests that were held out, the right tool is among the first five found") {
  const auto tally = search_for(held_out_english_requests, held_out_german_requests);
  MESSAGE(tally.in_top_five, " of 60 in the top five, ", tally.first, " first");
  CHECK(tally.in_top_five >= 48);
}

}  // namespace
}  // namespace portico::testing

#define DOCTEST_CONFIG_IMPLEMENT
#include "tests/host_suite/suite.hpp"

#include <sstream>

#include <doctest/doctest.h>

#include "shared/crypto.hpp"
#include "shared/text/ascii.hpp"
#include "shared/text/concat.hpp"

namespace portico::testing {
namespace {

constexpr std::string_view corner = "scratch/";

Host* host_under_test = nullptr;

// The number that ends just before `label` in doctest's summary.
int count_before(std::string_view output, std::string_view label) {
  output = output.substr(std::min(output.rfind("test cases:"), output.size()));
  output = output.substr(0, output.find(label));
  return static_cast<int>(parse_integer(output.substr(output.rfind(' ') + 1)).value_or(-1));
}

}  // namespace

void set_host_under_test(Host& host) {
  host_under_test = &host;
  start_crypto(host);
}

SuiteReport run_host_suite(Host& host) {
  set_host_under_test(host);
  std::ostringstream output;
  doctest::Context context;
  context.setOption("test-suite", "host");
  context.setOption("no-colors", true);
  context.setCout(&output);
  context.run();
  const int failed = count_before(output.str(), " failed");
  return {failed, failed + count_before(output.str(), " passed"), output.str()};
}

ScratchHost::ScratchHost() : real_(*host_under_test) {}

ScratchHost::~ScratchHost() {
  Changes changes;
  for (const auto& row : everything()) changes[row.key];
  commit(changes);
}

std::optional<std::string> ScratchHost::get(std::string_view key) { return real_.get(concat(corner, key)); }

std::vector<Row> ScratchHost::scan(const KeyRange& range) {
  auto rows = real_.scan({concat(corner, range.from), concat(corner, range.to), range.limit, range.reverse});
  for (auto& row : rows) row.key.erase(0, corner.size());
  return rows;
}

void ScratchHost::commit(const Changes& changes) {
  Changes moved;
  for (const auto& [key, value] : changes) moved[concat(corner, key)] = value;
  real_.commit(moved);
}

}  // namespace portico::testing

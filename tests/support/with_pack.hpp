#pragma once

#include "tests/support/test_server.hpp"
#include "worker/tools/pack.hpp"

namespace portico::testing {

// The product, and a test's own tools and jobs beside it.
[[nodiscard]] inline ServerOptions with_pack(const Pack& pack) {
  ServerOptions options;
  options.packs.push_back(&pack);
  return options;
}

}  // namespace portico::testing

#pragma once

#include <string_view>
#include <vector>

namespace portico::testing {

struct ExpectedTool {
  std::string_view name;
  // Its module, or `organization`, which is always on.
  std::string_view area;
  std::string_view scope;
  // The least one.
  std::string_view role;
};

// What /api/mcp promises, written down apart from the tools' own declarations.
[[nodiscard]] std::vector<ExpectedTool> expected_tools();

}  // namespace portico::testing

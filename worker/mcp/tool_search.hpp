#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "worker/tools/catalogue.hpp"

namespace portico::mcp {

// The tools that have to do with a request in plain English or German, best first.
[[nodiscard]] std::vector<const Offer*> search_tools(std::span<const Offer* const> offers, std::string_view request);

}  // namespace portico::mcp

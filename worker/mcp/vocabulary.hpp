#pragma once

#include <string>
#include <string_view>
#include <vector>

// Everyday English and German business words, and the English ones that tools are described in.
namespace portico::mcp {

// Terms (shared/text/terms.hpp) of which any may stand for one word of a request.
using Meaning = std::vector<std::string>;

// One, which starts with the term itself; and one more for each part of a compound such as `Kundenrechnung`.
[[nodiscard]] std::vector<Meaning> meanings_of(const std::string& term);

}  // namespace portico::mcp

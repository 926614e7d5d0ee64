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

// Such as `create`, which says what a tool does but not what it is about.
[[nodiscard]] bool is_plain_verb(std::string_view term);
// Such as `week`, which in most requests only says when.
[[nodiscard]] bool is_period(std::string_view term);

[[nodiscard]] bool is_question(std::string_view request);

}  // namespace portico::mcp

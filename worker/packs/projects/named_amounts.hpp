#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "shared/json/json.hpp"

// The numbers that stand next to a currency, in one spelling: `1.200,00 €` and `EUR 1,200` are both `1200`.
namespace portico::projects {

[[nodiscard]] std::vector<std::string> amounts_in_text(std::string_view text);
// In all of its strings.
[[nodiscard]] std::vector<std::string> amounts_in_json(JsonView json);

}  // namespace portico::projects

#pragma once

#include <functional>
#include <map>
#include <span>
#include <string>
#include <string_view>

#include "shared/file.hpp"
#include "shared/result.hpp"

// A document is too large to be one tree. It is cut into parts: each path, each component, and each other section.
namespace portico::api {

// Compact JSON by its pointer, such as `/paths/~1orders`. A part that was too large to keep is empty.
using Parts = std::map<std::string, std::string, std::less<>>;

// Reads JSON or YAML. Examples and webhooks are left out.
[[nodiscard]] Result<Parts> split_document(File& file);

// How many of the keys that lead to a value name its part.
[[nodiscard]] std::size_t part_depth(std::span<const std::string> keys);

[[nodiscard]] std::string to_pointer(std::span<const std::string> keys);

}  // namespace portico::api

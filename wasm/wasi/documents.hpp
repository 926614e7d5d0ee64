#pragma once

#include <string>
#include <string_view>

#include "shared/json/json.hpp"
#include "shared/result.hpp"

// The JSON files in the state folder.
namespace portico::wasi {

[[nodiscard]] Result<Json> read_document(const std::string& path);
[[nodiscard]] Result<> write_document(const std::string& path, std::string_view json);

}  // namespace portico::wasi

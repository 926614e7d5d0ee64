#pragma once

#include <string>

#include "shared/file.hpp"
#include "shared/result.hpp"

namespace portico::api {

// The file's first document as compact JSON, with aliases and merge keys written out.
[[nodiscard]] Result<std::string> yaml_to_json(File& file);

}  // namespace portico::api

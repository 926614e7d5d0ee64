#pragma once

#include <string>

#include "worker/services/context.hpp"

namespace portico::booking::rest {

// OpenAPI 3.1 for both versions, from the tools' declarations. It holds nothing of the tenant but its base URL.
[[nodiscard]] std::string openapi_document(const Context& context);

}  // namespace portico::booking::rest

#pragma once

#include "worker/tools/pack.hpp"

namespace portico::api {

// An owner's own APIs, from their OpenAPI documents, as tools for integrations.
[[nodiscard]] const Pack& api_pack();

}  // namespace portico::api

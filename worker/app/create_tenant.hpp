#pragma once

#include "shared/json/json.hpp"
#include "shared/json/writer.hpp"
#include "worker/services/context.hpp"

namespace portico {

// Creates the tenant within the store's transaction, and returns its secrets in the form of credentials.json.
[[nodiscard]] Result<RawJson> create_tenant(Context& context, JsonView arguments);

}  // namespace portico

#pragma once

#include <optional>

#include "worker/oauth/exchange.hpp"

namespace portico::oauth {

// If `client_id` is the address of a client ID metadata document, sees to it that a copy is stored: first by asking for
// the Fetch, and in the next step by reading its reply. If that fails, the last valid copy stays in use.
[[nodiscard]] Verdict<std::optional<Fetch>> update_document(Exchange& exchange);

}  // namespace portico::oauth

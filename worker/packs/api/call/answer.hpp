#pragma once

#include "worker/packs/api/api.hpp"

namespace portico::api {

// The tool's result, or an error that tells a model what it can do next. Neither holds the credential.
[[nodiscard]] Result<RawJson> read_answer(const Call& call, const Api& api, const OutboundReply& reply);

}  // namespace portico::api

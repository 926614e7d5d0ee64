#pragma once

#include "shared/step.hpp"
#include "worker/access/caller.hpp"
#include "worker/packs/api/definition.hpp"

namespace portico::api {

// The request as the document prescribes it, without a credential. Its URL is only the path and the query.
[[nodiscard]] Result<OutboundRequest> make_request(const Definition& definition, const Caller& caller,
                                                   JsonView arguments);

}  // namespace portico::api

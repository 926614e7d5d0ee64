#pragma once

#include <string_view>

#include "shared/result.hpp"
#include "worker/access/endpoint.hpp"
#include "worker/tools/catalogue.hpp"

// The one decision behind every list and every call. A tool is listed exactly when it may be called.
namespace portico {

// Whether the endpoint serves this caller at all.
[[nodiscard]] Result<> decide(const Visit& visit);

// `not_found` for a tool behind another door, whose existence is none of the caller's business; else `forbidden`.
[[nodiscard]] Result<> decide(const Visit& visit, const Offer& offer);

// The tool of that name, if the caller may call it.
[[nodiscard]] Result<const Offer*> choose_tool(const Catalogue& catalogue, const Visit& visit, std::string_view name);

}  // namespace portico

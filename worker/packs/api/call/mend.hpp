#pragma once

#include <string>

#include "worker/packs/api/call/pins.hpp"
#include "worker/packs/api/openapi/schema.hpp"

// Undoes the known ways in which clients bend a value, and puts the owner's pins into it. Schemas are `plain`.
namespace portico::api {

// Clients send `null` or `""` for an optional argument that they mean to leave out.
[[nodiscard]] bool is_left_out(JsonView value, const Schema& schema, bool required);

// As JSON; empty if it is left out and holds no pin.
[[nodiscard]] Result<std::string> mend(JsonView value, const Schema& schema, bool required, const Fixings& fixings,
                                       const std::string& place);

}  // namespace portico::api

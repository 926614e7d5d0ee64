#pragma once

#include <string_view>

namespace portico::api {

// Starts with a slash, and has nothing that could lead out of the base URL.
[[nodiscard]] bool is_plain_path(std::string_view path);

// Whether some request for the operation `own` would reach `other` instead, as `GET /orders/{id}` can reach
// `GET /orders/export`. A fixed segment is matched before a templated one.
[[nodiscard]] bool can_divert(std::string_view other, std::string_view own);

// Whether a request such as `GET /orders/7` has the form of this operation.
[[nodiscard]] bool is_request_for(std::string_view operation, std::string_view request);

}  // namespace portico::api

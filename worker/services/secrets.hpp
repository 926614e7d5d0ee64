#pragma once

#include <string>
#include <string_view>

#include "worker/services/context.hpp"

// For what must be stored and read again, such as another service's key. It is sealed under the tenant's own secret.
namespace portico {

// `purpose` says what it is for. It is not stored, and must be the same to open it.
[[nodiscard]] Result<std::string> seal_secret(const Context& context, std::string_view purpose, std::string_view plain);
[[nodiscard]] Result<std::string> open_secret(const Context& context, std::string_view purpose,
                                              std::string_view sealed);

}  // namespace portico

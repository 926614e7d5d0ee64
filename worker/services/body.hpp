#pragma once

#include <cstddef>
#include <optional>

#include "shared/result.hpp"
#include "shared/step.hpp"

// A route looks at a body only after it has checked the credentials, so a stranger cannot make it read a large one.
namespace portico {

inline constexpr std::size_t most_body_bytes = std::size_t{1024} * 1024;

// Fails if the body has, or says that it has, more bytes.
[[nodiscard]] Result<> check_body_size(const HttpRequest& request, std::size_t received, std::size_t most);

// Empty once `step.request.body` is the whole body; until then, what to ask the host for.
[[nodiscard]] Result<std::optional<ReadBody>> await_body(const Step& step);

}  // namespace portico

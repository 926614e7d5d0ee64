#pragma once

#include <cstddef>
#include <optional>

#include "shared/json/json.hpp"
#include "shared/result.hpp"
#include "shared/step.hpp"

// A route looks at a body only after it has checked the credentials, so a stranger cannot make it read a large one.
namespace portico {

inline constexpr std::size_t most_body_bytes = std::size_t{1024} * 1024;

// For what takes no credential.
inline constexpr std::size_t most_stranger_bytes = std::size_t{64} * 1024;

// Fails if the body has, or says that it has, more bytes.
[[nodiscard]] Result<> check_body_size(const HttpRequest& request, std::size_t received, std::size_t most);

// Empty once `step.request.body` is the whole body; until then, what to ask the host for.
[[nodiscard]] Result<std::optional<ReadBody>> await_body(const Step& step, std::size_t most = most_body_bytes);

// An empty body has no arguments.
[[nodiscard]] Result<Json> arguments_in_body(std::string_view body);

}  // namespace portico
